"""A whole repaint of the largest screen, at each move of a four-player USA game.

Also the wait for a map that has no stored layout.
"""

import io
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import median, quantiles

from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output.vt100 import Vt100_Output

from benchmarks.row import Row
from engine import Dealer, Game
from maps import load_map
from maps.layout import layout_for
from maps.layout.search import draft_layout
from p2p_ttr import bots
from p2p_ttr.client.news import EventReader, News
from p2p_ttr.client.snapshot import SeatInfo, Snapshot, Stage
from p2p_ttr.session import Resume, Session, Setup
from p2p_ttr.ui.board import BoardMarks, draw_board
from p2p_ttr.ui.screen.game.map_view import MapView, area_for
from p2p_ttr.ui.screen.game.playing import GamePage
from p2p_ttr.ui.screen.kit.terminal import Terminal
from p2p_ttr.ui.screen.table_page import PageState
from p2p_ttr.ui.theme import Theme

FRAME_MS = 1000 / 60


def measure() -> Iterator[Row]:
    redraw, times = redrawer(180, 50), []
    for snapshot in _game():
        start = time.process_time()
        redraw(snapshot)
        times.append((time.process_time() - start) * 1e3)
    yield Row("Redraw at 180x50, median", "ms", median(times), FRAME_MS, at_most=1)
    yield Row("  95th percentile", "ms", quantiles(times, n=20)[-1], FRAME_MS, at_most=1)


def measure_draft() -> Iterator[Row]:
    """Europe at 120x30, as if it were someone's own map."""
    board, start = load_map("europe").board, time.process_time()
    draw_board(board, draft_layout(board, *area_for(120, 30)), BoardMarks(), Theme())
    yield Row("An own map's first picture", "s", time.process_time() - start, 1, at_most=1)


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


def redrawer(width: int = 180, height: int = 50) -> Callable[[Snapshot], str]:
    """Each call shows a snapshot of a game as new, on a cleared screen, and returns the output."""
    sent = io.StringIO()
    output = Vt100_Output(sent, lambda: Size(height, width), "xterm-256color", enable_cpr=False)
    terminal = Terminal(Theme(), DummyInput(), output)
    state = PageState(Session(Resume(), Setup()).subscribe(print), str)  # never started
    views: dict[object, MapView] = {}

    def redraw(snapshot: Snapshot) -> str:
        assert snapshot.view is not None
        board, area = snapshot.view.board, area_for(width, height)
        if board not in views:
            views[board] = MapView(terminal, board)
            views[board].layouts[area] = layout_for(board, *area)
        state.snapshot = replace(snapshot)
        terminal.show(GamePage(terminal, state, views[board]))
        sent.seek(0)
        sent.truncate()
        terminal.app.renderer.erase(leave_alternate_screen=False)
        terminal.app.renderer.render(terminal.app, terminal.app.layout)
        return sent.getvalue()

    return redraw
