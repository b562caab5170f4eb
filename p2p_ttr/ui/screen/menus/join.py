"""Choosing a table on the LAN or typing its address, and giving its code."""

from functools import partial

from engine.phrases import phrase, reason, term
from p2p_ttr.client.language import shown
from p2p_ttr.errors import Failure
from p2p_ttr.session import (
    BadField,
    FoundTable,
    Join,
    JoinPrompt,
    TableList,
    field_at_fault,
    join_plan,
    table_facts,
)
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.form import Button, Choice, Entry, Row
from p2p_ttr.ui.screen.kit.lines import Line, paragraph
from p2p_ttr.ui.screen.kit.page import Page, Shell
from p2p_ttr.ui.screen.menus.menu import MenuPage
from p2p_ttr.ui.screen.menus.name_entry import NameEntry

_ADDRESS, _CODE = "address", "code"


class JoinPage(MenuPage):
    heading = phrase("Join a table")

    def __init__(self, shell: Shell, me: NameEntry, given: JoinPrompt, back: Page | None) -> None:
        super().__init__(shell, back, _CODE if given.addresses else _ADDRESS)
        self._me = me
        self._known = Join(given.addresses, "")  # behind the address that is shown
        self._address = Field(str(given.addresses[0]) if given.addresses else "")
        self._code = Field(given.code)
        self._watch = given.watch
        self._list = TableList(me.setup)
        self._searching = False
        self._search()

    def rows(self) -> list[Row]:
        wishes = term("at a table", "play"), phrase("watch")
        return [
            *map(self._table_row, self._list.tables),
            Entry(_ADDRESS, phrase("Address"), self._address, phrase("as on the host's screen")),
            Entry(
                _CODE, phrase("Table code"), self._code, phrase("the words on the host's screen")
            ),
            self._me.row,
            Choice("watch", phrase("I want to"), wishes, self._watch, self._set_watch),
            Button("join", phrase("Join"), self.submit),
        ]

    def _table_row(self, table: FoundTable) -> Row:
        return Button(
            table.info.id, table.info.host, partial(self._pick, table), table_facts(table)
        )

    def notes(self, width: int) -> list[Line]:
        return [*paragraph(shown(self._list.status), width, self.shell.theme.style("dim")), []]

    def returned(self, error: Failure | None) -> None:
        super().returned(error)
        if error:
            self.form.focus = field_at_fault(error)
        self._search()

    def submit(self) -> None:
        try:
            plan = join_plan(self._address.text, self._code.text, self._watch, self._known)
        except BadField as error:
            field = self._address if error.field == _ADDRESS else self._code
            if field.text.strip() or self.form.focus == error.field:  # else Enter only moves on
                self.error = reason(error)
            self.form.focus = error.field
        else:
            self._me.sit_down(self, plan)

    def _set_watch(self, place: int) -> None:
        self._watch = bool(place)

    def _pick(self, table: FoundTable) -> None:
        self._known = Join(table.addresses, "", expect=table.info.link_key)
        self._address.set(str(table.addresses[0]))
        self._watch = self._watch or table.info.started
        self.submit()

    def _search(self) -> None:
        if self._me.setup.discovery and not self._searching:
            self._searching = True
            self.shell.work(self._list.search, self._found)

    def _found(self, tables: list[FoundTable] | str) -> None:
        self._searching = False
        if isinstance(tables, str):
            self.error = tables
            return
        had_none = not self._list.tables
        self._list.add(tables)
        if (
            had_none
            and self._list.tables
            and self.form.focus == _ADDRESS
            and not self._address.text
        ):
            self.form.focus = self._list.tables[0].info.id
        if self.shell.page is self:
            self.shell.later(0.2, self._search)
