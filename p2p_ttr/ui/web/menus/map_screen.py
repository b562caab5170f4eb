"""A screen that shows a map, and lets it be changed."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from markupsafe import Markup

from engine import Board
from engine.phrases import phrase, term
from maps import GameMap, MapError, built_in_maps, load_map, parse_map
from maps.picture import drawing_for
from p2p_ttr.client.describe import board_title
from p2p_ttr.client.language import shown
from p2p_ttr.client.next_game import map_facts
from p2p_ttr.session import cache_dir
from p2p_ttr.ui.picture import board_svg, paths
from p2p_ttr.ui.web.html import render
from p2p_ttr.ui.web.menus.menu import MenuScreen
from p2p_ttr.ui.web.requests import PageRequest
from p2p_ttr.ui.web.screen import Parts, Window

_OWN = "own"
# Only a board that can be played on says which route or city each shape is.
_HOOKS = re.compile(r' data-(?:route|city)="[^"]*"')


@dataclass(frozen=True, slots=True)
class Tile:
    key: str
    game_map: GameMap
    sketch: Markup


@cache
def _built_in_tiles() -> tuple[Tile, ...]:
    return tuple(_tile(name, load_map(name)) for name in built_in_maps())


@lru_cache(maxsize=16)
def _sketch(board: Board) -> Markup:
    plan = drawing_for(board, cache_dir()).plan
    frame = plan.frame
    return render(
        "menus/sketch.html",
        box=paths.view_box(frame.grown(frame.width / 20)),
        routes=board.routes,
        spots={city: f"{at.real:.0f} {at.imag:.0f}" for city, at in plan.cities.items()},
    )


def _tile(key: str, game_map: GameMap) -> Tile:
    return Tile(key, game_map, _sketch(game_map.board))


@lru_cache(maxsize=4)
def _picture(board: Board, title: str, names: tuple[str, ...]) -> Markup:
    labels = dict(zip(board.places, names, strict=True))
    return Markup(_HOOKS.sub("", board_svg(board, labels, title)))


class MapScreen(MenuScreen):
    """Pictures are drawn on another thread: a map that is new here takes a while."""

    has_tiles = True

    def __init__(self, window: Window, back: MenuScreen | None = None) -> None:
        super().__init__(window, back)
        self.map_error: MapError | None = None
        self.assumed: tuple[str, ...] = ()  # about the file that was just given
        self._wanted: object = None
        self._drawn: tuple[Markup, tuple[Tile, ...]] = Markup(), ()

    @property
    def game_map(self) -> GameMap:
        return self.window.preferences.game_map

    def use(self, game_map: GameMap) -> None:
        self.window.preferences.game_map = game_map

    def values(self) -> dict[str, object]:
        board = self.game_map.board
        return {
            "game_map": self.game_map,
            "map_title": board_title(board),
            "map_facts": map_facts(board),
            "tiles": self._drawn[1],
        }

    def parts(self) -> Parts:
        self._order_pictures()
        return {**super().parts(), "picture": self._drawn[0]}

    def answer(self, request: PageRequest) -> None:
        self.map_error, self.assumed = None, ()
        super().answer(request)

    def take_map(self, read: GameMap | MapError) -> None:
        self.error, self.map_error = "", read if isinstance(read, MapError) else None
        if isinstance(read, MapError):
            self.point_at("map-faults")
        else:
            self.use(read)
            self.window.preferences.own_map = read
            self.assumed = read.assumed
            if read.assumed:
                self.point_at("map-assumed")

    def do_map(self, request: PageRequest) -> None:
        own = self.window.preferences.own_map
        is_own = request.text() == _OWN
        self.use(own if own and is_own else load_map(request.one_of(built_in_maps())))

    def do_edition(self, request: PageRequest) -> None:
        edition = request.one_of(("", *self.game_map.editions))
        self.use(parse_map(self.game_map.text, edition))

    def do_dismiss(self, _: PageRequest) -> None:
        """Any request clears what was said about a file."""

    def _order_pictures(self) -> None:
        board, own = self.game_map.board, self.window.preferences.own_map
        title = shown(phrase("The board: {title}", title=board_title(board)))
        if (wanted := (board, own, title)) == self._wanted:
            return
        self._wanted, names = wanted, tuple(shown(term("city", name)) for name in board.places)

        def draw() -> tuple[Markup, tuple[Tile, ...]]:
            tiles = _built_in_tiles() if self.has_tiles else ()
            tiles += (_tile(_OWN, own),) if tiles and own else ()
            return _picture(board, title, names), tiles

        self.window.work(draw, partial(self._keep, wanted))

    def _keep(self, wanted: object, drawn: tuple[Markup, tuple[Tile, ...]]) -> None:
        if wanted is self._wanted:
            self._drawn = drawn
