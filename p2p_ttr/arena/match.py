"""Plays a match: many games, each decided by the match's seed and its own number alone."""

import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from engine import Action, Board, Dealer, Game, Tunnel, View
from engine.phrases import phrase, reason, series, term
from engine.scoring import Outcome
from maps import parse_map
from p2p_ttr.arena.program import Misbehaved, Program, can_start
from p2p_ttr.bots import LEVELS, choose
from p2p_ttr.errors import BadInput
from p2p_ttr.text import clean

_Game = TypeVar("_Game")
_STAND_IN = "normal"  # plays on for a program that has forfeited
_NAP = 0.5  # on Windows, Ctrl-C is noticed only between waits
_MAX_RETREATS = 200  # from tunnels, in one game: the only move that could go on for ever


@dataclass(frozen=True)
class Match:
    map_text: str
    edition: str
    bots: tuple[str, ...]  # each a level or a command line
    games: int
    seed: str
    timeout: float  # seconds for one answer of a program


class Forfeit(NamedTuple):
    bot: int
    reason: str


class Played(NamedTuple):
    """One game. Each tuple is in the order of the match's bots."""

    number: int
    seats: tuple[int, ...]
    scores: tuple[int, ...]
    wins: tuple[float, ...]  # a shared win is split
    forfeits: tuple[Forfeit, ...]


def play_match(match: Match, jobs: int) -> Iterator[Played]:
    """The games in order, whichever of the `jobs` processes played them. Raises BadInput."""
    _check(match)
    yield from in_processes(partial(_play, match), match.games, jobs)


def in_processes(play: Callable[[int], _Game], count: int, jobs: int) -> Iterator[_Game]:
    """Games 1 to `count`, in order."""
    numbers = range(1, count + 1)
    if min(jobs, count) == 1:
        yield from map(play, numbers)
        return
    with multiprocessing.get_context("spawn").Pool(min(jobs, count), _start_worker) as pool:
        games = pool.imap(play, numbers)
        while True:
            try:
                yield games.next(_NAP)
            except multiprocessing.TimeoutError:
                continue
            except StopIteration:
                return


def _check(match: Match) -> None:
    board = board_of(match.map_text, match.edition)
    fewest, most = board.rules.min_players, board.rules.max_players
    if not fewest <= len(match.bots) <= most:
        raise BadInput(
            phrase(
                "{map} is for {fewest} to {most} players; name that many bots.",
                map=term("map", board.title),
                fewest=fewest,
                most=most,
            )
        )
    for bot in match.bots:
        if bot not in LEVELS and not can_start(bot):
            raise BadInput(
                phrase(
                    "`{bot}` is neither a level nor a program that can be run. Give "
                    '{levels}, or a command line in quotes, such as "python my_bot.py".',
                    bot=clean(bot, 100),
                    levels=series(LEVELS),
                )
            )


def _start_worker() -> None:
    """The parent alone answers Ctrl-C; a worker that it ends first ends its programs."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())


@lru_cache(maxsize=1)
def board_of(map_text: str, edition: str) -> Board:
    return parse_map(map_text, edition).board


class _Contestant:
    def __init__(self, bot: str, seed: str, timeout: float) -> None:
        self._bot, self._seed, self._timeout = bot, seed, timeout
        self._program: Program | None = None
        self._retreats = 0
        self.forfeit = ""

    def move(self, view: View) -> Action:
        if self._bot in LEVELS:
            return choose(self._bot, view, self._seed)
        try:
            self._program = self._program or Program(self._bot, self._timeout)
            action = self._program.move(view)
            self._retreats += action == Tunnel()
            if self._retreats > _MAX_RETREATS:
                raise Misbehaved(
                    phrase("it backed out of more than {most} tunnels", most=_MAX_RETREATS)
                )
            return action
        except Misbehaved as error:
            self.forfeit, self._bot = reason(error), _STAND_IN
            self.close(politely=False)
            return self.move(view)

    def close(self, *, politely: bool) -> None:
        if self._program:
            self._program.close(politely=politely)
            self._program = None


def _play(match: Match, number: int) -> Played:
    board, count = board_of(match.map_text, match.edition), len(match.bots)
    seed = f"{match.seed}/{number}"
    players = [_Contestant(bot, seed, match.timeout) for bot in match.bots]
    seats = tuple((bot + number - 1) % count for bot in range(count))
    game, dealer = Game.new(board, count), Dealer.new(board, seed)
    try:
        dealer.serve(game)
        while game.outcome is None:
            seat = game.deciders[0]
            game.apply(seat, players[seats.index(seat)].move(game.view(seat)))
            dealer.serve(game)
    finally:
        for player in players:
            player.close(politely=game.outcome is not None)
    stayed = [seat for seat, player in zip(seats, players, strict=True) if not player.forfeit]
    winners = _winners(game.outcome, stayed)
    return Played(
        number,
        seats,
        tuple(game.outcome.scores[seat].total if seat in stayed else 0 for seat in seats),
        tuple(1 / len(winners) if seat in winners else 0.0 for seat in seats),
        tuple(Forfeit(bot, player.forfeit) for bot, player in enumerate(players) if player.forfeit),
    )


def _winners(outcome: Outcome, stayed: list[int]) -> list[int]:
    best = max((outcome.scores[seat].total for seat in stayed), default=0)
    winners = [seat for seat in outcome.winners if seat in stayed]
    return winners or [seat for seat in stayed if outcome.scores[seat].total == best]
