"""A table's address and code, in type that can be read from across a room."""

from engine.phrases import series
from p2p_ttr.client.language import tr
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.ui.screen.kit.big_type import Size, big, inked
from p2p_ttr.ui.screen.kit.lines import GAP, Line, Span, filled
from p2p_ttr.ui.theme import Theme

# For the address and for the code, which matters more; and the blank rows between things.
_TRIALS: tuple[tuple[Size | None, Size | None, int], ...] = (
    ("wide", "wide", 1),
    ("small", "wide", 1),
    ("small", "small", 1),
    ("small", "small", 0),
    (None, "small", 0),
    (None, None, 1),
)


def invitation_lines(now: Snapshot, width: int, height: int, theme: Theme) -> list[Line]:
    if not (invitation := now.invitation):
        return [[]]
    address, *others = invitation.addresses or ("",)
    also = "  " + tr("or {addresses}", addresses=series(others)) if others else ""
    command = [Span(f"{now.join_command} {address}", "bold"), Span(also, theme.style("dim"))]
    lines: list[Line] = []
    for address_size, code_size, gap in _TRIALS:
        blank: list[Line] = [[]] * gap
        lines = [
            [],
            filled(tr("Friends run  {command}", command=GAP), command),
            *blank,
            *_large(address, width, address_size, theme, theme.style("accent")),
            *blank,
            filled(
                tr("and give the table code  {code}", code=GAP), [Span(invitation.code, "bold")]
            ),
            *blank,
            *_large(invitation.code, width, code_size, theme, theme.style("warn")),
            *blank,
        ]
        if len(lines) <= height:
            break
    return lines


def _large(text: str, width: int, size: Size | None, theme: Theme, style: str) -> list[Line]:
    """On one line, or with its last word on a second; failing that, in the smaller size."""
    if size is None:
        return []
    first, _, last = text.rpartition("-")
    whole, *halves = (big(part, width, size, theme.ascii_only) for part in (text, first, last))
    if not whole and not all(halves):
        return _large(text, width, "small" if size == "wide" else None, theme, style)
    gap = [""] * (len(halves[0]) > 3)
    return inked(whole or [*halves[0], *gap, *halves[1]], style)
