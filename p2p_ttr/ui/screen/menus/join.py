"""Choosing a table on the LAN or typing its address, and giving its code."""

from functools import partial

from engine.phrases import phrase, reason, series, term
from p2p_ttr.client.language import tr
from p2p_ttr.errors import BadInput, Failure
from p2p_ttr.session import (
    Address,
    FoundTable,
    Join,
    JoinPrompt,
    NameTaken,
    TooManyGuesses,
    WrongCode,
    find_tables,
    normal_code,
    parse_address,
)
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.form import Button, Choice, Entry, Row
from p2p_ttr.ui.screen.kit.lines import Line, paragraph
from p2p_ttr.ui.screen.kit.page import Page, Shell
from p2p_ttr.ui.screen.menus.menu import MenuPage
from p2p_ttr.ui.screen.menus.name_entry import NameEntry

_SEARCH_SECONDS = 2.0
_MOST_TABLES = 20
_ADDRESS, _CODE = "address", "code"


class JoinPage(MenuPage):
    heading = phrase("Join a table")

    def __init__(self, shell: Shell, me: NameEntry, given: JoinPrompt, back: Page | None) -> None:
        super().__init__(shell, back, _CODE if given.addresses else _ADDRESS)
        self._me = me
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
        wishes = phrase("play"), phrase("watch")
        return [
            *map(self._table_row, self._tables),
            Entry(_ADDRESS, phrase("Address"), self._address, phrase("as on the host's screen")),
            Entry(
                _CODE, phrase("Table code"), self._code, phrase("the words on the host's screen")
            ),
            self._me.row,
            Choice("watch", phrase("I want to"), wishes, self._watch, self._set_watch),
            Button("join", phrase("Join"), self.submit),
        ]

    def _table_row(self, table: FoundTable) -> Row:
        info = table.info
        seats = phrase("{taken} of {count} seats", taken=info.players, count=info.seats)
        about = series([term("map", info.map), seats, *[phrase("under way")] * info.started])
        return Button(info.id, info.host, partial(self._pick, table), about)

    def notes(self, width: int) -> list[Line]:
        if not self._me.setup.discovery:
            text = tr("Type the address and the code that the host's screen shows.")
        elif self._tables:
            text = tr("Tables on this network:")
        elif self._searches:
            text = tr(
                "No table found yet. Still looking; or type the address from the host's screen."
            )
        else:
            text = tr("Looking for tables on this network...")
        return [*paragraph(text, width, self.shell.theme.style("dim")), []]

    def returned(self, error: Failure | None) -> None:
        super().returned(error)
        if isinstance(error, WrongCode | TooManyGuesses):
            self.form.focus = _CODE
        elif isinstance(error, NameTaken):
            self.form.focus = self._me.row.name
        elif error:
            self.form.focus = _ADDRESS
        self._search()

    def submit(self) -> None:
        for name, field, missing in (
            (_ADDRESS, self._address, phrase("Type the address that the host's screen shows.")),
            (_CODE, self._code, phrase("Type the table code that the host's screen shows.")),
        ):
            if not field.text.strip():
                if self.form.focus == name:
                    self.error = missing
                self.form.focus = name
                return
        checking = _ADDRESS
        try:
            address = parse_address(self._address.text)
            checking = _CODE
            normal_code(self._code.text)
        except BadInput as error:
            self.error, self.form.focus = reason(error), checking
            return
        known = self._addresses[:1] == (address,)
        addresses, expect = (self._addresses, self._expect) if known else ((address,), None)
        self._me.sit_down(self, Join(addresses, self._code.text, self._watch, expect))

    def _set_watch(self, place: int) -> None:
        self._watch = bool(place)

    def _pick(self, table: FoundTable) -> None:
        self._addresses, self._expect = table.addresses, table.info.link_key
        self._address.set(str(table.addresses[0]))
        self._watch = self._watch or table.info.started
        self.submit()

    def _search(self) -> None:
        setup = self._me.setup

        def search() -> list[FoundTable] | str:
            try:
                return find_tables(setup.bind, _SEARCH_SECONDS)
            except Failure as error:
                return reason(error)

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
