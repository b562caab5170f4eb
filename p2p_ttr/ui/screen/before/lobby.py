"""The lobby: how to get here, who has come, and what will be played."""

from functools import partial

from engine import Board
from engine.phrases import listing
from maps import GameMap
from p2p_ttr.bots import LEVELS
from p2p_ttr.client.commands import AddBot, AskRematch, ChooseFirst, ChooseMap, RemoveBot, StartGame
from p2p_ttr.client.initials import initials
from p2p_ttr.client.snapshot import LobbyInfo, Snapshot
from p2p_ttr.ui.screen.before.map_choice import MapChoice, map_facts, map_of
from p2p_ttr.ui.screen.before.placard import placard
from p2p_ttr.ui.screen.feed import feed_lines
from p2p_ttr.ui.screen.game.players import presence
from p2p_ttr.ui.screen.game.sheets import rules_sheet
from p2p_ttr.ui.screen.kit import sheet
from p2p_ttr.ui.screen.kit.canvas import Box, Canvas
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.form import Button, Choice, Form, Row
from p2p_ttr.ui.screen.kit.lines import Line, Span, centred, cut, paragraph, side_by_side
from p2p_ttr.ui.screen.kit.page import Shell
from p2p_ttr.ui.screen.kit.widgets import Key, heading
from p2p_ttr.ui.screen.seated import Seat, SeatedPage

_START = "Start the game"
_PANEL_ROWS = 7
_WIDEST = 110


class LobbyPage(SeatedPage):
    def __init__(self, shell: Shell, seat: Seat, game_map: GameMap | None) -> None:
        super().__init__(shell, seat)
        self._maps = MapChoice(game_map or map_of(self._board), self._set_map, self.refuse)
        self._level = LEVELS.index("normal")
        self._form = Form(self._rows, _START, self._begin)
        self._rules: sheet.Sheet | None = None

    @property
    def title(self) -> str:
        return "Lobby - Ticket to Ride"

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

    def changed(self, before: Snapshot) -> None:
        people = [sum(not seat.bot for seat in each.seats) for each in (before, self.snapshot)]
        if before.lobby and self._lobby.hosting and people[1] > people[0]:
            self.shell.bell()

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
        invitation = self.snapshot.invitation
        top = placard(invitation, canvas.width, room, self.theme) if invitation else [[]]
        top[:0] = [[]] * max(0, (room - len(top) - 4) // 3)
        canvas.put(Box(0, 0, canvas.width, len(top)), (centred(t, canvas.width) for t in top))
        box = Box((canvas.width - width) // 2, len(top), width, bottom - len(top))
        rows = box.height - len(panels)
        gap: list[Line] = [[]] if rows > 3 else []
        feed = feed_lines(self.snapshot.news, width, max(0, rows - len(gap)), self.theme)
        canvas.put(box, [*panels, *gap, *feed])

    def key(self, key: str) -> None:
        if self._rules:
            if not self._rules.key(key) and key in ("escape", "enter", "?", "q"):
                self._rules = None
        elif self.dialog:
            self.dialog.key(key)
        elif self._form.key(key) or self.table_key(key):
            return
        elif key == "?":
            tabs = {"Rules": partial(rules_sheet, self._board, self.theme)}
            self._rules = sheet.Sheet(lambda: tabs, "Rules")
        elif key in ("b", "+"):
            self.attempt(partial(self.session.send, AddBot(LEVELS[self._level])))
        elif key in ("x", "-"):
            self.attempt(partial(self.session.send, RemoveBot()))
        elif key == "r" and self.snapshot.rematch:
            self.attempt(partial(self.session.send, AskRematch()))

    def _keys(self) -> list[Key]:
        keys = [Key("/", "chat"), Key("?", "rules"), Key("q", "leave")]
        if self._lobby.hosting:
            bots = [Key("b", "add bot"), Key("x", "remove bot")]
            keys = [Key("enter", "start"), *bots, Key("down", "set", "↑↓←→"), *keys]
        return [Key("r", "rematch"), *keys] if self._owes_rematch() else keys

    def _owes_rematch(self) -> bool:
        now = self.snapshot
        return bool(now.rematch) and now.seat is not None and now.names[now.seat] not in now.rematch

    def _rows(self) -> list[Row]:
        if not self._lobby.hosting:
            return []
        firsts = ("", *self.snapshot.names)
        first = firsts.index(self._lobby.first) if self._lobby.first in firsts else 0

        def set_first(place: int) -> None:
            self.attempt(partial(self.session.send, ChooseFirst(firsts[place])))

        return [
            *self._maps.rows(),
            Choice("New bots", LEVELS, self._level, partial(setattr, self, "_level")),
            Choice("First turn", ("by lot", *firsts[1:]), first, set_first),
            Button(_START, self._begin),
        ]

    def _set_map(self, game_map: GameMap) -> bool:
        return self.attempt(partial(self.session.send, ChooseMap(game_map)))

    def _begin(self) -> None:
        if self._maps.settle():
            self.attempt(partial(self.session.send, StartGame()))

    def _people(self, width: int) -> list[Line]:
        now, theme = self.snapshot, self.theme
        seats = self._lobby.starts_at or self._board.rules.max_players
        lines = [heading(f"Players, {len(now.seats)} of {seats}", width, theme)]
        for place, (seat, initial) in enumerate(zip(now.seats, initials(now.names), strict=True)):
            note = presence(seat, theme, me=place == now.seat, full=True)
            host = ", host" if seat.name == self._lobby.host else ""
            name = cut(seat.name, width - 5 - len(note.text + host))
            lines.append(
                [
                    Span(f" {initial} ", theme.seat_chip(place)),
                    Span(f" {name} ", "bold"),
                    note._replace(text=note.text + host),
                ]
            )
        return lines

    def _game(self, width: int) -> list[Line]:
        board, lobby, theme = self._board, self._lobby, self.theme
        title = f"{board.title}, {board.edition}" if board.edition else board.title
        lines = [
            heading(title, width, theme),
            *paragraph(map_facts(board), width, theme.style("dim")),
        ]
        if rematch := self.snapshot.rematch:
            lines += paragraph(
                f"Rematch asked by {listing(rematch)}.", width, theme.style("accent")
            )
        if lobby.hosting:
            return [*lines, *self._form.lines(width, theme, roomy=False)]
        first = f"{lobby.first} has the first turn." if lobby.first else ""
        when = (
            f"once {lobby.starts_at} are here" if lobby.starts_at else f"when {lobby.host} says so"
        )
        return [*lines, [], *paragraph(f"The game starts {when}. {first}", width)]
