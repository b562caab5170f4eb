"""What a game and a replay share: the board, the panels, and ways of looking at them."""

from abc import abstractmethod
from functools import partial

from markupsafe import Markup

from engine import Board
from engine.phrases import phrase, term
from p2p_ttr.client.commands import Refused
from p2p_ttr.client.describe import board_title
from p2p_ttr.client.language import shown
from p2p_ttr.client.rules_text import rules_text
from p2p_ttr.review.shared import FinishedGame
from p2p_ttr.review.story import Story
from p2p_ttr.ui.picture import board_layers, board_svg, signs_svg
from p2p_ttr.ui.web.game.board_parts import Marks, board_parts
from p2p_ttr.ui.web.game.model import TableModel, is_upright
from p2p_ttr.ui.web.game.news_parts import log_parts, told_parts
from p2p_ttr.ui.web.game.review.panel import ReviewPanel
from p2p_ttr.ui.web.requests import BadRequest, PageRequest
from p2p_ttr.ui.web.screen import Parts, Screen, Window

_SHEETS = {
    "score": phrase("Score"),
    "tickets": phrase("Tickets"),
    "players": phrase("Players"),
    "log": phrase("Log"),
    "seats": phrase("Seats"),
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
        self._review: ReviewPanel | None = None
        self.laid_out = False
        # A map that is new on this laptop takes a while.
        window.work(partial(board_svg, board), self._on_laid_out)

    @property
    @abstractmethod
    def model(self) -> TableModel: ...

    @abstractmethod
    def own_parts(self, model: TableModel) -> Parts:
        """Those in which a game and a replay differ: the turn, the cards and the choice."""

    @property
    def finished_game(self) -> FinishedGame | None:
        return self.model.now if self.model.now.result else None

    @property
    def finished_story(self) -> Story | None:
        return self._review.finished_story if self._review else None

    def marks(self, model: TableModel) -> Marks:
        return Marks()

    def parts(self) -> Parts:
        model, sound = self.model, self.window.preferences.sound
        if not self.laid_out:
            return {"app": model.draw("drawing")}
        if self.window.only_shows and model.now.result:
            self.open_review()
        if self._review and self._review.shown:
            return self._review.parts(model)
        return {
            **self._fixed_parts(model),
            **board_parts(model, self.marks(model), by_owner=self._by_owner),
            **self.own_parts(model),
            "tools": model.draw("tools", sheet=self.sheet, by_owner=self._by_owner, sound=sound),
            **self._players(model),
            **self._tickets(model),
            "lately": model.draw("lately"),
            **self._sheet(model),
            **told_parts(model),
        }

    def open_review(self) -> None:
        if (game := self.finished_game) is None:
            raise Refused(
                phrase("Only a finished game has a review, which would show hidden cards.")
            )
        self._review = self._review or ReviewPanel(self.window, game)

    def hidden(self) -> None:
        if self._review:
            self._review.close()
        self._review = None

    def do_review(self, request: PageRequest) -> None:
        if request.one_of(("open", "close")) == "open":
            self.open_review()
        else:
            self.hidden()

    def do_sheet(self, request: PageRequest) -> None:
        """The one that is open closes."""
        name = request.text()
        if name and name not in self._sheets(self.model):
            raise BadRequest
        self.sheet = "" if name == self.sheet else name

    def do_light(self, request: PageRequest) -> None:
        self.lit = "" if request.text() == self.lit else request.text()

    def do_owners(self, _: PageRequest) -> None:
        self._by_owner = not self._by_owner

    def _on_laid_out(self, _: Markup) -> None:
        self.laid_out = True

    def _fixed_parts(self, model: TableModel) -> Parts:
        """Only another language changes them, or the loss of my seat."""
        board = self.board
        title = shown(phrase("The board: {title}", title=board_title(board)))
        if (title, model.me) != self._fixed[0]:
            names = {name: shown(term("city", name)) for name in board.places}
            upright = is_upright(board)
            ground, network = board_layers(board, names, title)
            self._fixed = (
                (title, model.me),
                {
                    "app": model.draw("frame", upright=upright, signs=signs_svg()),
                    "ground": ground,
                    "board": network,
                    "route-names": model.draw("route_names"),
                },
            )
        return self._fixed[1]

    def _players(self, model: TableModel) -> Parts:
        seats = range(len(model.now.seats))
        result = model.now.result
        return {
            "players": model.draw("players", order=result.ranking if result else seats),
            **{f"seat-{seat}": model.draw("player", seat=seat, lit=self.lit) for seat in seats},
        }

    def _tickets(self, model: TableModel) -> Parts:
        return {
            "tickets": model.draw("tickets"),
            **{
                f"ticket-{model.view.seat}-{letter}": model.draw(
                    "ticket", letter=letter, progress=progress, lit=self.lit
                )
                for letter, progress in model.tickets
            },
        }

    def _sheets(self, model: TableModel) -> dict[str, str]:
        now = model.now
        has = {
            "score": now.result,
            "seats": now.takes_part and now.under_way and not model.holdings,
        }
        return {name: text for name, text in _SHEETS.items() if has.get(name, True)}

    def _sheet(self, model: TableModel) -> Parts:
        if (name := self.sheet) not in (sheets := self._sheets(model)):
            return {"sheet": Markup()}
        rules = rules_text(self.board) if name == "rules" else []
        body = model.draw(f"sheet_{name}", lit=self.lit, rules=rules, me=self.window.preferences)
        return {
            "sheet": model.draw("sheet", name=name, sheets=sheets),
            f"sheet-{name}": body,
            **(log_parts(model) if name == "log" else {}),
        }
