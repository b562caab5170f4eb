"""One line of the report."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    what: str
    unit: str
    measured: float
    baseline: float | None = None
    at_most: float | None = None  # of the ratio
    at_least: float | None = None

    @property
    def ratio(self) -> float | None:
        return self.measured / self.baseline if self.baseline else None

    @property
    def met(self) -> bool | None:
        if self.ratio is None:
            return None
        if self.at_most is not None:
            return self.ratio <= self.at_most
        return None if self.at_least is None else self.ratio >= self.at_least

    def cells(self) -> tuple[str, ...]:
        target = f"<= {self.at_most:g}" if self.at_most else f">= {self.at_least or 0:g}"
        return (
            self.what,
            self._amount(self.measured),
            self._amount(self.baseline),
            "" if self.ratio is None else f"{self.ratio:.2f}",
            "" if self.met is None else f"{target}, {'met' if self.met else 'MISSED'}",
        )

    def _amount(self, value: float | None) -> str:
        if value is None:
            return ""
        return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f} {self.unit}"
