"""Saved games: going back to one, or replaying it."""

from dataclasses import replace
from functools import partial

from engine.phrases import phrase, reason
from p2p_ttr.errors import Failure
from p2p_ttr.review.replay import Replay, open_replay
from p2p_ttr.session import (
    Resume,
    SavedGame,
    can_be_opened,
    players_text,
    saved_games,
    unreadable_games,
)
from p2p_ttr.ui.web.game import ReplayScreen
from p2p_ttr.ui.web.menus.menu import MenuScreen
from p2p_ttr.ui.web.requests import PageRequest
from p2p_ttr.ui.web.screen import Window


def resume(window: Window, game: SavedGame) -> None:
    window.sit_down(Resume(str(game.record), phones=True), replace(window.setup, name=game.me))


class SavedScreen(MenuScreen):
    name, heading = "saved", phrase("Saved games")

    def __init__(self, window: Window, back: MenuScreen) -> None:
        super().__init__(window, back)
        self.games: list[SavedGame] | None = None  # until they have been read
        self.unreadable: list[str] = []
        self.checking: SavedGame | None = None
        window.work(lambda: (saved_games(), unreadable_games()), self._found)

    def values(self) -> dict[str, object]:
        return {"players_text": players_text, "reopenable": self._reopenable}

    @property
    def _reopenable(self) -> SavedGame | None:
        """The latest game, if it is over and another laptop may have missed its last step."""
        game = self.games[0] if self.games else None
        return game if game and game.finished and game.me and len(game.links) > 1 else None

    def do_reopen(self, _: PageRequest) -> None:
        if game := self._reopenable:
            resume(self.window, game)

    def do_open(self, request: PageRequest) -> None:
        games = self.games or []
        game = games[request.number(below=len(games))]
        if not game.finished:
            resume(self.window, game)
        elif not self.checking:
            self.checking = game
            self.window.work(partial(_checked, game), self._replay)

    def do_back(self, request: PageRequest) -> None:
        self.checking = None
        super().do_back(request)

    def _found(self, found: tuple[list[SavedGame], list[str]]) -> None:
        self.games, self.unreadable = list(filter(can_be_opened, found[0])), found[1]

    def _replay(self, replay: Replay | str) -> None:
        wanted, self.checking = self.checking, None
        if isinstance(replay, str):
            self.error = replay
        elif wanted:
            self.window.show(ReplayScreen(self.window, replay, self))


def _checked(game: SavedGame) -> Replay | str:
    try:
        return open_replay(str(game.record))
    except Failure as error:
        return reason(error)
