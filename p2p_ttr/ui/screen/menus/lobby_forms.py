"""The host's forms that take the lobby's place for a while: the seats, and the house rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from engine.phrases import phrase
from p2p_ttr.client.lobby_commands import ChooseTerms, moved_to
from p2p_ttr.client.questions import remove_question
from p2p_ttr.ui.screen.kit.form import Button, Choice, Form, Row
from p2p_ttr.ui.screen.kit.lines import Line
from p2p_ttr.ui.screen.kit.widgets import BACK, Key, heading
from p2p_ttr.ui.screen.menus.house_rules import HOUSE_RULES, house_rules_rows
from p2p_ttr.ui.screen.table_page import TablePage

_MOVE = Key("down", phrase("move"), "↑↓")


class LobbyForm(ABC):
    title: str
    keys: tuple[Key, ...]
    roomy: bool

    def __init__(self, page: TablePage, close: Callable[[], object]) -> None:
        self._page, self._close = page, close
        self._form = Form(self._rows, submit=close)

    def lines(self, width: int) -> list[Line]:
        theme = self._page.theme
        rows = self._form.lines(width, theme, roomy=self.roomy)
        return [heading(self.title, width, theme), *rows]

    def key(self, key: str) -> bool:
        if key in ("escape", "q"):
            self._close()
            return True
        return self._form.key(key)

    @abstractmethod
    def _rows(self) -> list[Row]: ...


class HouseRulesForm(LobbyForm):
    title, roomy = HOUSE_RULES, False
    keys = (_MOVE, Key("right", phrase("change"), "←→"), BACK)

    def _rows(self) -> list[Row]:
        page, now = self._page, self._page.snapshot
        assert now.lobby and now.lobby.printed
        return house_rules_rows(
            now.lobby.printed, now.terms, lambda terms: page.send(ChooseTerms(terms)), self._close
        )


class SeatsForm(LobbyForm):
    title, roomy = phrase("Seats, in the order of play"), True
    keys = (_MOVE, Key("right", phrase("change place"), "←→"), Key("x", phrase("remove")), BACK)

    def __init__(self, page: TablePage, close: Callable[[], object]) -> None:
        super().__init__(page, close)
        self._form.focus = "".join(page.snapshot.names[:1])

    def key(self, key: str) -> bool:
        page, row = self._page, self._form.focused
        if key in ("x", "-", "delete") and isinstance(row, Choice):
            page.attempt(lambda: page.ask(remove_question(page.snapshot, row.name)))
            return True
        return super().key(key)

    def _rows(self) -> list[Row]:
        names = self._page.snapshot.names
        places = [str(place + 1) for place in range(len(names))]
        seats = (
            Choice(name, name, places, place, partial(self._move, name))
            for place, name in enumerate(names)
        )
        return [*seats, Button("", phrase("Done"), self._close)]

    def _move(self, name: str, place: int) -> None:
        self._page.send(moved_to(self._page.snapshot, name, place))
