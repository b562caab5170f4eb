"""What a review finds. It is all data: the front ends put it into words.

A `moment` is a place in `Replay.moments`, and a `step` is that of the `move` event of `--json`.
"""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from engine import Action
from engine.actions import Cards
from engine.scoring import Score


class Stage(IntEnum):
    """The parts of a review, in the order in which they are worked out."""

    FACTS = 0
    LUCK = 1
    CURVE = 2
    MISTAKES = 3
    DONE = 4


@dataclass(frozen=True, slots=True)
class Progress:
    stage: Stage = Stage.FACTS  # under way; those before it are ready
    fraction: float = 0.0  # of all the work, from 0 to 1; it never falls


class Loss(StrEnum):
    """Why a ticket failed."""

    CUT_OFF = "cut_off"  # a claim closed the last way
    TOO_FAR = "too_far"  # a rival's claim left only ways that needed too many pieces
    PIECES_SPENT = "pieces_spent"  # its holder's own claim left too few pieces
    HOPELESS = "hopeless"  # it was out of reach when it was kept
    UNFINISHED = "unfinished"  # it was within reach until the turns ran out


@dataclass(frozen=True, slots=True)
class FailedTicket:
    ticket: int  # its id
    loss: Loss
    step: int  # of the move that lost it; of the game's last move if UNFINISHED
    moment: int  # just after that move
    by: int | None = None  # the seat that made it; None if UNFINISHED
    route: int | None = None  # the one claimed, if the move was a claim
    missing: tuple[int, ...] = ()  # if UNFINISHED, the routes of the shortest way to finish it
    stations: tuple[str, ...] = ()  # and the cities where that way needs a station


@dataclass(frozen=True, slots=True)
class Facts:
    seat: int
    score: Score  # where each point came from
    failed: tuple[FailedTicket, ...]
    unspent: Cards  # in hand at the end


class Chance(StrEnum):
    DRAW = "draw"  # a blind one, or the starting hand
    OFFER = "offer"  # of tickets
    TUNNEL = "tunnel"


@dataclass(frozen=True, slots=True)
class LuckyEvent:
    kind: Chance
    step: int
    moment: int  # the first that shows what came
    points: float  # more than was to be expected; below zero for bad luck
    cards: tuple[str, ...] = ()  # drawn, or turned up for the tunnel
    tickets: tuple[int, ...] = ()  # offered
    route: int | None = None  # the tunnel


@dataclass(frozen=True, slots=True)
class Luck:
    seat: int
    events: tuple[LuckyEvent, ...]  # in the order of play

    def of(self, kind: Chance) -> float:
        return sum(event.points for event in self.events if event.kind is kind)

    @property
    def total(self) -> float:
        return sum(event.points for event in self.events)


@dataclass(frozen=True, slots=True)
class CurvePoint:
    step: int  # of the last move made
    moment: int
    chances: tuple[float, ...]  # of winning, for every seat; they add up to 1
    errors: tuple[float, ...]  # the standard error of each, from the sampling


@dataclass(frozen=True, slots=True)
class Mistake:
    seat: int
    step: int
    moment: int  # just BEFORE the move, with the hand and the offer that it was chosen from
    played: Action
    better: Action  # legal at that moment
    cost: float  # points of final margin over the rivals
    error: float  # the standard error of `cost`


@dataclass(frozen=True, slots=True)
class Review:
    """Each part is empty until it is ready. Parts are in the order of the seats, then of play."""

    progress: Progress = Progress()
    left_out: tuple[int, ...] = ()  # seats with no revealed seed: they are only in the curve
    facts: tuple[Facts, ...] = ()
    luck: tuple[Luck, ...] = ()
    curve: tuple[CurvePoint, ...] = ()  # from the first turn to the real result
    mistakes: tuple[Mistake, ...] = ()  # a seat with none made no clear mistake

    def has(self, stage: Stage) -> bool:
        return self.progress.stage > stage

    @property
    def done(self) -> bool:
        return self.progress.stage is Stage.DONE

    def facts_of(self, seat: int) -> Facts | None:
        return next((facts for facts in self.facts if facts.seat == seat), None)

    def luck_of(self, seat: int) -> Luck | None:
        return next((luck for luck in self.luck if luck.seat == seat), None)

    def mistakes_of(self, seat: int) -> tuple[Mistake, ...]:
        return tuple(mistake for mistake in self.mistakes if mistake.seat == seat)
