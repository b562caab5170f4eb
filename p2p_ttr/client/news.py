"""The running log of moves, chat and notices."""

from engine.events import LastRound
from p2p_ttr.client.snapshot import FEED_LENGTH, FeedItem, Tone
from p2p_ttr.client.wording import Line


class Feed:
    def __init__(self) -> None:
        self.items: tuple[FeedItem, ...] = ()
        self._count = 0

    def notice(self, text: str, tone: Tone = Tone.NOTICE) -> None:
        self._add(FeedItem(self._count, tone, text))

    def chat(self, name: str, text: str, seat: int | None) -> None:
        self._add(FeedItem(self._count, Tone.CHAT, text, name, seat))

    def event(self, line: Line, step: int, old: bool) -> None:
        tone = Tone.ALERT if isinstance(line.event, LastRound) else Tone.GAME
        self._add(FeedItem(self._count, tone, line.text, "", line.seat, line.event, step, old))

    def clear(self) -> None:
        self.items = ()

    def _add(self, item: FeedItem) -> None:
        self.items = (*self.items[1 - FEED_LENGTH :], item)
        self._count += 1
