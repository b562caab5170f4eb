"""The lobby: how to get here, who has come, and what will be played."""

from functools import partial

from engine import Board
from engine.phrases import phrase, term
from maps import GameMap
from p2p_ttr.client.commands import AddBot, AskRematch, ChooseFirst, ChooseMap, RemoveBot, StartGame
from p2p_ttr.client.describe import board_title
from p2p_ttr.client.hints import BOT_LEVELS
from p2p_ttr.client.initials import initials
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.next_game import map_facts, owes_rematch, rematch_text, start_text
from p2p_ttr.client.snapshot import LobbyInfo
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
from p2p_ttr.ui.screen.menus.invitation import invitation_lines
from p2p_ttr.ui.screen.menus.map_choice import MapChoice
from p2p_ttr.ui.screen.table_page import PageState, TablePage

LEVEL_NAMES = tuple(term("level", level) for level in BOT_LEVELS)
_START = "start"
_PANEL_ROWS = 7
_WIDEST = 110


class LobbyPage(TablePage):
    def __init__(self, shell: Shell, state: PageState, game_map: GameMap | None) -> None:
        super().__init__(shell, state)
        self._maps = MapChoice(game_map or map_of(self._board), self._set_map, self.refuse)
        self._level = BOT_LEVELS.index("normal")
        self._form = Form(self._rows, _START, self._begin)
        self._rules: sheet.Sheet | None = None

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

    def draw(self, canvas: Canvas) -> None:
        dialog = self.dialog
        keys = list(sheet.KEYS[::2]) if self._rules else dialog.keys() if dialog else self._keys()
        foot = dialog.lines(canvas.width, 3)[:2] if dialog else []
        foot += self.foot(canvas.width, [], keys, [])
        bottom = canvas.height - len(foot)
        canvas.put(Box(0, bottom, canvas.width, len(foot)), foot)
        if self._rules:
            self._rules.draw(canvas, bottom, self.theme)
            return
        width = min(canvas.width - 2, _WIDEST)
        left = width * 2 // 5
        blocks = [(self._people(left), left), (self._game(width - left - 2), width - left - 2)]
        panels = side_by_side(blocks, "  ")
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
        elif self._form.key(key) or self.table_key(key):
            return
        elif key == "escape":
            self.table_key("q")
        elif key == "?":
            tabs = {"rules": rules_tab(self._board, self.theme)}
            self._rules = sheet.Sheet(lambda: tabs, "rules")
        elif key in ("b", "+"):
            self.send(AddBot(BOT_LEVELS[self._level]))
        elif key in ("x", "-"):
            self.send(RemoveBot())
        elif key == "r" and self.snapshot.rematch:
            self.send(AskRematch())

    def _keys(self) -> list[Key]:
        chat = [CHAT] if self.snapshot.has_company else []
        keys = [
            *[PHONES] * self.snapshot.is_owner,
            *chat,
            Key("?", phrase("rules")),
            BROWSER,
            Key("q", phrase("leave")),
        ]
        if self._lobby.hosting:
            bots = [Key("b", phrase("add bot")), Key("x", phrase("remove bot"))]
            keys = [Key("enter", phrase("start")), *bots, Key("down", phrase("set"), "↑↓←→"), *keys]
        return [Key("r", phrase("rematch")), *keys] if owes_rematch(self.snapshot) else keys

    def _rows(self) -> list[Row]:
        if not self._lobby.hosting:
            return []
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
            Button(_START, phrase("Start the game"), self._begin),
        ]

    def _set_map(self, game_map: GameMap) -> bool:
        return self.send(ChooseMap(game_map))

    def _begin(self) -> None:
        if self._maps.settle():
            self.send(StartGame())

    def _people(self, width: int) -> list[Line]:
        now, theme = self.snapshot, self.theme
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
        return lines

    def _game(self, width: int) -> list[Line]:
        board, lobby, theme = self._board, self._lobby, self.theme
        facts = paragraph(shown(map_facts(board)), width, theme.style("dim"))
        lines = [heading(board_title(board), width, theme), *facts]
        if rematch := rematch_text(self.snapshot):
            lines += paragraph(shown(rematch), width, theme.style("accent"))
        if lobby.hosting:
            return [*lines, *self._form.lines(width, theme, roomy=False)]
        return [*lines, [], *paragraph(shown(start_text(lobby)), width)]
