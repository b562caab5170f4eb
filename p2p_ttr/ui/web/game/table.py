"""What a game and a replay share: the board, the panels, and ways of looking at them."""

from abc import abstractmethod
from functools import partial

from markupsafe import Markup

from engine import Board
from engine.phrases import phrase, term
from p2p_ttr.client.describe import board_title
from p2p_ttr.client.language import shown
from p2p_ttr.client.rules_text import rules_text
from p2p_ttr.ui.picture import board_svg, signs_svg
from p2p_ttr.ui.web.game.board_parts import Marks, board_parts
from p2p_ttr.ui.web.game.news_parts import log_parts, told_parts
from p2p_ttr.ui.web.game.scene import Scene
from p2p_ttr.ui.web.requests import BadRequest, Request
from p2p_ttr.ui.web.screen import Parts, Screen, Window

_UPRIGHT_BELOW = 1.1  # width over height
_SHEETS = {
    "score": phrase("Score"),
    "tickets": phrase("Tickets"),
    "players": phrase("Players"),
    "log": phrase("Log"),
    "rules": phrase("Rules"),
    "help": phrase("Help"),
}


class TableScreen(Screen):
    def __init__(self, window: Window, board: Board) -> None:
        super().__init__(window)
        self.board = board
        self.sheet = ""  # the one that is open beside the board
        self.lit = ""  # the ticket or player whose routes stay lit
        self._by_owner = False
        self._fixed: tuple[object, Parts] = None, {}
        self.laid_out = False
        # A map that is new on this laptop takes a while.
        window.work(partial(board_svg, board), self._on_laid_out)

    @property
    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def own_parts(self, scene: Scene) -> Parts:
        """Those in which a game and a replay differ: the turn, the cards and the choice."""

    def marks(self, scene: Scene) -> Marks:
        return Marks()

    def parts(self) -> Parts:
        scene = self.scene
        if not self.laid_out:
            return {"app": scene.draw("drawing")}
        return {
            **self._fixed_parts(scene),
            **board_parts(scene, self.marks(scene), by_owner=self._by_owner),
            **self.own_parts(scene),
            "tools": scene.draw("tools", sheet=self.sheet, by_owner=self._by_owner),
            **self._players(scene),
            **self._tickets(scene),
            "lately": scene.draw("lately"),
            **self._sheet(scene),
            **told_parts(scene),
        }

    def do_sheet(self, request: Request) -> None:
        """The one that is open closes."""
        name = request.text()
        if name and name not in self._sheets(self.scene):
            raise BadRequest
        self.sheet = "" if name == self.sheet else name

    def do_light(self, request: Request) -> None:
        self.lit = "" if request.text() == self.lit else request.text()

    def do_owners(self, _: Request) -> None:
        self._by_owner = not self._by_owner

    def _on_laid_out(self, _: Markup) -> None:
        self.laid_out = True

    def _fixed_parts(self, scene: Scene) -> Parts:
        """Only another language changes them, or the loss of my seat."""
        board = self.board
        title = shown(phrase("The board: {title}", title=board_title(board)))
        if (title, scene.me) != self._fixed[0]:
            names = {name: shown(term("city", name)) for name in board.places}
            upright = board.aspect < _UPRIGHT_BELOW
            self._fixed = (
                (title, scene.me),
                {
                    "app": scene.draw("frame", upright=upright, signs=signs_svg()),
                    "board": board_svg(board, names, title),
                    "route-names": scene.draw("route_names"),
                },
            )
        return self._fixed[1]

    def _players(self, scene: Scene) -> Parts:
        seats = range(len(scene.now.seats))
        result = scene.now.result
        return {
            "players": scene.draw("players", order=result.ranking if result else seats),
            **{f"seat-{seat}": scene.draw("player", seat=seat, lit=self.lit) for seat in seats},
        }

    def _tickets(self, scene: Scene) -> Parts:
        return {
            "tickets": scene.draw("tickets"),
            **{
                f"ticket-{scene.view.seat}-{letter}": scene.draw(
                    "ticket", letter=letter, progress=progress, lit=self.lit
                )
                for letter, progress in scene.tickets
            },
        }

    def _sheets(self, scene: Scene) -> dict[str, str]:
        return {name: text for name, text in _SHEETS.items() if name != "score" or scene.now.result}

    def _sheet(self, scene: Scene) -> Parts:
        if (name := self.sheet) not in (sheets := self._sheets(scene)):
            return {"sheet": Markup()}
        rules = rules_text(self.board) if name == "rules" else []
        body = scene.draw(f"sheet_{name}", lit=self.lit, rules=rules, by_owner=self._by_owner)
        return {
            "sheet": scene.draw("sheet", name=name, sheets=sheets),
            f"sheet-{name}": body,
            **(log_parts(scene) if name == "log" else {}),
        }
