"""The rows of a form that choose a map and its edition."""

from collections.abc import Callable
from pathlib import Path

from engine.phrases import phrase, term
from maps import GameMap, MapError, built_in_maps, load_map, parse_map
from p2p_ttr.client.language import shown
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.form import Choice, Entry, Row


class MapChoice:
    def __init__(
        self, game_map: GameMap, accept: Callable[[GameMap], bool], refuse: Callable[[str], object]
    ) -> None:
        self.game_map, self._accept, self._refuse = game_map, accept, refuse
        self._built_in = [load_map(name) for name in built_in_maps()]
        texts = [each.text for each in self._built_in]
        self._place = texts.index(game_map.text) if game_map.text in texts else len(texts)
        self._path = Field(limit=1000)
        self._loaded = "" if self._place == len(texts) else None

    def rows(self) -> list[Row]:
        titles = [*(term("map", each.board.title) for each in self._built_in), phrase("a file")]
        rows: list[Row] = [Choice("map", phrase("Map"), titles, self._place, self._choose)]
        if self._place == len(self._built_in):
            load = None if self._loaded == self._path.text else self.settle
            rows.append(
                Entry("file", phrase("Map file"), self._path, phrase("its path, then Enter"), load)
            )
            if self._loaded is None:
                return rows
        if editions := self.game_map.editions:
            chosen = ("", *editions).index(self.game_map.board.edition)
            names = (phrase("standard"), *(term("map", name) for name in editions))
            rows.append(Choice("edition", phrase("Edition"), names, chosen, self._edition))
        return rows

    def settle(self) -> bool:
        """Loads a file that was typed. False if the form shows a map that is not in use."""
        if self._place < len(self._built_in):
            game_map = self._built_in[self._place]
            return game_map.text == self.game_map.text or self._use(game_map)
        if self._loaded == self._path.text:
            return True
        # A terminal quotes a file that is dropped on it.
        if not (typed := self._path.text.strip().strip("'\"")):
            self._refuse(phrase("Type the path of a map file, or choose another map."))
            return False
        try:
            game_map = load_map(str(Path(typed).expanduser().absolute()))
        except (MapError, RuntimeError) as error:  # the second for ~ and an unknown user
            self._refuse(" ".join(shown(error).split()))
            return False
        if used := self._use(game_map):
            self._loaded = self._path.text
        return used

    def _choose(self, place: int) -> None:
        self._place, self._loaded = place, None
        if place < len(self._built_in):
            self._use(self._built_in[place])

    def _edition(self, place: int) -> None:
        self._use(parse_map(self.game_map.text, ("", *self.game_map.editions)[place]))

    def _use(self, game_map: GameMap) -> bool:
        if accepted := self._accept(game_map):
            self.game_map = game_map
        return accepted
