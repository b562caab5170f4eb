"""The lobby: how to get here, who has come, and what will be played."""

from engine import Board
from engine.phrases import phrase, reason
from maps import GameMap, parse_map
from p2p_ttr.client import next_game, seat_menu
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.colours import TrainColour, free_colours
from p2p_ttr.client.commands import AskRematch, Refused, checked
from p2p_ttr.client.hints import BOT_LEVELS
from p2p_ttr.client.house_rules import Terms
from p2p_ttr.client.lobby_commands import (
    AddBot,
    Agree,
    ChooseColour,
    ChooseFirst,
    ChooseMap,
    ChooseTerms,
    RemoveBot,
    RemoveSeat,
    StartGame,
    moved_to,
    seat_called,
)
from p2p_ttr.client.questions import remove_question
from p2p_ttr.client.rules_text import rules_text
from p2p_ttr.client.seats import seat_note
from p2p_ttr.client.tally import tally_text
from p2p_ttr.session import Host, Plan, map_of
from p2p_ttr.ui.times import time_of_day
from p2p_ttr.ui.web.menus.at_table import AtTable
from p2p_ttr.ui.web.menus.terms_screen import TermsScreen
from p2p_ttr.ui.web.requests import PageRequest
from p2p_ttr.ui.web.screen import Window
from p2p_ttr.ui.web.seat_controls import SeatControls


class LobbyScreen(AtTable, TermsScreen, SeatControls):
    name, heading = "lobby", phrase("Lobby")

    def __init__(self, window: Window, plan: Plan) -> None:
        super().__init__(window)
        assert window.snapshot.board and window.snapshot.lobby
        self.has_tiles = window.snapshot.lobby.hosting
        self.shows_rules = False
        self.calls = 0  # the page chimes when this rises
        if isinstance(plan, Host) and not map_of(plan.game_map.board).text:
            window.preferences.own_map = plan.game_map
        self._game_map = self._source_of(window.snapshot.lobby.printed or window.snapshot.board)
        self._painted: int | None = None  # the person at this keyboard whose colour is on offer

    @property
    def game_map(self) -> GameMap:
        return self._game_map

    @property
    def terms(self) -> Terms:
        return self.window.snapshot.terms

    def choose_terms(self, terms: Terms) -> None:
        self.window.send(ChooseTerms(terms))

    def choose_colour(self, colour: TrainColour) -> None:
        self.window.send(ChooseColour(colour, self._painted))

    def use(self, game_map: GameMap) -> None:
        self.window.send(ChooseMap(game_map))
        super().use(game_map)

    def changed(self, changes: Changes) -> None:
        self.calls += changes.calls_me
        lobby = changes.now.lobby
        self.shows_form &= bool(lobby and lobby.hosting)
        if lobby and (board := lobby.printed) and board is not self._game_map.board:
            self._game_map = self._source_of(board)

    def values(self) -> dict[str, object]:
        now = self.window.snapshot
        board = now.board
        assert now.lobby and board
        painted = next((p.seat for p in now.sharers if p.number == self._painted), now.seat)
        chosen = [seat.colour for seat in now.seats]
        notes = [seat_note(it, time_of_day, me=n == now.seat) for n, it in enumerate(now.seats)]
        return super().values() | {
            "notes": notes,
            "seat_menu": seat_menu,
            "map_facts": next_game.map_facts(board),
            "painted": None if now.older_table else painted,
            "free_colours": () if painted is None else free_colours(chosen, painted),
            "tally_text": tally_text(now.tally),
            "unagreed_text": next_game.unagreed_text(now.lobby),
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

    def do_remove(self, request: PageRequest) -> None:
        now = self.window.snapshot
        if seat_called(now, request.text()).bot:
            self.window.send(RemoveSeat(request.text()))
        else:
            self.ask(remove_question(now, request.text()))

    def do_earlier(self, request: PageRequest) -> None:
        """The first seat goes round to the end."""
        now = self.window.snapshot
        place = now.seats.index(seat_called(now, request.text())) - 1
        self.window.send(moved_to(now, request.text(), place % len(now.seats)))

    def do_paint(self, request: PageRequest) -> None:
        self._painted = request.number()

    def do_agree(self, request: PageRequest) -> None:
        self.window.send(Agree(request.number()))

    def do_house_rules(self, request: PageRequest) -> None:
        super().do_house_rules(request)
        self.shows_rules = False

    def do_first(self, request: PageRequest) -> None:
        self.window.send(ChooseFirst(request.text()))

    def do_begin(self, _: PageRequest) -> None:
        self.window.send(StartGame())

    def do_rematch(self, _: PageRequest) -> None:
        self.window.send(AskRematch())

    def do_rules(self, _: PageRequest) -> None:
        self.shows_rules, self.shows_form = not self.shows_rules, False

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
