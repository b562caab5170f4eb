"""Typed reading of a map's tables, which notes each fault and carries on."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from maps import limits
from maps.faults import Fault, MapError, nearest, quoted, suggestion
from maps.names import Names, cells, fold, is_plain_text, tidy
from maps.outline import Outline, Path

Word = TypeVar("Word", bound=str)


class Report:
    """The faults found so far in one text."""

    def __init__(self, text: str) -> None:
        self._outline = Outline(text)
        self._faults: list[Fault] = []

    def add(self, path: Path, problem: str, advice: str) -> None:
        self._faults.append(Fault(self._outline.line(path), problem, advice))
        if len(self._faults) >= limits.FAULTS:
            last = Fault(0, "Checking stopped here.", "Mend these faults and check again.")
            raise MapError([*self._sorted(), last])

    def raise_any(self) -> None:
        if self._faults:
            raise MapError(self._sorted())

    def _sorted(self) -> list[Fault]:
        return sorted(dict.fromkeys(self._faults), key=lambda fault: fault.line)


def keyword(word: str) -> str:
    key = fold(word).replace("-", "_").replace(" ", "_")
    return "colour" if key == "color" else key


class Section:
    """A TOML table or list. A getter that meets a fault notes it and gives a stand-in.

    A getter with no default needs its key. `sound` says whether all reads went well.
    """

    def __init__(
        self,
        report: Report,
        path: Path,
        values: dict[str, object] | list[object],
        spelling: Callable[[str], str] = keyword,
    ) -> None:
        self.report = report
        self.path = path
        self.sound = True
        self._asked: dict[str | int, None] = {}
        self._entries: dict[str | int, tuple[str | int, object]] = {}
        if isinstance(values, list):
            self._entries = {index: (index, value) for index, value in enumerate(values)}
            return
        for written, value in values.items():
            if spelling(written) in self._entries:
                report.add((*path, written), f"{quoted(written)} is given twice.", "Keep one.")
            self._entries[spelling(written)] = (written, value)

    def __contains__(self, key: str) -> bool:
        self._asked[key] = None
        return key in self._entries

    def __iter__(self) -> Iterator[str | int]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def raw(self, key: str | int) -> object:
        self._asked[key] = None
        return self._entries.get(key, (key, None))[1]

    def fault(self, key: str | int | None, problem: str, advice: str) -> None:
        self.sound = False
        written = (self._entries[key][0],) if key is not None and key in self._entries else ()
        self.report.add((*self.path, *written), problem, advice)

    def refuse_other_keys(self, hints: Mapping[str, str] | None = None) -> None:
        """`hints` has advice for keys that are natural guesses, and no misspellings."""
        known = [str(key) for key in self._asked]
        for key, (written, _) in self._entries.items():
            if key not in self._asked:
                advice = (hints or {}).get(str(key)) or suggestion(str(key), known)
                if key in ("cities", "routes", "tickets"):
                    advice = "Move it above the first [heading] of the file."
                problem = f"{quoted(written)} means nothing here."
                self.report.add((*self.path, written), problem, advice)

    def whole(self, key: str | int, low: int, high: int, default: int | None = None) -> int:
        value = self.raw(key)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is int and low <= value <= high:
            return value
        self._expected(key, f"a whole number from {low} to {high}", default)
        return low if default is None else default

    def number(self, key: str, low: float, high: float, default: float | None = None) -> float:
        value = self.raw(key)
        if isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high:
            return float(value)
        self._expected(key, f"a number from {low} to {high}", default)
        return low if default is None else default

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.raw(key)
        if isinstance(value, bool):
            return value
        self._expected(key, "true or false", default)
        return default

    def name(self, key: str | int, default: str | None = None) -> str:
        value = self.raw(key)
        if type(value) is int:
            value = str(value)
        if isinstance(value, str):
            return self.checked_name(key, value)
        self._expected(key, "a name in quotes", default)
        return default or ""

    def checked_name(self, key: str | int, written: str) -> str:
        """`written`, which stands at `key`, made tidy; or "" if it can't be a name."""
        name = tidy(written)
        if not is_plain_text(unspaced := written.replace(" ", "")) or cells(unspaced) < 0:
            problem = f"{quoted(written)} has a control or invisible character."
            self.fault(key, problem, "Type the name again with ordinary letters.")
        elif not 0 < len(name) <= limits.NAME or not cells(name):
            problem = f"{quoted(written)} can't be a name."
            self.fault(key, problem, f"Use 1 to {limits.NAME} characters.")
        else:
            return name
        return ""

    def choice(
        self,
        key: str | int,
        choices: Sequence[Word],
        default: Word | None = None,
        spelling: Callable[[str], str] = keyword,
    ) -> Word:
        value = self.raw(key)
        word = spelling(value) if isinstance(value, str) else None
        for choice in choices:
            if choice == word:
                return choice
        if word is None:
            self._expected(key, f"one of {', '.join(choices)}, in quotes", default)
        else:
            self.fault(
                key, f"{self._label(key)} can't be {quoted(value)}.", suggestion(word, choices)
            )
        return default or choices[0]

    def known(self, key: str | int, written: str, names: Names, kind: str, advice: str) -> str:
        """The one of `names` that `written` means. The stand-in is the nearest one, or ""."""
        found = names.find(written)
        if written and not found:
            found = nearest(written, names)
            problem = f"There is no {kind} {quoted(written)}."
            self.fault(key, problem, suggestion(found, [found]) if found else advice)
        return found or ""

    def stand_in_count(self, key: str, default: int) -> int:
        """How many cards replace one: 0 for never, or else at least two."""
        count = self.whole(key, 0, limits.STAND_INS, default)
        if count == 1:
            self.fault(key, f"{quoted(key)} can't be 1.", "Write 2 or more, or leave it out.")
        return count

    def table(self, key: str | int, spelling: Callable[[str], str] = keyword) -> "Section":
        value = self.raw(key)
        if isinstance(value, dict):
            return Section(self.report, (*self.path, self._entries[key][0]), value, spelling)
        self._expected(key, "a table: { key = value, ... }", {})
        return self._nothing()

    def named(self, key: str, most: int, spelling: Callable[[str], str]) -> "Section":
        """A table whose keys are names that the map chooses."""
        table = self.table(key, spelling)
        return table if self._within(key, len(table), most) else self._nothing()

    def items(self, key: str, most: int, *, needed: bool = False) -> "Section":
        value = self.raw(key)
        if not isinstance(value, list):
            self._expected(key, "a list: [ ... ]", None if needed else [])
        elif needed and not value:
            self.fault(key, f"{self._label(key)} is empty.", "Add at least one entry.")
        elif self._within(key, len(value), most):
            return Section(self.report, (*self.path, self._entries[key][0]), value)
        return self._nothing()

    def tables(self) -> Iterator["Section"]:
        """Each entry that is a table."""
        for key, (_, value) in self._entries.items():
            entry = self.table(key)
            if isinstance(value, dict):
                yield entry

    def _within(self, key: str, count: int, most: int) -> bool:
        if count > most:
            problem = f"{self._label(key)} has {count} entries."
            self.fault(key, problem, f"The limit is {most}: remove some.")
        return count <= most

    def _nothing(self) -> "Section":
        return Section(self.report, self.path, {})

    def _label(self, key: str | int) -> str:
        return quoted(key) if isinstance(key, str) else f"An entry of {quoted(self.path[-1])}"

    def _expected(self, key: str | int, wanted: str, default: object) -> None:
        if key in self._entries:
            problem = f"{self._label(key)} can't be {quoted(self.raw(key))}."
            in_quotes = isinstance(self.raw(key), str) and "quotes" not in wanted
            self.fault(key, problem, f"Write {wanted}{', without quotes' * in_quotes}.")
        elif default is None:
            self.fault(key, f"{self._label(key)} is missing.", f"Add it, as {wanted}.")
