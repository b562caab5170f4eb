"""The rows of a form that choose a map and its edition."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from engine import Board
from maps import GameMap, MapError, built_in_maps, load_map, parse_map
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.form import Choice, Entry, Row

_FILE = "Map file"
_DEFAULT_EDITION = "standard"


def map_facts(board: Board) -> str:
    rules = board.rules
    features = {
        "tunnels": any(route.tunnel for route in board.routes),
        "ferries": any(route.wilds for route in board.routes),
        "stations": rules.stations,
        "attractions": any(city.attraction for city in board.cities),
        "districts": board.districts,
        "countries": any(city.country for city in board.cities),
    }
    facts = [
        f"{rules.min_players}-{rules.max_players} players",
        f"{rules.pieces} {rules.piece_name}",
    ]
    facts.append(f"{len(board.tickets)} tickets")
    return ", ".join([*facts, *(name for name, present in features.items() if present)])


def map_of(board: Board) -> GameMap:
    """The built-in map that `board` is from; if none, a stand-in that is only ever shown."""
    with suppress(MapError):
        if board.name in built_in_maps():
            game_map = load_map(board.name, board.edition)
            if game_map.board.routes == board.routes:
                return game_map
    return GameMap(board, "", ())


class MapChoice:
    def __init__(
        self, game_map: GameMap, accept: Callable[[GameMap], bool], refuse: Callable[[str], object]
    ) -> None:
        self.game_map, self._accept, self._refuse = game_map, accept, refuse
        self._shelf = [load_map(name) for name in built_in_maps()]
        texts = [each.text for each in self._shelf]
        self._place = texts.index(game_map.text) if game_map.text in texts else len(texts)
        self._path = Field(limit=1000)
        self._loaded = "" if self._place == len(texts) else None

    def rows(self) -> list[Row]:
        titles = [*(each.board.title for each in self._shelf), "a file"]
        rows: list[Row] = [Choice("Map", titles, self._place, self._choose)]
        if self._place == len(self._shelf):
            load = None if self._loaded == self._path.text else self.settle
            rows.append(Entry(_FILE, self._path, "its path, then Enter", load))
            if self._loaded is None:
                return rows
        if editions := self.game_map.editions:
            chosen = ("", *editions).index(self.game_map.board.edition)
            rows.append(Choice("Edition", (_DEFAULT_EDITION, *editions), chosen, self._edition))
        return rows

    def settle(self) -> bool:
        """Loads a file that was typed. False if the form shows a map that is not in use."""
        if self._place < len(self._shelf):
            game_map = self._shelf[self._place]
            return game_map.text == self.game_map.text or self._use(game_map)
        if self._loaded == self._path.text:
            return True
        # A terminal quotes a file that is dropped on it.
        if not (typed := self._path.text.strip().strip("'\"")):
            self._refuse("Type the path of a map file, or choose another map.")
            return False
        try:
            game_map = load_map(str(Path(typed).expanduser().absolute()))
        except (MapError, RuntimeError) as error:  # the second for ~ and an unknown user
            self._refuse(" ".join(str(error).split()))
            return False
        if used := self._use(game_map):
            self._loaded = self._path.text
        return used

    def _choose(self, place: int) -> None:
        self._place, self._loaded = place, None
        if place < len(self._shelf):
            self._use(self._shelf[place])

    def _edition(self, place: int) -> None:
        self._use(parse_map(self.game_map.text, ("", *self.game_map.editions)[place]))

    def _use(self, game_map: GameMap) -> bool:
        if accepted := self._accept(game_map):
            self.game_map = game_map
        return accepted
