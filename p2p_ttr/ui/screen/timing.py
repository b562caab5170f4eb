"""Redraws with no terminal behind them, for a benchmark to time."""

import io
from collections.abc import Callable
from dataclasses import replace

from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output.vt100 import Vt100_Output

from maps.layout import layout_for
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.session import Resume, Session, Setup
from p2p_ttr.ui.screen.game.map_view import MapView, area_for
from p2p_ttr.ui.screen.game.playing import GamePage
from p2p_ttr.ui.screen.kit.terminal import Terminal
from p2p_ttr.ui.screen.seated import Seat
from p2p_ttr.ui.theme import Theme


def redrawer(width: int = 180, height: int = 50) -> Callable[[Snapshot], str]:
    """Each call shows a snapshot of a game as new, on a cleared screen, and returns the output."""
    sent = io.StringIO()
    output = Vt100_Output(sent, lambda: Size(height, width), "xterm-256color", enable_cpr=False)
    terminal = Terminal(Theme(), DummyInput(), output)
    seat = Seat(Session(Resume(), Setup()).subscribe(print), str)  # never started
    views: dict[object, MapView] = {}

    def redraw(snapshot: Snapshot) -> str:
        assert snapshot.view is not None
        board, area = snapshot.view.board, area_for(width, height)
        if board not in views:
            views[board] = MapView(terminal, board)
            views[board].layouts[area] = layout_for(board, *area)
        seat.snapshot = replace(snapshot)
        terminal.show(GamePage(terminal, seat, views[board]))
        sent.seek(0)
        sent.truncate()
        terminal.app.renderer.erase(leave_alternate_screen=False)
        terminal.app.renderer.render(terminal.app, terminal.app.layout)
        return sent.getvalue()

    return redraw
