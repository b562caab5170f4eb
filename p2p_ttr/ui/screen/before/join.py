"""Choosing a table on the LAN or typing its address, and giving its code."""

from functools import partial

from p2p_ttr.errors import BadInput, Failure
from p2p_ttr.net import (
    Address,
    FoundTable,
    TooManyGuesses,
    WrongCode,
    normal_code,
    parse_address,
)
from p2p_ttr.session import Join, JoinPrompt, NameTaken, find_tables
from p2p_ttr.ui.screen.before.menu import MenuPage
from p2p_ttr.ui.screen.before.player import Player
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.form import Button, Choice, Entry, Row
from p2p_ttr.ui.screen.kit.lines import Line, paragraph
from p2p_ttr.ui.screen.kit.page import Page, Shell

_SEARCH_SECONDS = 2.0
_MOST_TABLES = 20
_ADDRESS, _CODE = "Address", "Table code"


class JoinPage(MenuPage):
    heading = "Join a table"

    def __init__(self, shell: Shell, player: Player, given: JoinPrompt, back: Page | None) -> None:
        super().__init__(shell, back, _CODE if given.addresses else _ADDRESS)
        self._player = player
        self._addresses: tuple[Address, ...] = given.addresses  # behind the one that is shown
        self._expect: bytes | None = None
        self._address = Field(str(given.addresses[0]) if given.addresses else "")
        self._code = Field(given.code)
        self._watch = given.watch
        self._tables: list[FoundTable] = []
        self._last_found: list[FoundTable] = []
        self._searches = 0
        self._searching = False
        self._search()

    def rows(self) -> list[Row]:
        tables = [
            Button(
                table.info.host,
                partial(self._pick, table),
                f"{table.info.map}, {table.info.players} of {table.info.seats} seats"
                + (", under way" if table.info.started else ""),
                name=table.info.id,
            )
            for table in self._tables
        ]
        return [
            *tables,
            Entry(_ADDRESS, self._address, "as on the host's screen"),
            Entry(_CODE, self._code, "the words on the host's screen"),
            self._player.row,
            Choice("I want to", ("play", "watch"), self._watch, self._set_watch),
            Button("Join", self.submit),
        ]

    def notes(self, width: int) -> list[Line]:
        if not self._player.setup.discovery:
            text = "Type the address and the code that the host's screen shows."
        elif self._tables:
            text = "Tables on this network:"
        elif self._searches:
            text = "No table found yet. Still looking; or type the address from the host's screen."
        else:
            text = "Looking for tables on this network..."
        return [*paragraph(text, width, self.shell.theme.style("dim")), []]

    def returned(self, error: Failure | None) -> None:
        super().returned(error)
        if isinstance(error, WrongCode | TooManyGuesses):
            self.form.focus = _CODE
        elif isinstance(error, NameTaken):
            self.form.focus = self._player.row.label
        elif error:
            self.form.focus = _ADDRESS
        self._search()

    def submit(self) -> None:
        for label, field in ((_ADDRESS, self._address), (_CODE, self._code)):
            if not field.text.strip():
                if self.form.focus == label:
                    self.error = f"Type the {label.lower()} that the host's screen shows."
                self.form.focus = label
                return
        checking = _ADDRESS
        try:
            address = parse_address(self._address.text)
            checking = _CODE
            normal_code(self._code.text)
        except BadInput as error:
            self.error, self.form.focus = str(error), checking
            return
        known = self._addresses[:1] == (address,)
        addresses, expect = (self._addresses, self._expect) if known else ((address,), None)
        self._player.sit_down(self, Join(addresses, self._code.text, self._watch, expect))

    def _set_watch(self, place: int) -> None:
        self._watch = bool(place)

    def _pick(self, table: FoundTable) -> None:
        self._addresses, self._expect = table.addresses, table.info.link_key
        self._address.set(str(table.addresses[0]))
        self._watch = self._watch or table.info.started
        self.submit()

    def _search(self) -> None:
        setup = self._player.setup

        def search() -> list[FoundTable] | str:
            try:
                return find_tables(setup.bind, _SEARCH_SECONDS)
            except Failure as error:
                return str(error)

        if setup.discovery and not self._searching:
            self._searching = True
            self.shell.work(search, self._found)

    def _found(self, tables: list[FoundTable] | str) -> None:
        self._searching = False
        self._searches += 1
        if isinstance(tables, str):
            self.error = tables
            return
        # One search may miss a table, which must not vanish under the pointer.
        tables, self._last_found = (
            list({t.info.id: t for t in [*self._last_found, *tables]}.values()),
            tables,
        )
        tables = sorted(tables, key=lambda table: (table.info.started, table.info.host))
        if tables and not self._tables and self.form.focus == _ADDRESS and not self._address.text:
            self.form.focus = tables[0].info.id
        self._tables = [table for table in tables if table.addresses][:_MOST_TABLES]
        if self.shell.page is self:
            self.shell.later(0.2, self._search)
