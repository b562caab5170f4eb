"""How a city's name plate looks."""

from engine.board import Board, City
from maps.layout import district_signs
from maps.names import cells
from p2p_ttr.ui.board.marks import BoardMarks
from p2p_ttr.ui.board.names import PlateNames
from p2p_ttr.ui.board.routes import Fragment
from p2p_ttr.ui.theme import Theme

_SHORTEST = 4  # cells of a name that a second ticket's mark leaves alone
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def district_sign(number: str, theme: Theme) -> str:
    return number if theme.ascii_only else number.translate(_RAISED)


class Plates:
    def __init__(self, board: Board, theme: Theme, names: PlateNames) -> None:
        self._theme = theme
        self._cities = {city.name: city for city in board.cities}
        self._districts = district_signs(board)
        self._names, self.names = names, names.whole
        self._suffixes = {city.name: self._signs(city) for city in board.cities}
        self._styles = {city.name: self._style(city) for city in board.cities}
        self._texts: dict[tuple[str, int, str], str] = {}

    def wanted_widths(self) -> dict[str, int]:
        """For the whole name and its signs, after a cell for a ticket's mark."""
        return {name: 1 + cells(said + self._suffixes[name]) for name, said in self.names.items()}

    def draw(self, name: str, width: int, marks: BoardMarks) -> list[tuple[Fragment, int]]:
        """Ticket marks, the name, its signs, and last a station; each with its width."""
        theme, style = self._theme, self._styles[name]
        tickets = marks.tickets.get(name, "")
        if name in marks.lit_cities:
            style = theme.style("plate_lit")
        elif name in marks.regretted_cities:
            style = theme.style("plate_bad")
        elif tickets:
            style = theme.ticket_plate(style)
        elif marks.dim:
            style = theme.style("plate_dim")
        station: list[tuple[Fragment, int]] = []
        if (seat := marks.stations.get(name)) is not None:
            station = [((theme.seat_chip(seat), theme.glyph("station") + marks.initial(seat)), 2)]
            width -= 2
        if (key := (name, width, tickets)) not in self._texts:
            self._texts[key] = self._text(*key)
        return [((style, self._texts[key]), width), *station]

    def label(self, name: str, width: int, marks: int = 0) -> str:
        """As much of a name as a plate holds beside its signs and some tickets' marks."""
        city = self._cities[name]
        room = width - cells(self._suffixes[name]) - max(marks, bool(city.country))
        return self._names.within(city, room)

    def _text(self, name: str, width: int, tickets: str) -> str:
        after, border = self._suffixes[name], self._cities[name].country
        # A long name gives up its last letters so that every ticket's mark shows.
        most = width - cells(after) - min(_SHORTEST, cells(self.names[name]))
        before = tickets[: max(1, most)]
        label = self.label(name, width, len(before))
        spare = width - cells(label + after)
        if border and len(before) < spare:
            before += "["
        elif border:  # a mark has the bracket's place, and one bracket alone looks like a slip
            after = after.removesuffix("]") + " "
        before = before.rjust((spare + 1) // 2 if spare < 3 else spare // 2)
        return before + label + after + " " * (spare - len(before))

    def _signs(self, city: City) -> str:
        signs = district_sign(self._districts.get(city.district, ""), self._theme)
        signs += self._theme.glyph("attraction") if city.attraction else ""
        return signs + ("]" if city.country else "")

    def _style(self, city: City) -> str:
        if city.district:
            return self._theme.district(list(self._districts).index(city.district))
        return self._theme.style("border" if city.country else "plate")
