"""My name, as typed on the pages before a game."""

from dataclasses import replace

from engine.phrases import phrase, reason
from p2p_ttr.client.colours import TrainColour
from p2p_ttr.session import BadField, Plan, Setup, remembered_name, with_friends, with_name
from p2p_ttr.text import MAX_NAME
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.form import Entry
from p2p_ttr.ui.screen.menus.menu import MenuPage


class NameEntry:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.row = Entry(
            "name", phrase("Your name"), Field(setup.name or remembered_name(), MAX_NAME)
        )

    def sit_down(
        self, page: MenuPage, plan: Plan, colour: TrainColour | None = None, also: str | None = None
    ) -> None:
        """Leaves `page` for a table, and returns to it if that fails."""
        try:
            setup = with_name(self.setup, self.row.field.text)
            setup = setup if also is None else with_friends(setup, also)
        except BadField as error:
            page.error, page.form.focus = reason(error), error.field
        else:
            page.shell.ways.sit_down(
                plan, replace(setup, colour=colour or setup.colour), page.returned
            )
