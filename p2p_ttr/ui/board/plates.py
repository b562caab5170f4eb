"""How a city's name plate looks."""

from engine.board import Board, City
from maps.layout import Layout, city_labels, district_signs
from maps.names import cells
from p2p_ttr.ui.board.marks import BoardMarks
from p2p_ttr.ui.board.routes import Fragment
from p2p_ttr.ui.theme import Theme

_SHORTEST = 4
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def district_sign(number: str, theme: Theme) -> str:
    return number if theme.ascii_only else number.translate(_RAISED)


class Plates:
    def __init__(self, board: Board, layout: Layout, theme: Theme) -> None:
        self._theme = theme
        self._cities = {city.name: city for city in board.cities}
        self._districts = district_signs(board)
        labels = city_labels(board, layout.names)
        self._labels = {name: theme.text(label) for name, label in labels.items()}
        self._suffixes = {city.name: self._signs(city) for city in board.cities}
        self._widths = {name: cells(self._labels[name] + self._suffixes[name]) for name in labels}
        self._styles = {city.name: self._style(city) for city in board.cities}

    def draw(self, name: str, width: int, marks: BoardMarks) -> list[Fragment]:
        """Ticket marks, the name, its signs, and last a station."""
        theme, style = self._theme, self._styles[name]
        tickets = marks.tickets.get(name, "")
        if name in marks.lit_cities:
            style = theme.style("plate_lit")
        elif tickets:
            style = theme.ticket_plate(style)
        elif marks.dim:
            style = theme.style("plate_dim")
        station: list[Fragment] = []
        if (seat := marks.stations.get(name)) is not None:
            station = [(theme.seat_chip(seat), theme.glyph("station") + marks.initial(seat))]
        spare = width - self._widths[name] - 2 * len(station)
        label, border = self._labels[name], self._cities[name].country
        # A long name gives up its last letters so that every ticket's mark shows.
        while len(tickets) > spare and len(label) > _SHORTEST and not border:
            spare += cells(label[-1])
            label = label[:-1]
        before, after = tickets[:spare], self._suffixes[name]
        if border and len(before) < spare:
            before += "["
        elif border:  # a mark has the bracket's place, and one bracket alone looks like a slip
            after = after.removesuffix("]") + " "
        before = before.rjust(max(1, spare // 2))
        text = before + label + after + " " * (spare - len(before))
        return [(style, text), *station]

    def _signs(self, city: City) -> str:
        signs = district_sign(self._districts.get(city.district, ""), self._theme)
        signs += self._theme.glyph("attraction") if city.attraction else ""
        return signs + ("]" if city.country else "")

    def _style(self, city: City) -> str:
        if city.district:
            return self._theme.district(list(self._districts).index(city.district))
        return self._theme.style("border" if city.country else "plate")
