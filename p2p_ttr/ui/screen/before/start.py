"""The start screen, and what it leads to on this laptop alone: solo and saved games."""

import time
from dataclasses import replace
from functools import partial

from engine.phrases import listing
from maps import DEFAULT_MAP, load_map
from p2p_ttr.bots import LEVELS
from p2p_ttr.errors import Failure
from p2p_ttr.review.replay import Replay, open_replay
from p2p_ttr.session import Host, JoinPrompt, Resume, Setup, Solo
from p2p_ttr.store.games import SavedGame, saved_games
from p2p_ttr.ui.screen.before.join import JoinPage
from p2p_ttr.ui.screen.before.map_choice import MapChoice, map_facts
from p2p_ttr.ui.screen.before.menu import MenuPage
from p2p_ttr.ui.screen.before.player import Player
from p2p_ttr.ui.screen.game.replaying import ReplayPage
from p2p_ttr.ui.screen.kit.form import Button, Choice, Row
from p2p_ttr.ui.screen.kit.lines import Line, Span
from p2p_ttr.ui.screen.kit.page import Page, Shell
from p2p_ttr.ui.screen.sitting import sit_down

_HOST = "Host a table"


class StartPage(MenuPage):
    def __init__(self, shell: Shell, setup: Setup) -> None:
        super().__init__(shell, None, _HOST)
        self._setup, self._player = setup, Player(setup)

    def rows(self) -> list[Row]:
        shell, player = self.shell, self._player

        def join() -> None:
            shell.show(JoinPage(shell, player, JoinPrompt(), self))

        def solo() -> None:
            shell.show(SoloPage(shell, player, self))

        def saved() -> None:
            shell.show(SavedPage(shell, self._setup, self))

        return [
            player.row,
            Button(_HOST, self._host, "friends on this network join you", "h"),
            Button("Join a table", join, "play or watch at a friend's table", "j"),
            Button("Play solo", solo, "against bots", "s"),
            Button("Resume or replay", saved, "your saved games", "r"),
            Button("Quit", shell.leave, "", "q"),
        ]

    def submit(self) -> None:
        self.form.focus = _HOST

    def _host(self) -> None:
        self._player.sit_down(self, Host(load_map(DEFAULT_MAP)))


class SoloPage(MenuPage):
    heading = "Play solo"

    def __init__(self, shell: Shell, player: Player, back: Page) -> None:
        super().__init__(shell, back)
        self._player = player
        refuse = partial(setattr, self, "error")
        self._maps = MapChoice(load_map(DEFAULT_MAP), lambda _: True, refuse)
        self._wanted = 1
        self._level = LEVELS.index("normal")

    def rows(self) -> list[Row]:
        counts = self._counts()
        return [
            *self._maps.rows(),
            Choice("Bots", list(map(str, counts)), counts.index(self._bots()), self._want),
            Choice("Level", LEVELS, self._level, partial(setattr, self, "_level")),
            Button("Start", self.submit),
        ]

    def notes(self, width: int) -> list[Line]:
        board = self._maps.game_map.board
        return [[Span(f"{board.title}: {map_facts(board)}", self.shell.theme.style("dim"))], []]

    def submit(self) -> None:
        if self._maps.settle():
            self._player.sit_down(
                self, Solo(self._maps.game_map, self._bots(), LEVELS[self._level])
            )

    def _counts(self) -> range:
        rules = self._maps.game_map.board.rules
        return range(rules.min_players - 1, rules.max_players)

    def _bots(self) -> int:
        return min(self._counts(), key=lambda count: abs(count - self._wanted))

    def _want(self, place: int) -> None:
        self._wanted = self._counts()[place]


class SavedPage(MenuPage):
    heading = "Saved games"

    def __init__(self, shell: Shell, setup: Setup, back: Page) -> None:
        super().__init__(shell, back)
        self._setup = setup
        self._games: list[SavedGame] = []
        self._busy = "Looking..."
        shell.work(saved_games, self._found)

    def rows(self) -> list[Row]:
        return [
            Button(
                f"{'Replay' if game.finished else 'Resume'} {game.title}",
                partial(self._open, game),
                f"{time.strftime('%d %b %H:%M', time.localtime(game.modified))}  "
                f"{listing(game.names)}",
                name=str(game.record),
            )
            for game in self._games
        ]

    def notes(self, width: int) -> list[Line]:
        none = "" if self._games else "There are none yet. Every game is saved as it is played."
        return [[Span(self._busy or none)]]

    def _found(self, games: list[SavedGame]) -> None:
        self._games = [game for game in games if (game.me or game.finished) and not game.left]
        self._busy = ""

    def _open(self, game: SavedGame) -> None:
        def check() -> Replay | str:
            try:
                return open_replay(str(game.record))
            except Failure as error:
                return str(error)

        if not game.finished:
            setup = replace(self._setup, name=game.me)
            self.shell.show(sit_down(self.shell, Resume(str(game.record)), setup, self.returned))
        elif not self._busy:
            self._busy = "Checking the record..."
            self.shell.work(check, self._checked)

    def _checked(self, replay: Replay | str) -> None:
        self._busy = ""
        if isinstance(replay, str):
            self.error = replay
        elif self.shell.page is self:
            self.shell.show(ReplayPage(self.shell, replay, self))
