"""How a city's name plate looks."""

from engine.board import Board, City
from maps.layout import Layout, cells, city_labels, district_signs
from p2p_ttr.ui.board.marks import BoardMarks
from p2p_ttr.ui.board.routes import Fragment
from p2p_ttr.ui.theme import Theme

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def district_sign(number: str, theme: Theme) -> str:
    return number if theme.ascii_only else number.translate(_RAISED)


class Plates:
    def __init__(self, board: Board, layout: Layout, theme: Theme) -> None:
        self._theme = theme
        self._cities = {city.name: city for city in board.cities}
        self._districts = district_signs(board)
        labels = city_labels(board, layout.names)
        self._texts = {
            city.name: theme.text(labels[city.name]) + self._signs(city) for city in board.cities
        }
        self._widths = {name: cells(text) for name, text in self._texts.items()}
        self._styles = {city.name: self._style(city) for city in board.cities}

    def draw(self, name: str, width: int, marks: BoardMarks) -> list[Fragment]:
        """Ticket marks fill the spare cells before the name, then after it. A station is last."""
        theme, style = self._theme, self._styles[name]
        tickets = marks.tickets.get(name, "")
        if name in marks.lit_cities:
            style = theme.style("plate_lit")
        elif marks.dim:
            style = theme.style("plate_dim")
        station: list[Fragment] = []
        if (seat := marks.stations.get(name)) is not None:
            station = [(theme.seat_chip(seat), theme.glyph("station") + marks.initial(seat))]
        spare = width - self._widths[name] - 2 * len(station)
        lead = max(1, spare // 2)
        opening = "[" if self._cities[name].country else ""
        mark_style = style if name in marks.lit_cities else theme.style("plate_lit")
        before, after = tickets[:lead], tickets[lead:spare]
        fragments = [
            (style, (opening if not before else "").rjust(lead - len(before))),
            (mark_style, before),
            (style, self._texts[name]),
            (mark_style, after),
            (style, " " * (spare - lead - len(after))),
            *station,
        ]
        return [fragment for fragment in fragments if fragment[1]]

    def _signs(self, city: City) -> str:
        signs = district_sign(self._districts.get(city.district, ""), self._theme)
        signs += self._theme.glyph("attraction") if city.attraction else ""
        return signs + ("]" if city.country else "")

    def _style(self, city: City) -> str:
        if city.district:
            return self._theme.district(list(self._districts).index(city.district))
        return self._theme.style("border" if city.country else "plate")
