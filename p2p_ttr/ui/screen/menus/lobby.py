"""The lobby: how to get here, who has come, and what will be played."""

from functools import partial

from engine import Board
from engine.phrases import phrase, term
from maps import GameMap
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.colours import TrainColour, free_colours
from p2p_ttr.client.commands import AskRematch
from p2p_ttr.client.describe import board_title
from p2p_ttr.client.hints import BOT_LEVELS
from p2p_ttr.client.initials import initials
from p2p_ttr.client.language import shown, tr, trn
from p2p_ttr.client.lobby_commands import (
    AddBot,
    Agree,
    ChooseColour,
    ChooseFirst,
    ChooseMap,
    RemoveBot,
    StartGame,
)
from p2p_ttr.client.next_game import (
    map_facts,
    owes_rematch,
    rematch_text,
    start_text,
    unagreed_text,
)
from p2p_ttr.client.snapshot import LobbyInfo
from p2p_ttr.client.tally import tally_text
from p2p_ttr.session import map_of
from p2p_ttr.ui.screen.game.players import presence
from p2p_ttr.ui.screen.game.sheets import rules_tab
from p2p_ttr.ui.screen.kit import sheet
from p2p_ttr.ui.screen.kit.canvas import Box, Canvas
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.form import Button, Choice, Form, Row
from p2p_ttr.ui.screen.kit.lines import Line, Span, cells, centred, cut, paragraph, side_by_side
from p2p_ttr.ui.screen.kit.page import Shell
from p2p_ttr.ui.screen.kit.widgets import BROWSER, CHAT, PHONES, Key, heading
from p2p_ttr.ui.screen.log_panel import log_lines
from p2p_ttr.ui.screen.menus.house_rules import colour_row, difference_lines, house_rules_button
from p2p_ttr.ui.screen.menus.invitation import invitation_lines
from p2p_ttr.ui.screen.menus.lobby_forms import HouseRulesForm, LobbyForm, SeatsForm
from p2p_ttr.ui.screen.menus.map_choice import MapChoice
from p2p_ttr.ui.screen.seat_dialogs import SeatsDialog, seat_keys
from p2p_ttr.ui.screen.table_page import PageState, TablePage

LEVEL_NAMES = tuple(term("level", level) for level in BOT_LEVELS)
_START = "start"
_PANEL_ROWS = 7
_INVITATION_ROWS = 6  # with no large type
_NOT_IN_BOX = phrase("Not as in the box")
_WIDEST = 110


class LobbyPage(TablePage):
    def __init__(self, shell: Shell, state: PageState, game_map: GameMap | None) -> None:
        super().__init__(shell, state)
        self._maps = MapChoice(
            game_map or map_of(self._lobby.printed or self._board), self._set_map, self.refuse
        )
        self._level = BOT_LEVELS.index("normal")
        self._form = Form(self._rows, _START, self._begin)
        self._rules: sheet.Sheet | None = None
        self._inner: LobbyForm | None = None

    @property
    def title(self) -> str:
        return tr("{page} - Ticket to Ride", page=phrase("Lobby"))

    @property
    def field(self) -> Field | None:
        return super().field if self.dialog else self._form.field

    @property
    def _board(self) -> Board:
        assert self.snapshot.board is not None
        return self.snapshot.board

    @property
    def _lobby(self) -> LobbyInfo:
        assert self.snapshot.lobby is not None
        return self.snapshot.lobby

    def changed(self, changes: Changes) -> None:
        super().changed(changes)
        if not self._lobby.hosting:  # a rematch can change its host
            self._inner = None

    def draw(self, canvas: Canvas) -> None:
        dialog = self.dialog
        keys = list(sheet.KEYS[::2]) if self._rules else dialog.keys() if dialog else self._keys()
        rows = dialog.rows if isinstance(dialog, SeatsDialog) else 2
        foot = dialog.lines(canvas.width, rows)[:rows] if dialog else []
        foot += self.foot(canvas.width, [], keys, [])
        bottom = canvas.height - len(foot)
        canvas.put(Box(0, bottom, canvas.width, len(foot)), foot)
        if self._rules:
            self._rules.draw(canvas, bottom, self.theme)
            return
        width = min(canvas.width - 2, _WIDEST)
        if self._inner:
            lines = self._inner.lines(width)
            lines += [[], *self._differences(width, bottom - len(lines) - 2)]
            canvas.put(Box((canvas.width - width) // 2, 1, width, bottom - 1), lines)
            return
        left = width * 2 // 5
        blocks = [(self._people(left), left), (self._game(width - left - 2), width - left - 2)]
        panels = side_by_side(blocks, "  ")
        above = _INVITATION_ROWS if self.snapshot.invitation else 1
        panels += self._differences(width, canvas.height - len(panels) - above - 3)
        room = canvas.height - max(_PANEL_ROWS, len(panels)) - 3
        top = invitation_lines(self.snapshot, canvas.width, room, self.theme)
        top[:0] = [[]] * max(0, (room - len(top) - 4) // 3)
        canvas.put(Box(0, 0, canvas.width, len(top)), (centred(t, canvas.width) for t in top))
        box = Box((canvas.width - width) // 2, len(top), width, bottom - len(top))
        rows = box.height - len(panels)
        gap: list[Line] = [[]] if rows > 3 else []
        log = log_lines(self.snapshot.news, width, max(0, rows - len(gap)), self.theme)
        canvas.put(box, [*panels, *gap, *log])

    def key(self, key: str) -> None:
        if self._rules:
            if not self._rules.key(key) and key in ("escape", "enter", "?", "q"):
                self._rules = None
        elif self.dialog:
            self.dialog.key(key)
        elif self._inner:
            if not self._inner.key(key):
                self.table_key(key)
        elif self._form.key(key) or self.table_key(key):
            return
        elif key == "enter":  # with no row to take it
            self._begin()
        elif key == "escape":
            self.table_key("q")
        elif key == "?":
            self._rules = sheet.Sheet(self._tabs, "rules")
        elif key in ("b", "+"):
            self.send(AddBot(BOT_LEVELS[self._level]))
        elif key in ("x", "-"):
            self.send(RemoveBot())
        elif key == "r" and self.snapshot.rematch:
            self.send(AskRematch())

    def _tabs(self) -> sheet.Tabs:
        """What differs stands above the rules, since the lobby may lack room for all of it."""
        rules = rules_tab(self._board, self.theme)

        def lines(width: int) -> list[Line]:
            changed = self._differences(width, 999)
            return [*changed, *[[]] * bool(changed), *rules.lines(width)]

        return {"rules": rules._replace(lines=lines)}

    def _keys(self) -> list[Key]:
        if self._inner:
            return list(self._inner.keys)
        chat = [CHAT] if self.snapshot.has_company else []
        keys = [
            *[PHONES] * self.snapshot.is_owner,
            *seat_keys(self.snapshot),
            *chat,
            Key("?", phrase("rules")),
            BROWSER,
            Key("q", phrase("leave")),
        ]
        if self._lobby.hosting:
            bots = [Key("b", phrase("add bot")), Key("x", phrase("remove bot"))]
            keys = [Key("enter", phrase("start")), *bots, Key("down", phrase("set"), "↑↓←→"), *keys]
        elif self._colour_rows():
            keys.insert(0, Key("right", phrase("colour"), "←→"))
        if self._lobby.to_agree is not None:
            keys.insert(0, Key("enter", phrase("agree")))
        return [Key("r", phrase("rematch")), *keys] if owes_rematch(self.snapshot) else keys

    def _rows(self) -> list[Row]:
        if not self._lobby.hosting:
            return self._colour_rows()
        firsts = ("", *self.snapshot.names)
        first = firsts.index(self._lobby.first) if self._lobby.first in firsts else 0

        def set_first(place: int) -> None:
            self.send(ChooseFirst(firsts[place]))

        return [
            *self._maps.rows(),
            Choice(
                "level",
                phrase("New bots"),
                LEVEL_NAMES,
                self._level,
                partial(setattr, self, "_level"),
            ),
            Choice(
                "first", phrase("First turn"), (phrase("by lot"), *firsts[1:]), first, set_first
            ),
            *self._colour_rows(),
            house_rules_button(self.snapshot.terms, partial(self._open, HouseRulesForm)),
            Button(
                "seats",
                phrase("Seats"),
                partial(self._open, SeatsForm),
                phrase("order, remove"),
                "s",
            ),
            Button(_START, phrase("Start the game"), self._begin),
        ]

    def _colour_rows(self) -> list[Row]:
        """One for each person at this keyboard."""
        now = self.snapshot
        chosen = [seat.colour for seat in now.seats]
        return [
            colour_row(
                free_colours(chosen, person.seat),
                now.colours[person.seat],
                partial(self._set_colour, person.number),
                cut(person.name, 12) if now.sharers else "",
            )
            for person in now.people
            if person.seat is not None and not (person.on_device or now.older_table)
        ]

    def _set_colour(self, person: int, colour: TrainColour) -> None:
        self.send(ChooseColour(colour, person))

    def _open(self, form: type[HouseRulesForm | SeatsForm]) -> None:
        self._inner = form(self, self._close_inner)

    def _close_inner(self) -> None:
        self._inner, self._form.focus = None, _START

    def _set_map(self, game_map: GameMap) -> bool:
        return self.send(ChooseMap(game_map))

    def _begin(self) -> None:
        if not self._lobby.hosting:
            if self._lobby.to_agree is not None:
                self.send(Agree(self._lobby.to_agree))
        elif self._maps.settle():
            self.send(StartGame())

    def _people(self, width: int) -> list[Line]:
        now, theme = self.snapshot, self.theme.seated(self.snapshot.colours)
        seats = self._lobby.starts_at or self._board.rules.max_players
        title = tr("Players, {taken} of {count}", taken=len(now.seats), count=seats)
        lines = [heading(title, width, theme)]
        for place, (seat, initial) in enumerate(zip(now.seats, initials(now.names), strict=True)):
            note = presence(seat, theme, me=place == now.seat, full=True)
            if seat.name == self._lobby.host:
                note = note._replace(text=tr("{note}, host", note=note.text))
            name = cut(seat.name, width - 5 - cells(note.text))
            lines.append(
                [Span(f" {initial} ", theme.seat_chip(place)), Span(f" {name} ", "bold"), note]
            )
        return [*lines, *paragraph(shown(tally_text(now.tally)), width, theme.style("dim"))[:4]]

    def _differences(self, width: int, height: int) -> list[Line]:
        now, theme = self.snapshot, self.theme
        asks = shown(unagreed_text(self._lobby))
        if self._lobby.to_agree is not None:
            asks = tr("Press Enter to agree. The game waits for you.")
        ending = paragraph(asks, width, theme.style("warn")) if asks else []
        if not now.differences:
            return ending
        room, count = max(1, height - 1 - len(ending)), len(now.differences)
        lines = difference_lines(now.differences, width, theme)
        while len(lines) > room and count:
            count -= 1
            left_out = len(now.differences) - count
            more = trn("{count} more: press ?", "{count} more: press ?", left_out)
            lines = difference_lines([*now.differences[:count], more], width, theme)
        return [heading(_NOT_IN_BOX, width, theme), *lines, *ending]

    def _game(self, width: int) -> list[Line]:
        board, lobby, theme = self._board, self._lobby, self.theme
        facts = paragraph(shown(map_facts(board)), width, theme.style("dim"))
        lines = [heading(board_title(board), width, theme), *facts]
        if rematch := rematch_text(self.snapshot):
            lines += paragraph(shown(rematch), width, theme.style("accent"))
        if lobby.hosting:
            return [*lines, *self._form.lines(width, theme, roomy=False)]
        when = paragraph(shown(start_text(lobby)), width)
        return [*lines, *self._form.lines(width, theme, roomy=False), [], *when]
