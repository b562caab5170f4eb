"""Measure the review on seeded games between bots.

    python scripts/measure_review.py curve usa hard hard --games 400
    python scripts/measure_review.py luck switzerland normal normal --games 50
    python scripts/measure_review.py mistakes usa normal hard --games 20

The levels are seated in turn. Each +- is a 95% interval, with the game as the unit. The review's
own constants were fitted with `--seed tune`; `curve --fit` searches for those of the curve.
"""

import argparse
import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product, starmap
from math import sqrt
from statistics import fmean, linear_regression, stdev

from blunders import KINDS, game_with_blunders

from engine import Action, Board, Dealer, Game, View
from engine.state import Phase
from maps import load_map
from p2p_ttr.bots import LEVELS, choose
from p2p_ttr.review.analysis import curve
from p2p_ttr.review.analysis.history import History, play_out
from p2p_ttr.review.analysis.luck import luck_tasks
from p2p_ttr.review.analysis.mistakes import Judge
from p2p_ttr.review.analysis.suspects import moves_to_look_at, suspects_among, without_repeats
from p2p_ttr.review.analysis.trials import run_trial
from p2p_ttr.review.model import Chance, Mistake

Setting = tuple[Board, list[str], str]  # of one game: the board, the level in each seat, a seed
Counts = tuple[float, float]  # of one game: a sum, and the number of things in it

_PARTS = (0.1, 0.3, 0.5, 0.7, 0.9)  # of a game's turns, at which the curve is read
_BINS = 5
_BLUNDER = 10.0
_REPLAYS = 3


def played(board: Board, levels: Sequence[str], seed: str) -> History:
    def move(view: View) -> Action:
        assert view.seat is not None
        return choose(levels[view.seat], view, seed)

    return play_out(Game.new(board, len(levels)), Dealer.new(board, seed), move)


def ratio(games: Sequence[Counts], scale: float = 1.0, digits: int = 1) -> str:
    count = sum(things for _, things in games)
    if not count:
        return "none"
    mean = sum(total for total, _ in games) / count
    doubt = (
        1.96 * stdev(total - mean * things for total, things in games) * sqrt(len(games)) / count
    )
    return f"{scale * mean:.{digits}f} +- {scale * doubt:.{digits}f} (of {count:.0f})"


def sample_moments(history: History) -> list[int]:
    turns = [at for at, now in enumerate(history.positions) if now.state.phase is Phase.TURN]
    return [turns[int(part * len(turns))] for part in _PARTS]


def brier(chances: Sequence[float], wins: Sequence[float]) -> float:
    """Halved, so that with two players it is the usual one: 0.25 for a coin."""
    return sum((chance - won) ** 2 for chance, won in zip(chances, wins, strict=True)) / 2


def measure_curve(settings: list[Setting]) -> Iterator[str]:
    games = []
    for setting in settings:
        history = played(*setting)
        point = partial(curve.curve_point, history, 0, curve.samples_for(history))
        points = [point(moment).chances for moment in sample_moments(history)]
        games.append((points, curve.result_point(history).chances))
    for place, part in enumerate(_PARTS):
        scores = [(brier(points[place], wins), 1.0) for points, wins in games]
        yield f"Brier score at {part:.0%} of the game: {ratio(scores, digits=3)}"
    by_seat = [fmean(own) for own in zip(*(wins for _, wins in games), strict=True)]
    yield f"Brier score of a guess by seat: {fmean(brier(by_seat, wins) for _, wins in games):.3f}"
    for low in range(_BINS):
        misses = [
            [
                won - chance
                for chances in points
                for chance, won in zip(chances, wins, strict=True)
                if min(_BINS - 1, int(chance * _BINS)) == low
            ]
            for points, wins in games
        ]
        gap = ratio([(sum(each), len(each)) for each in misses], 100)
        yield f"chances of {low / _BINS:.0%} to {(low + 1) / _BINS:.0%}, won less said: {gap}"


def fit_curve(settings: list[Setting]) -> Iterator[str]:
    cases = []
    for setting in settings:
        history = played(*setting)
        sample = partial(curve.outlook, history, 0, curve.samples_for(history))
        wins = curve.result_point(history).chances
        cases += [(sample(moment), wins) for moment in sample_moments(history)]

    blends = starmap(curve.Blend, product((0.3, 0.5), (0.04, 0.08, 0.14), (0.3, 0.5, 0.7)))
    scores = {b: fmean(brier(each.chances(b)[0], wins) for each, wins in cases) for b in blends}
    for blend in sorted(scores, key=scores.__getitem__):
        yield f"{blend}: Brier score {scores[blend]:.4f}"


def measure_luck(settings: list[Setting]) -> Iterator[str]:
    games, leads = [], []
    for setting in settings:
        history = played(*setting)
        games.append([pair for task in luck_tasks(history, 0) for pair in task()])
        leads.append(_lead([score.total for score in history.outcome.scores], 0))
    seats = range(len(settings[0][1]))
    for name, kinds in [*((kind.value, {kind}) for kind in Chance), ("all", set(Chance))]:
        sums = [
            [sum(e.points for s, e in game if s == seat and e.kind in kinds) for seat in seats]
            for game in games
        ]
        if spread := stdev(luck for each in sums for luck in each):
            mean = ratio([(sum(each), len(each)) for each in sums], digits=2)
            edges = [_lead(each, 0) for each in sums]
            slope = linear_regression(edges, leads).slope
            doubt = 1.96 * stdev(leads) / stdev(edges) / sqrt(len(games))
            yield f"{name}: mean for a player {mean}, standard deviation {spread:.1f}"
            yield f"{name}: final lead for each point of luck {slope:.2f} +- {doubt:.2f}"


def _lead(totals: Sequence[float], seat: int) -> float:
    return totals[seat] - fmean(total for other, total in enumerate(totals) if other != seat)


def find_mistakes(history: History, seeds: Sequence[int]) -> Iterator[dict[int, Mistake]]:
    """For each seed, by moment."""
    suspects = without_repeats(history, suspects_among(history, moves_to_look_at(history)))
    for seed in seeds:
        judge = Judge(history, seed, 1.0, partial(map, partial(run_trial, history)))
        for _ in judge.work(suspects):
            pass
        yield {mistake.moment: mistake for mistake in judge.mistakes}


def replayed_cost(setting: Setting, history: History, mistake: Mistake) -> float:
    """By the real rules and the true hands, with `normal` playing on: no part of the review."""
    board, levels, seed = setting

    def lead(action: Action, shuffle: int) -> float:
        moves = [move.action for move in history.moves[: mistake.moment]]
        game, dealer = Game.new(board, len(levels)), Dealer.new(board, seed)
        for move in moves:
            dealer.serve(game)
            game.apply(game.deciders[0], move)
        dealer.serve(game)
        for pile in (dealer.deck, dealer.tickets):
            random.Random(shuffle).shuffle(pile)
        game.apply(mistake.seat, action)
        outcome = play_out(game, dealer, lambda view: choose("normal", view, seed)).outcome
        return _lead([score.total for score in outcome.scores], mistake.seat)

    return fmean(lead(mistake.better, n) - lead(mistake.played, n) for n in range(_REPLAYS))


def measure_mistakes(settings: list[Setting]) -> Iterator[str]:
    rows: dict[str, list[Counts]] = {}

    def note(name: str, values: Sequence[float]) -> None:
        rows.setdefault(name, []).append((sum(values), len(values)))

    for setting in settings:
        history, blunders = game_with_blunders(*setting)
        one, other = find_mistakes(history, (1, 2))
        planted = {blunder.moment for blunder in blunders}
        pairs = [(at, at in b) for a, b in ((one, other), (other, one)) for at in a]
        note("named in a review", [len(one), len(other)])
        note("named by the other seed too, %", [100 * both for _, both in pairs])
        own = [100 * both for at, both in pairs if at not in planted]
        note("the same without the planted moves, %", own)
        for kind in (None, *KINDS):
            large = [b for b in blunders if b.cost >= _BLUNDER and kind in (None, b.kind)]
            found = [50 * ((b.moment in one) + (b.moment in other)) for b in large]
            note(f"planted blunders found, {kind or 'all'}, %", found)
        note("stated cost", [mistake.cost for mistake in one.values()])
        note("cost in replays", [replayed_cost(setting, history, m) for m in one.values()])
    for name, games in rows.items():
        yield f"{name}: {ratio(games)}"


def main() -> None:
    measures: dict[str, Callable[[list[Setting]], Iterator[str]]] = {
        "curve": measure_curve,
        "luck": measure_luck,
        "mistakes": measure_mistakes,
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=measures)
    parser.add_argument("map")
    parser.add_argument("levels", nargs="+", choices=LEVELS)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", default="0")
    parser.add_argument("--fit", action="store_true", help="with `curve`")
    args = parser.parse_args()
    board, seats = load_map(args.map).board, len(args.levels)
    if not board.rules.min_players <= seats <= board.rules.max_players:
        parser.error(f"name {board.rules.min_players} to {board.rules.max_players} levels")
    if args.games < 2:
        parser.error("--games must be at least 2")
    if args.fit and args.what != "curve":
        parser.error("only `curve` has --fit")
    settings = [
        (board, args.levels[n % seats :] + args.levels[: n % seats], f"{args.seed}/{n}")
        for n in range(args.games)
    ]
    print(*(fit_curve if args.fit else measures[args.what])(settings), sep="\n")


if __name__ == "__main__":
    main()
