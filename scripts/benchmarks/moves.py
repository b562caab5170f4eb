"""Random legal play on the original USA rules, with the listing of every move."""

import random
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.row import Row
from engine import Dealer, Game
from maps import load_map

PLAYERS = 2
ROUNDS = 20

# The published engine is written for Python 2. These are all that its rules need in 3.
_PORT = {
    "import Queue": "import queue as Queue",
    "import copy_reg": "import copyreg as copy_reg",
    ".itervalues()": ".values()",
    "= cards.keys()": "= list(cards)",
}
_USA_RULES = [3, 2, 3, 1, True, *[False] * 5, 4, 5, 2, 3, 2, 10, 15, 2, False]


def measure(rival: Path | None) -> Iterator[Row]:
    games: list[Callable[[int], int]] = [_our_game, *([_Rival(rival).game] if rival else [])]
    moves, seconds = [0] * len(games), [0.0] * len(games)
    for seed in range(ROUNDS):  # in turns, so that both meet the same noise
        for which, game in enumerate(games):
            start = time.process_time()
            moves[which] += game(seed)
            seconds[which] += time.process_time() - start
    ours, *theirs = (count / spent for count, spent in zip(moves, seconds, strict=True))
    yield Row("Random legal play", "moves/s", ours, theirs[0] if theirs else None, at_least=10)


def _our_game(seed: int) -> int:
    board, rng = load_map("usa", "base").board, random.Random(seed)
    game, dealer = Game.new(board, PLAYERS), Dealer.new(board, seed)
    moves = 0
    dealer.serve(game)
    while game.outcome is None:
        seat = game.deciders[0]
        game.apply(seat, rng.choice(game.legal(seat)))
        dealer.serve(game)
        moves += 1
    return moves


class _Rival:
    def __init__(self, root: Path) -> None:
        self._content = root / "gameContent"
        self._names: dict[str, Any] = {"__name__": __name__}
        for module in ("ttrengine", "loadMap", "loadDestinationDeck"):
            source = (root / "scripts" / f"{module}.py").read_text(encoding="utf-8").expandtabs(8)
            for old, new in _PORT.items():
                source = source.replace(old, new)
            try:
                exec(compile(source, module, "exec"), self._names)
            except ModuleNotFoundError as error:
                sys.exit(f"That engine needs {error.name}: pip install {error.name}")

    def game(self, seed: int) -> int:
        random.seed(seed)
        game = self._new_game()
        # Its scoring does not run on Python 3, so it is spared that work. Ours is timed with it.
        game.calculatePoints = lambda: None
        moves = 0
        while not game.game_over:
            legal = game.get_possible_moves(moves if moves < PLAYERS else game.current_player)
            if not legal:  # it has no pass
                break
            move = random.choice(legal)
            game.make_move(move.function, move.args)
            moves += 1
        return moves

    def _new_game(self) -> Any:
        names = self._names
        board = names["Board"](names["loadgraphfromfile"](self._content / "usa.txt"))
        tickets = names["loaddestinationdeckfromfile"](self._content / "usa_destinations.txt")
        players = [names["Player"](names["emptyCardDict"](), 45, 0) for _ in range(PLAYERS)]
        piles = dict.fromkeys(tickets, 1), names["make_train_deck"](12, 14)
        game = names["Game"](board, names["point_table"](), *piles, players, 0, _USA_RULES)
        game.setup()
        return game
