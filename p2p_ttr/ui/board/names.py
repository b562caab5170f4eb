"""Cities' names for the present reader, shortened to the cells that there are."""

import re
from collections.abc import Iterator

from engine.board import Board, City
from maps.names import cells, fold, half_width
from maps.places import printed_name
from p2p_ttr.client.city_names import city_name
from p2p_ttr.ui.theme import Theme

_LETTER = re.compile(".[ﾞﾟ]?")  # a half-width kana keeps its voicing mark
_FEWEST = 3  # cells of a name that are still worth reading


class PlateNames:
    def __init__(self, board: Board, theme: Theme, *, narrow: bool = False) -> None:
        """`narrow` gives katakana their half-width forms, which take half the room."""
        self._theme = theme
        self.whole = {city.name: theme.text(city_name(city.name)) for city in board.cities}
        if narrow:
            self.whole = {city: half_width(name) for city, name in self.whole.items()}
        self._spellings = [
            (_parted(self.whole[city.name])[0], fold(spelling))
            for city in board.cities
            for spelling in (self.whole[city.name], theme.text(city.medium))
        ]

    def within(self, city: City, room: int) -> str:
        """The most telling form of a name that fits."""
        fitting = (form for form in self._forms(city, room) if cells(form) <= room)
        return next(fitting, start_of(self.whole[city.name], room))

    def _forms(self, city: City, room: int) -> Iterator[str]:
        name, medium = self.whole[city.name], self._theme.text(city.medium)
        yield name
        stem, number = _parted(name)
        others = [spelling for whose, spelling in self._spellings if whose != stem]
        # The map's own medium name suits only a reader of the map's own spelling.
        if medium not in ("", city.name) and city_name(city.name) == printed_name(city.name):
            yield medium
            stem = stem if number else medium
        folded = fold(start := start_of(stem, room - len(number)))
        if cells(start) >= _FEWEST and not any(other.startswith(folded) for other in others):
            yield start + number
        if city.short:
            yield self._theme.text(city.short)


def _parted(name: str) -> tuple[str, str]:
    """A name, and the number that alone tells one end of a border from the others."""
    stem = name.rstrip("0123456789") or name
    return stem.rstrip(), name[len(stem) :]


def start_of(name: str, room: int) -> str:
    """As many whole letters as fit."""
    letters = _LETTER.findall(name)
    while letters and cells("".join(letters)) > room:
        letters.pop()
    return "".join(letters).rstrip(" -・･")
