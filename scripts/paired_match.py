"""Measure a level against one rival, with each deal played from every seat.

    python scripts/paired_match.py switzerland --rival "python my_bot.py" --deals 100
    python scripts/paired_match.py usa --level expert --seats 4 --rival "ttr-peer bot"
    python scripts/paired_match.py india --untold --deals 100

Each seat draws from an order of its own, so all players get much the same luck.
"""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from math import sqrt
from statistics import mean, stdev

from tune import Pile

from engine import Action, Board, Dealer, Game, Tickets, View
from engine.scoring import MANDALA_BONUS
from maps import load_map
from p2p_ttr.arena.program import Program
from p2p_ttr.bots import LEVELS, choose

Player = Callable[[View], Action]
Counts = dict[str, float]

_TIMEOUT = 60.0  # seconds for one move of a program


def hard(view: View) -> Action:
    return choose("hard", view, 0)


def untold(view: View) -> Action:
    """A `hard` that sees no Mandala in the rules. It is still scored for one."""
    return hard(replace(view, state=replace(view.state, board=_without_mandala(view.board))))


@cache
def _without_mandala(board: Board) -> Board:
    return replace(board, rules=replace(board.rules, mandala_points=()))


def play(board: Board, players: list[Player], seed: str) -> list[Counts]:
    """What each seat did in one game."""
    game, dealer = Game.new(board, len(players)), Dealer.new(board, seed)
    dealer.deck = Pile(dealer.deck, game, dealer.rng)
    dealer.tickets = Pile(dealer.tickets, game, dealer.rng)
    dealer.serve(game)
    draws, moves, seconds = [0] * len(players), [0] * len(players), [0.0] * len(players)
    while game.outcome is None:
        seat = game.deciders[0]
        view, start = game.view(seat), time.process_time()
        action = players[seat](view)
        seconds[seat] += time.process_time() - start
        moves[seat] += 1
        draws[seat] += action == Tickets() and game.state.turns_left is None
        game.apply(seat, action)
        dealer.serve(game)
    scores, winners = game.outcome.scores, game.outcome.winners
    return [
        {
            "wins, %": 100 * (seat in winners) / len(winners),
            "lead": score.total - max(other.total for other in scores if other is not score),
            "Mandala": dict(score.bonuses).get(MANDALA_BONUS, 0),
            "ticket draws before the last round": draws[seat],
            "ms a move in this process": 1000 * seconds[seat] / moves[seat],
            "tickets": len(score.tickets),
            "failed": len(score.tickets) - score.tickets_completed,
        }
        for seat, score in enumerate(scores)
    ]


def play_deal(board: Board, ours: Player, rival: Player, seed: str, seats: int = 2) -> list[Counts]:
    """Our counts and the rival's, each as the mean of all its seats in all the deal's games."""
    sides: tuple[list[Counts], list[Counts]] = ([], [])
    for own in range(seats):
        players = [ours if seat == own else rival for seat in range(seats)]
        for seat, counts in enumerate(play(board, players, seed)):
            sides[seat != own].append(counts)
    return [{what: mean(each[what] for each in side) for what in side[0]} for side in sides]


def report(deals: list[Counts]) -> Iterator[str]:
    """Means a game, with 95% intervals. The deal is the unit, since its games are alike."""

    def margin(values: list[float]) -> float:
        return 1.96 * stdev(values) / sqrt(len(values))

    for what in deals[0]:
        values = [deal[what] for deal in deals]
        yield f"{what}: {mean(values):.2f} +- {margin(values):.2f}"
    held = mean(deal["tickets"] for deal in deals)
    share = mean(deal["failed"] for deal in deals) / held
    doubt = margin([deal["failed"] - share * deal["tickets"] for deal in deals]) / held
    yield f"failed, %: {100 * share:.1f} +- {100 * doubt:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("map")
    rivals = parser.add_mutually_exclusive_group(required=True)
    rivals.add_argument("--rival", help="the command line of a program, as in the arena")
    rivals.add_argument("--untold", action="store_true", help="`hard`, not told of the Mandala")
    parser.add_argument("--level", choices=LEVELS, default="hard")
    parser.add_argument("--seats", type=int, default=2, help="the rival takes all but one")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seed", default="0")
    args = parser.parse_args()
    if args.deals < 2:
        parser.error("--deals must be at least 2")
    board = load_map(args.map).board
    if not board.rules.min_players <= args.seats <= board.rules.max_players:
        parser.error(f"{board.title} has no game for {args.seats}")
    program = Program(args.rival, _TIMEOUT) if args.rival else None
    rival = program.move if program else untold
    ours, deals = partial(choose, args.level, seed=0), []
    try:
        for number in range(args.deals):
            deals.append(play_deal(board, ours, rival, f"{args.seed}/{number}", args.seats))
            print(f"Deal {number + 1} of {args.deals}", end="\r", file=sys.stderr)
    finally:
        if program:
            program.close(politely=True)
    for side, name in enumerate((args.level, "the rival")):
        print(name, *report([deal[side] for deal in deals]), sep="\n  ")


if __name__ == "__main__":
    main()
