"""Measure what `hard` gains by planning for the Mandala, against a `hard` that is not told of it.

    python scripts/mandala_match.py --deals 100 --seed final

Each deal of India is played twice, with the seats swapped.
"""

import argparse
from dataclasses import replace
from math import sqrt
from statistics import mean, stdev

from engine import Board, Dealer, Game
from engine.scoring import MANDALA_BONUS, Outcome
from maps import load_map
from p2p_ttr.bots import choose


def play(board: Board, untold: Board, planner: int, seed: str) -> Outcome:
    """The other seat sees the board `untold`, but is scored like the planner."""
    game, dealer = Game.new(board, 2), Dealer.new(board, seed)
    dealer.serve(game)
    while game.outcome is None:
        seat = game.deciders[0]
        view = game.view(seat)
        if seat != planner:
            view = replace(view, state=replace(view.state, board=untold))
        game.apply(seat, choose("hard", view, seed))
        dealer.serve(game)
    return game.outcome


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seed", default="0")
    args = parser.parse_args()
    if args.deals < 2:
        parser.error("--deals must be at least 2")
    board = load_map("india").board
    untold = replace(board, rules=replace(board.rules, mandala_points=()))
    games = []
    for deal in range(args.deals):
        for seat in (0, 1):
            outcome = play(board, untold, seat, f"{args.seed}/{deal}")
            ours, theirs = outcome.scores[seat], outcome.scores[1 - seat]
            games.append(
                {
                    "wins, %": 100 * (seat in outcome.winners) / len(outcome.winners),
                    "lead": ours.total - theirs.total,
                    "its Mandala": dict(ours.bonuses).get(MANDALA_BONUS, 0),
                    "the other's": dict(theirs.bonuses).get(MANDALA_BONUS, 0),
                }
            )
    for what in games[0]:
        deals = [(a[what] + b[what]) / 2 for a, b in zip(games[::2], games[1::2], strict=True)]
        print(f"{what}: {mean(deals):.1f} +- {1.96 * stdev(deals) / sqrt(len(deals)):.1f}")


if __name__ == "__main__":
    main()
