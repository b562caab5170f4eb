"""Reviews for the front ends' tests: real facts, with a made-up curve, luck and mistakes."""

import math
import threading
from dataclasses import replace
from functools import cache
from hashlib import sha256

from engine import Claim, Draw, Keep
from p2p_ttr.review import job, shared
from p2p_ttr.review.analysis.facts import facts_of
from p2p_ttr.review.model import (
    Chance,
    CurvePoint,
    Luck,
    LuckyEvent,
    Mistake,
    Progress,
    Review,
    Stage,
)
from p2p_ttr.review.story import Story
from tests.processes import PATIENCE, ROOT
from tests.ui.web.staged import staged_replay

RECORD = ROOT / "tests/released/samples/games/finished-new-york/record.ttr"
ODD_NAME = "<img src=x>"
# For a real process: this module's reviews in place of the analysis.
PRELUDE = """
from p2p_ttr.review import job
from tests.review import made_up
job.reviews = lambda history, *_: [made_up.review_of(history)]
"""
# What was played, and what was better.
MISTAKES = ((Keep, Keep), (Draw, Claim), (Claim, Claim), (Claim, Draw))


def made_up(replay):
    return review_of(job.history_of(replay))


@cache
def made_up_story(board="new-york", names=(ODD_NAME, "Bo"), seed=1):
    game = sha256(repr((board, names, seed)).encode()).hexdigest()
    replay = replace(staged_replay(board, names, seed), game=game)
    return Story(replay, made_up(replay))


def up_to(review, stage):
    """As it stood when that stage began."""
    parts = {"facts": Stage.FACTS, "luck": Stage.LUCK, "curve": Stage.CURVE}
    parts["mistakes"] = Stage.MISTAKES
    empty = {name: () for name, made_in in parts.items() if made_in >= stage}
    return replace(review, progress=Progress(stage, stage / Stage.DONE), **empty)


class Analysis:
    """Takes the place of the real one. It stops before the curve until `go_on` is set."""

    def __init__(self, monkeypatch, *, held=False):
        self.go_on, self.jobs = threading.Event(), []
        if not held:
            self.go_on.set()

        def note(*args):
            self.jobs.append(job.ReviewJob(*args))
            return self.jobs[-1]

        monkeypatch.setattr(job, "reviews", self._reviews)
        monkeypatch.setattr(shared, "ReviewJob", note)
        monkeypatch.setattr(shared, "_reviews", {})

    @property
    def cancelled(self):
        return [each._cancelled.is_set() for each in self.jobs]

    def _reviews(self, history, *_):
        review = review_of(history)
        yield up_to(review, Stage.CURVE)
        assert self.go_on.wait(PATIENCE)
        yield review


def review_of(history):
    seats = history.open_seats
    return Review(
        Progress(Stage.DONE, 1.0),
        tuple(seat for seat in range(history.seats) if seat not in seats),
        tuple(facts_of(history, seat) for seat in seats),
        tuple(_luck(history, seat) for seat in seats),
        tuple(_curve(history)),
        tuple(_mistakes(history, seats[0])),
    )


def _luck(history, seat):
    move = next(it for it in history.moves if it.seat == seat and isinstance(it.action, Draw))
    event = LuckyEvent(Chance.DRAW, move.step, move.moment + 1, 2.4 - 5 * seat, ("wild",))
    return Luck(seat, (event,))


def _curve(history):
    last, winner = len(history.positions) - 1, history.outcome.winners[0]
    for moment in range(history.seats, last, 4):
        share = moment / last
        leads = [
            math.exp(0.7 * math.sin(7 * share + 2 * seat) + 5 * share**4 * (seat == winner))
            for seat in range(history.seats)
        ]
        chances = tuple(lead / sum(leads) for lead in leads)
        errors = tuple(math.sqrt(chance * (1 - chance) / 100) for chance in chances)
        yield CurvePoint(history.step_at(moment), moment, chances, errors)
    chances = tuple(float(seat == winner) for seat in range(history.seats))
    yield CurvePoint(history.step_at(last), last, chances, (0.0,) * history.seats)


def _mistakes(history, seat):
    moves = (move for move in history.moves if move.seat == seat)
    for number, (played, better) in enumerate(MISTAKES):
        for move in (move for move in moves if isinstance(move.action, played)):
            legal = history.positions[move.moment].view(seat).legal
            route = getattr(move.action, "route", None)
            others = [it for it in legal if it != move.action and getattr(it, "route", -1) != route]
            if found := next((it for it in reversed(others) if isinstance(it, better)), None):
                yield Mistake(seat, move.step, move.moment, move.action, found, 6.2 + number, 1.8)
                break
