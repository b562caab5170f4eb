"""A screen on which a colour and house rules are chosen, beside the map."""

from abc import abstractmethod

from p2p_ttr.client.colours import TRAIN_COLOURS, TrainColour, train_colour
from p2p_ttr.client.house_rules import Terms, changes_text, settings
from p2p_ttr.ui.web.menus.map_screen import MapScreen
from p2p_ttr.ui.web.requests import BadRequest, PageRequest


class TermsScreen(MapScreen):
    shows_form = False

    @property
    @abstractmethod
    def terms(self) -> Terms: ...

    @abstractmethod
    def choose_terms(self, terms: Terms) -> None:
        """Raises Refused."""

    @abstractmethod
    def choose_colour(self, colour: TrainColour) -> None: ...

    def values(self) -> dict[str, object]:
        return super().values() | {
            "settings": settings(self.game_map.board, self.terms) if self.shows_form else (),
            "changes": changes_text(self.terms),
            "train_colours": TRAIN_COLOURS,
        }

    def do_colour(self, request: PageRequest) -> None:
        self.choose_colour(train_colour(request.one_of(TRAIN_COLOURS)))

    def do_house_rules(self, _: PageRequest) -> None:
        self.shows_form = not self.shows_form
        self.point_at("house-form" if self.shows_form else "house-rules")

    def do_setting(self, request: PageRequest) -> None:
        for row in settings(self.game_map.board, self.terms):
            for place, terms in enumerate(row.terms):
                if request.text() == f"{row.key} {place}":
                    self.choose_terms(terms)
                    return
        raise BadRequest

    def do_box_rules(self, _: PageRequest) -> None:
        self.choose_terms(Terms())
