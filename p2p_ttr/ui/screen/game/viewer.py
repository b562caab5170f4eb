"""Looking at a table: what works alike in a game and in its replay."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.board import Route
from engine.phrases import phrase
from p2p_ttr.client.describe import route_text
from p2p_ttr.client.guidance import route_note
from p2p_ttr.client.language import shown
from p2p_ttr.ui.board import BoardMarks, Hit
from p2p_ttr.ui.screen.dialog import Dialog
from p2p_ttr.ui.screen.game import sheets
from p2p_ttr.ui.screen.game.map_view import MapView
from p2p_ttr.ui.screen.game.model import GameModel
from p2p_ttr.ui.screen.game.panels import Panels
from p2p_ttr.ui.screen.kit.canvas import Box, Canvas
from p2p_ttr.ui.screen.kit.lines import Line, Span, clipped
from p2p_ttr.ui.screen.kit.sheet import Sheet, Tabs
from p2p_ttr.ui.screen.kit.widgets import Key, Press

KEYS = (
    Key("tab", phrase("light each ticket's way")),
    Key("o", phrase("colour the map by owner")),
    Key("m", phrase("tickets in full")),
    Key("p", phrase("players in full")),
    Key("l", phrase("the whole log")),
    Key("", phrase("another language"), "F2"),
)
_SCROLLS = {f"s-{way}": way for way in ("left", "right", "up", "down")}


class Viewer:
    def __init__(
        self,
        map_view: MapView,
        model: Callable[[], GameModel],
        press: Press,
        all_keys: Callable[[], Sequence[Key]],
    ) -> None:
        self.map_view, self._model, self._press, self._all_keys = map_view, model, press, all_keys
        self.sheet: Sheet | None = None
        self.lit: int | None = None
        self.by_owner = False
        self._pointed: int | None = None  # a route clicked by someone who can't claim it

    def open(self, tab: str) -> None:
        self.sheet = Sheet(self._tabs, tab, from_end=sheets.LOG)

    def sheet_key(self, key: str) -> None:
        assert self.sheet is not None
        tab = sheets.OPENED_BY.get(key)
        if self.sheet.key(key):
            return
        if key in ("escape", "enter", "q") or tab == self.sheet.tab:
            self.sheet = None
        elif tab:
            self.sheet.turn_to(tab)

    def key(self, key: str) -> bool:
        count, self._pointed = len(self._model().tickets), None
        if key in sheets.OPENED_BY:
            self.open(sheets.OPENED_BY[key])
        elif key in _SCROLLS:
            self.map_view.scroll(_SCROLLS[key])
        elif key in ("tab", "s-tab"):
            turns: list[int | None] = [None, *range(count)]
            self.lit = turns[(turns.index(self.lit) + (1 if key == "tab" else -1)) % len(turns)]
        elif key == "o":
            self.by_owner = not self.by_owner
        elif key == "escape":
            self.lit = None
        else:
            return False
        return True

    def marks(self) -> BoardMarks:
        model = self._model()
        marks = replace(model.marks, by_owner=self.by_owner != bool(model.result))
        if self._pointed is not None:
            route = model.board.routes[self._pointed]
            return replace(marks, selected=route.id, lit_cities={route.a, route.b})
        if self.lit is None:
            return marks
        ticket = model.tickets[self.lit]
        return replace(marks, lit_routes=ticket.routes, lit_cities=ticket.cities, dim=True)

    def draw(
        self,
        canvas: Canvas,
        marks: BoardMarks,
        dialog: Dialog | None,
        foot: list[Line],
        clicked: Callable[[Hit], object],
    ) -> None:
        model = self._model()
        if self.sheet:
            top = canvas.height - len(foot)
            self.sheet.draw(canvas, top, model.theme)
            canvas.put(Box(0, top, canvas.width, len(foot)), foot)
            return
        if model.view.seat is None or model.result or model.holdings:
            clicked = self._point_at
        if self._pointed is not None:
            foot = [self._spelt_out(model.board.routes[self._pointed], canvas.width), *foot]
        parts = marks, dialog, foot, self.lit
        Panels(canvas, model, self.map_view, *parts, self._light, self._press, clicked).draw()

    def _point_at(self, hit: Hit) -> None:
        """Each click goes on to the next track of the line, and then to none."""
        later = hit.routes
        if self._pointed in later:
            later = later[later.index(self._pointed) + 1 :]
        self._pointed = next(iter(later), None)

    def _spelt_out(self, route: Route, width: int) -> Line:
        model = self._model()
        note = shown(route_note(model.advice, route, model.names))
        return clipped([Span(shown(route_text(route)), "bold"), Span(f"  {note}")], width)

    def _light(self, index: int) -> None:
        self._pointed = None
        self.lit = None if self.lit == index else index

    def _tabs(self) -> Tabs:
        return sheets.tabs(self._model(), self.map_view.layout, self._all_keys(), self._from_help)

    def _from_help(self, key: str) -> None:
        self.sheet = None
        self._press(key)
