"""A whole repaint of the largest screen, at each move of a four-player USA game."""

import time
from collections.abc import Iterator
from statistics import median, quantiles

from benchmarks.row import Row
from engine import Dealer, Game
from maps import load_map
from p2p_ttr import bots
from p2p_ttr.client.news import EventReader, News
from p2p_ttr.client.snapshot import SeatInfo, Snapshot, Stage
from p2p_ttr.ui.screen.timing import redrawer

FRAME_MS = 1000 / 60


def measure() -> Iterator[Row]:
    redraw, times = redrawer(180, 50), []
    for snapshot in _game():
        start = time.process_time()
        redraw(snapshot)
        times.append((time.process_time() - start) * 1e3)
    yield Row("Redraw at 180x50, median", "ms", median(times), FRAME_MS, at_most=1)
    yield Row("  95th percentile", "ms", quantiles(times, n=20)[-1], FRAME_MS, at_most=1)


def _game() -> Iterator[Snapshot]:
    board, names = load_map("usa").board, ("Rocket", "Mallard", "Zephyr", "Comet")
    game, dealer = Game.new(board, len(names)), Dealer.new(board, 1)
    events, seats, news = EventReader(board, names), tuple(map(SeatInfo, names)), list[News]()
    dealer.serve(game)
    while game.outcome is None:
        news += (item.for_seat(0) for item in events.read(game.state, game.holdings))
        asked = len(game.state.log) if 0 in game.deciders else None
        view = game.view(0)
        yield Snapshot(Stage.PLAYING, board, seats, 0, view=view, asked=asked, news=tuple(news))
        seat = game.deciders[0]
        game.apply(seat, bots.choose("normal", game.view(seat), 1))
        dealer.serve(game)
