"""The start screen, and the small ones that it leads to: solo, rules and settings."""

from dataclasses import replace

from engine.phrases import phrase, reason
from maps import GameMap, MapError
from maps.boxes import box_of
from p2p_ttr.client.colours import TRAIN_COLOURS, TrainColour
from p2p_ttr.client.describe import board_title
from p2p_ttr.client.differences import differences
from p2p_ttr.client.hints import BOT_LEVELS, LEVEL_NOTES
from p2p_ttr.client.house_rules import Terms, board_under
from p2p_ttr.client.language import tr
from p2p_ttr.client.next_game import bot_counts, map_facts
from p2p_ttr.client.rules_text import rules_text
from p2p_ttr.client.seat_menu import LONGEST_NAMES, names_in
from p2p_ttr.client.tips import INVITATION
from p2p_ttr.errors import BadInput, Failure
from p2p_ttr.session import (
    Host,
    JoinPrompt,
    SavedGame,
    Solo,
    prefer_browser,
    prefers_browser,
    remember_name,
    unfinished_games,
    with_friends,
    with_name,
)
from p2p_ttr.ui.learning import is_first_start, lesson_plan
from p2p_ttr.ui.web.menus.join import JoinScreen
from p2p_ttr.ui.web.menus.map_screen import MapScreen
from p2p_ttr.ui.web.menus.menu import MenuScreen
from p2p_ttr.ui.web.menus.saved import SavedScreen, resume
from p2p_ttr.ui.web.menus.terms_screen import TermsScreen
from p2p_ttr.ui.web.requests import PageRequest
from p2p_ttr.ui.web.screen import Window


class StartScreen(MapScreen):
    name, heading, has_tiles = "start", phrase("Start"), False
    invitation = INVITATION

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.latest: SavedGame | None = None
        self.first_start = is_first_start()
        self._look_for_latest()
        try:
            prefers_browser()
        except BadInput as unreadable_settings:
            self.error = reason(unreadable_settings)

    @property
    def title(self) -> str:
        return tr("Ticket to Ride")

    def returned(self, error: Failure | None) -> None:
        super().returned(error)
        self._look_for_latest()

    def take_map(self, read: GameMap | MapError) -> None:
        super().take_map(read)
        if isinstance(read, GameMap):
            title = board_title(read.board)
            self.window.say(phrase("{map} is ready. Host a table, or play solo.", map=title))

    def do_host(self, _: PageRequest) -> None:
        self.sit_down(Host(self.game_map))

    def do_join(self, _: PageRequest) -> None:
        self.window.show(JoinScreen(self.window, self, JoinPrompt()))

    def do_solo(self, _: PageRequest) -> None:
        with_name(self.window.setup, self.window.preferences.name)
        self.window.show(SoloScreen(self.window, self))

    def do_learn(self, _: PageRequest) -> None:
        self.sit_down(lesson_plan())

    def do_resume(self, _: PageRequest) -> None:
        if self.latest:
            resume(self.window, self.latest)

    def do_saved(self, _: PageRequest) -> None:
        self.window.show(SavedScreen(self.window, self))

    def do_rules(self, _: PageRequest) -> None:
        self.window.show(RulesScreen(self.window, self))

    def do_settings(self, _: PageRequest) -> None:
        self.window.show(SettingsScreen(self.window, self))

    def do_quit(self, _: PageRequest) -> None:
        self.window.sessions.quit()

    def _look_for_latest(self) -> None:
        def found(games: list[SavedGame]) -> None:
            self.latest = next(iter(games), None)

        self.window.work(unfinished_games, found)


class SoloScreen(TermsScreen):
    name, heading = "solo", phrase("Play solo")

    def __init__(self, window: Window, back: MenuScreen) -> None:
        super().__init__(window, back)
        self.level, self._bots_wanted = "normal", 1
        self.colour = window.setup.colour or TRAIN_COLOURS[0]
        self.also = ", ".join(window.setup.also)
        self._terms = Terms()

    @property
    def terms(self) -> Terms:
        return self._terms

    def choose_terms(self, terms: Terms) -> None:
        board_under(self.game_map.board, terms)
        self._terms = terms

    def choose_colour(self, colour: TrainColour) -> None:
        self.colour = colour

    def use(self, game_map: GameMap) -> None:
        board_under(game_map.board, self.terms)
        super().use(game_map)

    @property
    def bots(self) -> int:
        counts = bot_counts(self.game_map.board, self._people)
        return min(counts, key=lambda count: abs(count - self._bots_wanted))

    def values(self) -> dict[str, object]:
        board = board_under(printed := self.game_map.board, self.terms)
        return super().values() | {
            "counts": bot_counts(board, self._people),
            "longest_names": LONGEST_NAMES,
            "levels": BOT_LEVELS,
            "level_note": LEVEL_NOTES[self.level],
            "map_facts": map_facts(board),
            "differences": differences(board, box_of(printed), self.terms),
        }

    @property
    def _people(self) -> int:
        return 1 + len(names_in(self.also))

    def do_also(self, request: PageRequest) -> None:
        self.also = request.text()[:LONGEST_NAMES]

    def do_bots(self, request: PageRequest) -> None:
        self._bots_wanted = request.number()

    def do_level(self, request: PageRequest) -> None:
        self.level = request.one_of(BOT_LEVELS)

    def do_begin(self, _: PageRequest) -> None:
        window = self.window
        setup = replace(with_name(window.setup, window.preferences.name), colour=self.colour)
        setup = with_friends(setup, self.also)
        window.sit_down(Solo(self.game_map, self.bots, self.level, terms=self.terms), setup)


class RulesScreen(MapScreen):
    name, heading = "rules", phrase("How to play")

    def values(self) -> dict[str, object]:
        return super().values() | {"rules": rules_text(self.game_map.board)}


class SettingsScreen(MenuScreen):
    name, heading = "settings", phrase("Settings")

    def __init__(self, window: Window, back: MenuScreen) -> None:
        super().__init__(window, back)
        self.opens_in = "browser" if prefers_browser() else "terminal"

    def do_name(self, request: PageRequest) -> None:
        super().do_name(request)
        remember_name(request.text())

    def do_tips(self, request: PageRequest) -> None:
        self.window.preferences.tips.turn(request.one_of(("on", "off")) == "on")

    def do_opens_in(self, request: PageRequest) -> None:
        self.opens_in = request.one_of(("browser", "terminal"))
        prefer_browser(self.opens_in == "browser")
