"""The lobby: how to get here, who has come, and what will be played."""

from engine import Board
from engine.phrases import phrase, reason
from maps import GameMap, parse_map
from p2p_ttr.client import next_game
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.commands import (
    AddBot,
    AskRematch,
    ChooseFirst,
    ChooseMap,
    Refused,
    RemoveBot,
    StartGame,
    checked,
)
from p2p_ttr.client.hints import BOT_LEVELS
from p2p_ttr.client.rules_text import rules_text
from p2p_ttr.client.seats import seat_note
from p2p_ttr.session import Host, Plan, map_of
from p2p_ttr.ui.times import time_of_day
from p2p_ttr.ui.web.menus.at_table import AtTable
from p2p_ttr.ui.web.menus.map_screen import MapScreen
from p2p_ttr.ui.web.requests import PageRequest
from p2p_ttr.ui.web.screen import Window


class LobbyScreen(AtTable, MapScreen):
    name, heading = "lobby", phrase("Lobby")

    def __init__(self, window: Window, plan: Plan) -> None:
        super().__init__(window)
        assert window.snapshot.board and window.snapshot.lobby
        self.has_tiles = window.snapshot.lobby.hosting
        self.shows_rules = False
        self.calls = 0  # the page chimes when this rises
        if isinstance(plan, Host) and not map_of(plan.game_map.board).text:
            window.preferences.own_map = plan.game_map
        self._game_map = self._source_of(window.snapshot.board)

    @property
    def game_map(self) -> GameMap:
        return self._game_map

    def use(self, game_map: GameMap) -> None:
        self.window.send(ChooseMap(game_map))
        super().use(game_map)

    def changed(self, changes: Changes) -> None:
        self.calls += changes.calls_me
        if (board := changes.now.board) and board is not self._game_map.board:
            self._game_map = self._source_of(board)

    def values(self) -> dict[str, object]:
        now, board = self.window.snapshot, self.game_map.board
        assert now.lobby
        notes = [seat_note(it, time_of_day, me=n == now.seat) for n, it in enumerate(now.seats)]
        return super().values() | {
            "notes": notes,
            "room": now.lobby.starts_at or board.rules.max_players,
            "levels": BOT_LEVELS,
            "rules": rules_text(board) if self.shows_rules else (),
            "obstacle": self._obstacle(),
            "start_text": next_game.start_text(now.lobby),
            "rematch_text": next_game.rematch_text(now),
            "owes_rematch": next_game.owes_rematch(now),
        }

    def do_bot(self, request: PageRequest) -> None:
        self.window.send(AddBot(request.one_of(BOT_LEVELS)))

    def do_unbot(self, _: PageRequest) -> None:
        self.window.send(RemoveBot())

    def do_first(self, request: PageRequest) -> None:
        self.window.send(ChooseFirst(request.text()))

    def do_begin(self, _: PageRequest) -> None:
        self.window.send(StartGame())

    def do_rematch(self, _: PageRequest) -> None:
        self.window.send(AskRematch())

    def do_rules(self, _: PageRequest) -> None:
        self.shows_rules = not self.shows_rules

    def _obstacle(self) -> str:
        """Why the game can't start yet."""
        try:
            checked(StartGame(), self.window.snapshot)
        except Refused as refusal:
            return reason(refusal)
        return ""

    def _source_of(self, board: Board) -> GameMap:
        """A snapshot has only the board, and another edition needs the file."""
        own = self.window.preferences.own_map
        if own and own.board.name == board.name and board.edition in ("", *own.editions):
            source = own if own.board is board else parse_map(own.text, board.edition)
            if source.board.routes == board.routes:
                return GameMap(board, own.text, own.editions)
        source = map_of(board)
        return GameMap(board, source.text, source.editions)
