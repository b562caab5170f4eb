"""The log: moves, chat and notices."""

from collections.abc import Sequence
from functools import lru_cache

from p2p_ttr.client.language import shown
from p2p_ttr.client.news import News, Tone, latest_first
from p2p_ttr.client.recent import since_my_turn
from p2p_ttr.ui.screen.kit.lines import Line, Span, cut, joined, width_of, wrap
from p2p_ttr.ui.theme import Theme


def log_lines(news: Sequence[News], width: int, rows: int, theme: Theme) -> list[Line]:
    """The last `rows` lines. An item too long for them keeps its start."""
    lines: list[Line] = []
    for item in latest_first(news):
        wrapped = _item_lines(item.tone, item.name, shown(item.text), item.seat, width, theme)
        if len(lines) + len(wrapped) > rows:
            if not lines and rows:
                *lines, last = wrapped[:rows]
                lines.append([*last, Span(" …")])
            break
        lines[:0] = wrapped
    return lines


def ticker(news: Sequence[News], me: int | None, width: int, theme: Theme) -> Line:
    """For a log of one row: what matters most of all that has happened since my last move."""
    kept: dict[int, Line] = {}
    for item in since_my_turn(news, me):
        first, *rest = log_lines([item], width, 2, theme)
        if not kept and rest:
            return log_lines([item], width, 1, theme)[0]
        if not rest and width_of(joined([*kept.values(), first])) <= width:
            kept[item.number] = first
    return joined(line for _, line in sorted(kept.items()))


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
