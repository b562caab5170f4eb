"""My name, as typed on the pages before a game."""

from dataclasses import replace

from engine.phrases import phrase
from p2p_ttr.session import Plan, Setup, remember_name, remembered_name
from p2p_ttr.text import MAX_NAME, clean
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.form import Entry
from p2p_ttr.ui.screen.menus.menu import MenuPage


class NameEntry:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.row = Entry(
            "name", phrase("Your name"), Field(setup.name or remembered_name(), MAX_NAME)
        )

    def sit_down(self, page: MenuPage, plan: Plan) -> None:
        """Leaves `page` for a table, and returns to it if that fails."""
        if not (name := clean(self.row.field.text, MAX_NAME)):
            page.error = phrase("Type your name first.")
            page.form.focus = self.row.name
            return
        remember_name(name)
        page.shell.ways.sit_down(plan, replace(self.setup, name=name), page.returned)
