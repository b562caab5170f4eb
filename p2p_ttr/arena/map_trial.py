"""How a map plays, judged by games between bots."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import fsum
from statistics import fmean
from typing import NamedTuple

from engine import Board, Dealer, Game
from engine.board import Route, Ticket
from p2p_ttr.arena.match import board_of, in_processes
from p2p_ttr.arena.standings import win_interval
from p2p_ttr.bots import choose

LEVEL = "normal"
RARELY = 0.02  # the share of games in which a route is built, below which nobody builds it


class TrialGame(NamedTuple):
    turns: float  # for each player
    score: float  # the mean
    first_seat_won: float  # a shared win is split
    last_round: bool  # False if it ended because nobody could move
    routes: tuple[int, ...]
    tickets: tuple[tuple[int, bool], ...]  # each one kept, and whether it was completed


class FailingTicket(NamedTuple):
    ticket: Ticket
    kept: int
    failed: int


@dataclass(frozen=True)
class Verdict:
    games: int
    players: int
    turns: float
    turns_range: tuple[float, float]
    mean_score: float
    stalled: int  # games that had no last round
    first_seat_wins: float
    first_seat_interval: tuple[float, float]
    unbuilt: tuple[tuple[Route, int], ...]  # with the games in which any of its tracks was built
    failing: tuple[FailingTicket, ...]  # the worst first


def trial_games(
    map_text: str, edition: str, players: int, games: int, jobs: int
) -> Iterator[TrialGame]:
    """The same map gives the same games, however many processes play them."""
    return in_processes(partial(_play, map_text, edition, players), games, jobs)


def _play(map_text: str, edition: str, players: int, number: int) -> TrialGame:
    board, seed = board_of(map_text, edition), f"trial/{number}"
    game, dealer = Game.new(board, players), Dealer.new(board, seed)
    dealer.serve(game)
    turns, last_seat = -players, None  # the first tickets are kept before the turns begin
    while game.outcome is None:
        seat = game.deciders[0]
        turns, last_seat = turns + (seat != last_seat), seat
        game.apply(seat, choose(LEVEL, game.view(seat), seed))
        dealer.serve(game)
    scores, winners = game.outcome.scores, game.outcome.winners
    return TrialGame(
        turns / players,
        fmean(score.total for score in scores),
        (0 in winners) / len(winners),
        any(player.pieces <= board.rules.last_round_at for player in game.state.players),
        tuple(route.id for score in scores for route in score.position.routes),
        tuple((held.ticket.id, held.done) for score in scores for held in score.tickets),
    )


def verdict(board: Board, players: int, games: Sequence[TrialGame]) -> Verdict:
    wins, turns = fsum(game.first_seat_won for game in games), [game.turns for game in games]
    return Verdict(
        games=len(games),
        players=players,
        turns=fmean(turns),
        turns_range=(min(turns), max(turns)),
        mean_score=fmean(game.score for game in games),
        stalled=sum(not game.last_round for game in games),
        first_seat_wins=wins / len(games),
        first_seat_interval=win_interval(wins, len(games)),
        unbuilt=_unbuilt(board, games),
        failing=_failing(board, games),
    )


def _unbuilt(board: Board, games: Sequence[TrialGame]) -> tuple[tuple[Route, int], ...]:
    """The tracks of a double count as one route, since a small table opens only one."""
    first_twin = [min((route.id, *board.twins[route.id])) for route in board.routes]
    built = Counter(first for game in games for first in {first_twin[id] for id in game.routes})
    rare = [id for id in dict.fromkeys(first_twin) if built[id] < RARELY * len(games)]
    return tuple((board.routes[id], built[id]) for id in sorted(rare, key=built.__getitem__))


def _failing(board: Board, games: Sequence[TrialGame]) -> tuple[FailingTicket, ...]:
    """Those that fail more than half of the time, beyond what chance explains."""
    held = [(board.tickets[id].goals, done) for game in games for id, done in game.tickets]
    kept = Counter(goals for goals, _ in held)
    failed = Counter(goals for goals, done in held if not done)
    found = [
        FailingTicket(ticket, kept[goals], failed[goals])
        for goals, ticket in {ticket.goals: ticket for ticket in board.tickets}.items()
        if kept[goals] and win_interval(failed[goals], kept[goals])[0] > 0.5
    ]
    return tuple(sorted(found, key=lambda each: -each.failed / each.kept))
