"""Choosing a table on the LAN or typing its address, and giving its code."""

from engine.phrases import phrase
from p2p_ttr.errors import Failure
from p2p_ttr.session import (
    FoundTable,
    Join,
    JoinPrompt,
    TableList,
    field_at_fault,
    join_plan,
    table_facts,
)
from p2p_ttr.ui.web.menus.menu import MenuScreen
from p2p_ttr.ui.web.requests import PageRequest
from p2p_ttr.ui.web.screen import Parts, Window


class JoinScreen(MenuScreen):
    name, heading = "join", phrase("Join a table")

    def __init__(self, window: Window, back: MenuScreen, given: JoinPrompt) -> None:
        super().__init__(window, back)
        self.address = str(given.addresses[0]) if given.addresses else ""
        self.code, self.watch = given.code, given.watch
        self.found = TableList(window.setup)
        self._known = Join(given.addresses, "")
        self._may_search = window.setup.discovery
        if given.addresses:
            self.point_at("code")

    def values(self) -> dict[str, object]:
        return {"facts": table_facts, "searches": self.window.setup.discovery}

    def parts(self) -> Parts:
        """Each search ends with a new drawing, so they go on for as long as this is looked at."""
        if self._may_search:
            self._may_search = False
            self.window.work(self.found.search, self._searched)
        return super().parts()

    def returned(self, error: Failure | None) -> None:
        super().returned(error)
        if error:
            self.point_at(field_at_fault(error))

    def do_type(self, request: PageRequest) -> None:
        self.address, self.code = request.text("address"), request.text("code")
        self.watch = request.text("wish") == "watch"
        self.window.preferences.name = request.text("name")

    def do_pick(self, request: PageRequest) -> None:
        for table in self.found.tables:
            if table.info.id == request.text():
                self._known = Join(table.addresses, "", expect=table.info.link_key)
                self.address, self.watch = str(table.addresses[0]), table.info.started
                self.point_at("code")

    def do_join(self, request: PageRequest) -> None:
        self.do_type(request)
        self.sit_down(join_plan(self.address, self.code, self.watch, self._known))

    def _searched(self, tables: list[FoundTable] | str) -> None:
        if isinstance(tables, str):
            self.error = tables
        else:
            self.found.add(tables)
            self._may_search = True
