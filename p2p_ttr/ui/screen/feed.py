"""The log: moves, chat and notices."""

from collections.abc import Sequence
from functools import lru_cache

from p2p_ttr.client.news import News, Tone, latest_first
from p2p_ttr.ui.screen.kit.lines import Line, Span, cut, joined, width_of, wrap
from p2p_ttr.ui.theme import Theme

_TICKER_ITEMS = 12


def feed_lines(feed: Sequence[News], width: int, rows: int, theme: Theme) -> list[Line]:
    """The last `rows` lines. An item too long for them keeps its start."""
    lines: list[Line] = []
    for item in latest_first(feed):
        wrapped = _item_lines(item.tone, item.name, item.text, item.seat, width, theme)
        if len(lines) + len(wrapped) > rows:
            if not lines and rows:
                *lines, last = wrapped[:rows]
                lines.append([*last, Span(" …")])
            break
        lines[:0] = wrapped
    return lines


def ticker(feed: Sequence[News], me: int | None, width: int, theme: Theme) -> Line:
    """For a log of one row: what matters most of all that has happened since my last move."""
    recent: list[News] = []
    my_run = False
    for item in latest_first(feed[-_TICKER_ITEMS:]):
        mine = me is not None and item.seat == me and item.tone is Tone.GAME
        if recent and mine != my_run:
            break
        my_run = mine
        recent.append(item)
    shown: dict[int, Line] = {}
    for item in sorted(recent, key=_dullness):
        first, *rest = feed_lines([item], width, 2, theme)
        if not shown and rest:
            return feed_lines([item], width, 1, theme)[0]
        if not rest and width_of(joined([*shown.values(), first])) <= width:
            shown[item.number] = first
    return joined(line for _, line in sorted(shown.items()))


def last_word(feed: Sequence[News], width: int, theme: Theme) -> Line:
    """The latest chat, if no move has come after it."""
    item = next((item for item in reversed(feed) if item.tone in (Tone.CHAT, Tone.GAME)), None)
    return feed_lines([item], width, 1, theme)[0] if item and item.tone is Tone.CHAT else []


def _dullness(item: News) -> int:
    if draw := item.draw:
        return 2 if draw.card else 3
    return item.tone is not Tone.CHAT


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
