"""The running log of moves, chat and notices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from engine import Board, Claim, Draw
from engine.board import Route
from engine.events import Event, LastRound, Moved, Reshuffled, RowWiped
from engine.phrases import phrase
from engine.state import Holding, State
from p2p_ttr.client.wording import event_text, two_draws

NEWS_KEPT = 2000


class Tone(StrEnum):
    GAME = "game"  # a move, or what followed from it
    CHAT = "chat"
    NOTICE = "notice"  # someone joined, left or came back
    ALERT = "alert"  # the last round, a seat taken over


@dataclass(frozen=True, slots=True)
class News:
    number: int  # rises by one, also across a rematch
    tone: Tone
    text: str  # a phrase that is a whole sentence, or a chat line; safe to show
    name: str = ""  # who said or did it
    seat: int | None = None  # theirs
    event: Event | None = None
    step: int | None = None  # at which `event` happened
    old: bool = False  # it was read back from the record, on resuming
    card: str = ""  # the one drawn, if the reader may know it
    mine: bool = False  # it is worded for the player who did it
    refused: bool = False  # it says why a command that was taken came to nothing
    nudged: int | None = None  # the seat that it rings for

    @property
    def draw(self) -> Moved | None:
        event = self.event
        return event if isinstance(event, Moved) and isinstance(event.action, Draw) else None


@dataclass(frozen=True, slots=True)
class LoggedNews:
    """One piece of news as the whole table may read it, and as its own seat may."""

    public: News
    own: News

    def for_seat(self, seat: int | None) -> News:
        return self.own if seat is not None and seat == self.own.seat else self.public


class NewsLog:
    def __init__(self) -> None:
        self.items: tuple[LoggedNews, ...] = ()
        self._count = 0

    def notice(self, text: str, tone: Tone = Tone.NOTICE) -> None:
        news = News(self._count, tone, text)
        self._add(news, news)

    def refusal(self, text: str) -> None:
        news = News(self._count, Tone.ALERT, text, refused=True)
        self._add(news, news)

    def chat(self, name: str, text: str, seat: int | None) -> None:
        news = News(self._count, Tone.CHAT, text, name, seat)
        self._add(news, news)

    def nudge(self, name: str, names: Sequence[str], seat: int) -> None:
        text = phrase("{name} nudges {other}.", name=name, other=names[seat])
        news = News(self._count, Tone.NOTICE, text, nudged=seat)
        text = phrase("{name} nudges you: it is your move.", name=name)
        self._add(news, replace(news, tone=Tone.ALERT, text=text, seat=seat))

    def event(self, told: LoggedNews, steps: Sequence[int], old: bool) -> None:
        """`steps` has the step of each event in the game's log."""
        step = steps[told.public.number]
        self._add(
            replace(told.public, number=self._count, step=step, old=old),
            replace(told.own, number=self._count, step=step, old=old),
        )

    def clear(self) -> None:
        self.items = ()

    def _add(self, public: News, own: News) -> None:
        self.items = (*self.items[1 - NEWS_KEPT :], LoggedNews(public, own))
        self._count += 1


class EventReader:
    """Makes news of each event in a game's log, once, numbered by its place there."""

    def __init__(self, board: Board, names: Sequence[str], *, open_hands: bool = False) -> None:
        self._board = board
        self.names = names  # a latecomer changes one
        self._open_hands = open_hands
        self._place = 0
        self._dealt = [board.rules.hand] * len(names)
        self._tunnel: Route | None = None

    def read(self, state: State, holdings: Sequence[Holding | None]) -> Iterator[LoggedNews]:
        """Stops before a blind draw into one of these holdings until its card is known."""
        while self._place < len(state.log):
            event = state.log[self._place]
            public_card = card = event.card if isinstance(event, Moved) else ""
            if isinstance(event, Moved) and event.action == Draw():
                if holding := holdings[event.seat]:
                    if len(holding.dealt) <= self._dealt[event.seat]:
                        return
                    card = holding.dealt[self._dealt[event.seat]]
                self._dealt[event.seat] += 1
            elif isinstance(event, Moved) and isinstance(event.action, Claim):
                self._tunnel = self._board.routes[event.action.route]
            public = self._news(event, card if self._open_hands else public_card, mine=False)
            own = public.seat is not None and holdings[public.seat]
            yield LoggedNews(public, self._news(event, card, mine=True) if own else public)
            self._place += 1

    def _news(self, event: Event, card: str, *, mine: bool) -> News:
        seat = None if isinstance(event, RowWiped | Reshuffled) else event.seat
        name = "" if seat is None else self.names[seat]
        text = event_text(self._board, event, None if mine else name, card, self._tunnel)
        tone = Tone.ALERT if isinstance(event, LastRound) else Tone.GAME
        return News(self._place, tone, text, name, seat, event, card=card, mine=mine)


def latest_first(news: Sequence[News]) -> Iterator[News]:
    """A turn's two draws come as one sentence, so that a short log holds a whole round."""
    place = len(news) - 1
    while place >= 0:
        item, before = news[place], news[max(0, place - 1)]
        first, second = before.draw, item.draw
        if place and first and second and before.seat == item.seat:
            name, blind = None if item.mine else item.name, (not first.card, not second.card)
            text = two_draws(name, (before.card, item.card), blind)
            item = replace(before if first.card else item, text=text)
            place -= 1
        yield item
        place -= 1
