"""The rows of a form that choose a map and its edition."""

import os
import shlex
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from engine.phrases import phrase, sentences, term
from maps import GameMap, MapError, built_in_maps, load_map, parse_map
from maps.loading import load_files
from p2p_ttr.client.language import shown, tr
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.form import Choice, Entry, Row
from p2p_ttr.ui.screen.kit.lines import Line, Span, paragraph
from p2p_ttr.ui.theme import Theme

_ASSUMED_ROWS = 8


def _paths_in(typed: str) -> list[str]:
    """A terminal quotes or escapes the files that are dropped on it, and there may be several."""
    with suppress(ValueError):
        paths = [word.strip('"') for word in shlex.split(typed, posix=os.name != "nt")]
        if paths and all(map(os.path.exists, paths)):
            return paths
    return [path] if (path := typed.strip().strip("'\"")) else []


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

    def assumed(self, width: int, theme: Theme) -> list[Line]:
        """What was assumed about the file, as far as it fits. The game's log has all of it."""
        said = shown(sentences(self.game_map.assumed))
        lines = paragraph(said, width) if said else []
        if lines[_ASSUMED_ROWS:]:
            rest = Span(tr("The rest is in the game's log."), theme.style("dim"))
            lines[_ASSUMED_ROWS - 1 :] = [[rest]]
        return lines

    def settle(self) -> bool:
        """Loads a file that was typed. False if the form shows a map that is not in use."""
        if self._place < len(self._built_in):
            game_map = self._built_in[self._place]
            return game_map.text == self.game_map.text or self._use(game_map)
        if self._loaded == self._path.text:
            return True
        if not (typed := _paths_in(self._path.text)):
            self._refuse(phrase("Type the path of a map file, or choose another map."))
            return False
        try:
            game_map = load_files([str(Path(path).expanduser().absolute()) for path in typed])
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
