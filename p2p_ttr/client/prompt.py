"""What a seat must do now, or what it waits for."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from engine import Action, Pass
from engine.phrases import listing, phrase
from engine.state import Phase
from p2p_ttr.client.snapshot import Reach, SeatInfo, Snapshot, Stage


class Task(Enum):
    """Those from KEEP_TICKETS on are the seat's own to do."""

    WAIT_FOR_GAME = auto()  # connecting, the lobby or the deal
    WAIT_FOR_OTHERS = auto()
    WAIT_FOR_CARDS = auto()  # my move, or the card that it brings, is on its way
    WAIT_FOR_SCORE = auto()
    OVER = auto()
    KEEP_TICKETS = auto()
    TAKE_TURN = auto()
    SECOND_CARD = auto()
    PAY_TUNNEL = auto()
    PASS = auto()  # nothing else is legal


_OWED = {
    Phase.FIRST_TICKETS: Task.KEEP_TICKETS,
    Phase.KEEP_TICKETS: Task.KEEP_TICKETS,
    Phase.SECOND_CARD: Task.SECOND_CARD,
    Phase.TUNNEL: Task.PAY_TUNNEL,
}
_HEADLINES = {
    Task.WAIT_FOR_GAME: phrase("One moment"),
    Task.WAIT_FOR_CARDS: phrase("One moment"),
    Task.WAIT_FOR_SCORE: phrase("Scoring"),
    Task.OVER: phrase("Game over"),
    Task.KEEP_TICKETS: phrase("Choose tickets"),
    Task.SECOND_CARD: phrase("Second card"),
    Task.PAY_TUNNEL: phrase("Your tunnel"),
}


@dataclass(frozen=True, slots=True)
class Prompt:
    task: Task
    deciders: tuple[str, ...] = ()  # the other players who must decide
    moves: frozenset[type[Action]] = frozenset()  # the kinds that are legal for me
    least_kept: int = 0  # of the tickets on offer
    still_to_play: tuple[str, ...] = ()  # in the last round, in order

    @property
    def is_mine(self) -> bool:
        return bool(self.moves)


def prompt_of(now: Snapshot) -> Prompt:
    if now.view is None:
        return Prompt(Task.WAIT_FOR_GAME)
    state, names, me = now.view.state, now.names, now.seat
    if state.phase is Phase.OVER:
        return Prompt(Task.OVER if now.result else Task.WAIT_FOR_SCORE)
    others = tuple(name for seat, name in enumerate(names) if seat != me and state.decides(seat))
    left = tuple(names[(state.turn + n) % len(names)] for n in range(state.turns_left or 0))
    if now.asked is None or me is None:
        return Prompt(
            Task.WAIT_FOR_OTHERS if others else Task.WAIT_FOR_CARDS, others, still_to_play=left
        )
    moves = frozenset(map(type, now.view.legal))
    task = _OWED.get(state.phase, Task.PASS if Pass in moves else Task.TAKE_TURN)
    least = state.must_keep(me) if task is Task.KEEP_TICKETS else 0
    return Prompt(task, others, moves, least, left)


def headline(now: Snapshot, prompt: Prompt, shorten: Callable[[str], str] = str) -> str:
    """The prompt in two or three words. `shorten` is for a name."""
    if now.hold_up.left_behind_by:
        return phrase("Left behind")
    if prompt.task is Task.WAIT_FOR_CARDS and (names := now.hold_up.unconfirmed):
        return phrase("Waiting for {names}", names=listing(map(shorten, names)))
    if called := [person.name for person in now.people if person.number == now.called]:
        return phrase("{name}'s turn", name=shorten(called[0]))
    if prompt.task is Task.WAIT_FOR_OTHERS:
        name, *others = map(shorten, prompt.deciders)
        if now.view and now.view.state.phase is not Phase.FIRST_TICKETS:
            return phrase("{name}'s turn", name=name)
        if others:
            return phrase("Waiting for the others")
        return phrase("Waiting for {names}", names=name)
    turn = phrase("Your last turn") if prompt.still_to_play else phrase("Your turn")
    return _HEADLINES.get(prompt.task, turn)


def why_not_now(now: Snapshot) -> str:
    """For a seat that is not asked to decide."""
    if now.seat is None and now.sharers and now.under_way:
        return phrase("The cards are hidden. Show your own first.")
    if now.seat is None:
        return phrase("You have no seat at this table.")
    if now.result or (now.view and now.view.state.phase is Phase.OVER):
        return phrase("The game is over.")
    if now.stage is not Stage.PLAYING or now.view is None:
        return phrase("The game has not begun yet.")
    if now.hold_up.left_behind_by:
        return phrase("The game has gone on without you.")
    if names := listing(now.hold_up.unconfirmed):
        return phrase("Wait: {names} must first confirm where the game stands.", names=names)
    if now.seats[now.seat].autopilot:
        return phrase("A bot is playing for you. Take your seat back first.")
    if now.view.state.decides(now.seat):
        return phrase("Wait: the last move is still on its way.")
    return phrase("It is not your turn.")


def away_players(now: Snapshot) -> list[SeatInfo]:
    """Those without whom I could vote to go on."""
    return [s for s in _players(now) if s.link is Reach.AWAY]


def slow_players(now: Snapshot) -> list[SeatInfo]:
    """Those whom I could ask to get on."""
    return [s for s in _players(now) if s.thinking]


def _players(now: Snapshot) -> list[SeatInfo]:
    """Every draw needs a laptop whose owner does not play, too."""
    return [s for s in (*now.seats, *now.unseated) if now.under_way and not s.bot]
