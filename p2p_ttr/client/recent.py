"""What has happened lately, for a player who looks up."""

from collections.abc import Sequence
from itertools import groupby, islice, takewhile

from engine import Claim, Station
from engine.events import Moved
from engine.state import State
from p2p_ttr.client.news import News, Tone, latest_first

_MOST_RECENT = 12


def lately_built(state: State, turns: int, but: int | None) -> tuple[set[int], set[str]]:
    """The routes, and the cities of stations, from the last `turns` turns, `but` one seat's."""
    moves = (event for event in reversed(state.log) if isinstance(event, Moved))
    latest = islice(groupby(moves, lambda move: move.seat), turns)
    actions = [move.action for seat, turn in latest if seat != but for move in turn]
    tried = {action.route for action in actions if isinstance(action, Claim)}
    built = {route for route in tried if state.owners[route] is not None}
    return built, {action.city for action in actions if isinstance(action, Station)}


def since_my_turn(news: Sequence[News], me: int | None) -> list[News]:
    """What matters most comes first. If nothing has happened since, it is that turn itself."""

    def mine(item: News) -> bool:
        return me is not None and item.seat == me and item.tone is Tone.GAME

    runs = groupby(latest_first(news[-_MOST_RECENT:]), mine)
    return next((sorted(run, key=_dullness) for _, run in runs), [])


def last_lines(news: Sequence[News], count: int = 6) -> list[News]:
    """The latest first."""
    return list(islice(latest_first(news), count))


def last_chat(news: Sequence[News], count: int = 3) -> list[News]:
    return [item for item in news if item.tone is Tone.CHAT][-count:]


def since_alert(news: Sequence[News]) -> list[News]:
    return [*takewhile(lambda item: item.tone is not Tone.ALERT, reversed(news))][::-1]


def last_word(news: Sequence[News]) -> News | None:
    """The latest chat, if no move has come after it."""
    item = next((item for item in reversed(news) if item.tone in (Tone.CHAT, Tone.GAME)), None)
    return item if item and item.tone is Tone.CHAT else None


def _dullness(item: News) -> int:
    if draw := item.draw:
        return 2 if draw.card else 3
    return item.tone is not Tone.CHAT
