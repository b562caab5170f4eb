"""The log: moves, chat and notices."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from engine import Draw
from engine.events import Moved
from p2p_ttr.client.snapshot import FeedItem, Tone
from p2p_ttr.ui.screen.kit.lines import Line, Span, cut, joined, width_of, wrap
from p2p_ttr.ui.theme import Theme

_TICKER_ITEMS = 12
_DRAW = re.compile(r"(?P<who>.*) (?P<deed>(?P<verb>took|drew) (?P<what>.*))\.")
_BLIND = "from the deck"


def feed_lines(feed: Sequence[FeedItem], width: int, rows: int, theme: Theme) -> list[Line]:
    """The last `rows` lines. An item too long for them keeps its start."""
    lines: list[Line] = []
    for item in _latest_first(feed):
        wrapped = _item_lines(item.tone, item.name, item.text, item.seat, width, theme)
        if len(lines) + len(wrapped) > rows:
            if not lines and rows:
                *lines, last = wrapped[:rows]
                lines.append([*last, Span(" …")])
            break
        lines[:0] = wrapped
    return lines


def ticker(feed: Sequence[FeedItem], me: int | None, width: int, theme: Theme) -> Line:
    """For a log of one row: what matters most of all that has happened since my last move."""
    recent: list[FeedItem] = []
    my_run = False
    for item in _latest_first(feed[-_TICKER_ITEMS:]):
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


def last_word(feed: Sequence[FeedItem], width: int, theme: Theme) -> Line:
    """The latest chat, if no move has come after it."""
    item = next((item for item in reversed(feed) if item.tone in (Tone.CHAT, Tone.GAME)), None)
    return feed_lines([item], width, 1, theme)[0] if item and item.tone is Tone.CHAT else []


def _latest_first(feed: Sequence[FeedItem]) -> Iterator[FeedItem]:
    """A turn's two draws come as one sentence, so that a short log holds a whole round."""
    place = len(feed) - 1
    while place >= 0:
        item, before = feed[place], feed[max(0, place - 1)]
        first = _draw(before) if place and before.seat == item.seat and _draw(item) else None
        if first and (text := _both_draws(before.text, item.text)):
            item = replace(before if first.card else item, text=text)
            place -= 1
        yield item
        place -= 1


@lru_cache(maxsize=1024)
def _both_draws(one: str, other: str) -> str:
    """Empty for sentences of a shape that it can't join."""
    first, second = _DRAW.fullmatch(one), _DRAW.fullmatch(other)
    if not (first and second):
        return ""
    if first["verb"] != second["verb"]:
        return f"{first['who']} {first['deed']} and {second['deed']}."
    if first["what"] == second["what"]:
        return f"{first['who']} {first['verb']} 2 {re.sub('^an? ', '', first['what'])}."
    return f"{first['who']} {first['deed'].removesuffix(f' {_BLIND}')} and {second['what']}."


def _draw(item: FeedItem) -> Moved | None:
    event = item.event
    return event if isinstance(event, Moved) and isinstance(event.action, Draw) else None


def _dullness(item: FeedItem) -> int:
    if draw := _draw(item):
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
