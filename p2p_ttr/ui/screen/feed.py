"""The log: moves, chat and notices."""

from collections.abc import Sequence
from functools import lru_cache

from p2p_ttr.session.snapshot import FeedItem, Tone
from p2p_ttr.ui.screen.kit.lines import Line, Span, cut, width_of, wrap
from p2p_ttr.ui.theme import Theme


def feed_lines(feed: Sequence[FeedItem], width: int, rows: int, theme: Theme) -> list[Line]:
    """The last `rows` lines. An item too long for them keeps its start."""
    lines: list[Line] = []
    for item in reversed(feed):
        wrapped = _item_lines(item.tone, item.name, item.text, item.seat, width, theme)
        if len(lines) + len(wrapped) > rows:
            if not lines and rows:
                *lines, last = wrapped[:rows]
                lines.append([*last, Span(" …")])
            break
        lines[:0] = wrapped
    return lines


def ticker(feed: Sequence[FeedItem], width: int, theme: Theme) -> Line:
    """For a log of one row: as many of the last items as fit side by side."""
    line: Line = []
    for item in reversed(feed):
        first, *rest = feed_lines([item], width, 2, theme)
        if rest or width_of([*first, *line]) >= width:
            break
        line = [*first, Span(" "), *line]
    return line or next(iter(feed_lines(feed, width, 1, theme)), [])


@lru_cache(maxsize=4096)
def _item_lines(
    tone: Tone, name: str, text: str, seat: int | None, width: int, theme: Theme
) -> list[Line]:
    """A line that goes on is indented, so that chat can't pass for a move."""
    ink = theme.style("dim") if seat is None else theme.seat(seat)
    styles = {Tone.CHAT: "bold", Tone.NOTICE: theme.style("dim"), Tone.ALERT: theme.style("bad")}
    lead = {Tone.CHAT: ">", Tone.ALERT: "!"}.get(tone, "·" if seat is None else "●")
    if tone is Tone.CHAT:
        text = f"{cut(name, 24)}: {text}"
    return [
        [Span("  " if index else f"{lead} ", ink), Span(part, styles.get(tone, ""))]
        for index, part in enumerate(wrap(text, width - 2))
    ]
