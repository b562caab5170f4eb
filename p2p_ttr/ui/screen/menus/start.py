"""The start screen, and what it leads to on this laptop alone: solo and saved games."""

from dataclasses import replace
from functools import partial

from engine import Board
from engine.phrases import phrase, reason, sentences, term
from maps import DEFAULT_MAP, load_map
from maps.boxes import box_of
from p2p_ttr.client.colours import TRAIN_COLOURS
from p2p_ttr.client.differences import differences
from p2p_ttr.client.hints import BOT_LEVELS, LEVEL_NOTES
from p2p_ttr.client.house_rules import Terms, board_under
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.next_game import bot_counts, map_facts
from p2p_ttr.client.refused import Refused
from p2p_ttr.client.seat_menu import LONGEST_NAMES, names_in
from p2p_ttr.client.tips import INVITATION
from p2p_ttr.errors import Failure
from p2p_ttr.review.replay import Replay, open_replay
from p2p_ttr.session import (
    Host,
    JoinPrompt,
    Resume,
    SavedGame,
    Setup,
    Solo,
    can_be_opened,
    players_text,
    prefer_browser,
    prefers_browser,
    saved_games,
)
from p2p_ttr.ui.learning import is_first_start, lesson_plan
from p2p_ttr.ui.screen.game.replay import ReplayPage
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.form import Button, Choice, Entry, Row
from p2p_ttr.ui.screen.kit.lines import Line, Span, wrap
from p2p_ttr.ui.screen.kit.page import Page, Shell
from p2p_ttr.ui.screen.menus import house_rules
from p2p_ttr.ui.screen.menus.join import JoinPage
from p2p_ttr.ui.screen.menus.lobby import LEVEL_NAMES
from p2p_ttr.ui.screen.menus.map_choice import MapChoice
from p2p_ttr.ui.screen.menus.menu import MenuPage
from p2p_ttr.ui.screen.menus.name_entry import NameEntry
from p2p_ttr.ui.times import day_and_time

_HOST = "host"


class StartPage(MenuPage):
    def __init__(self, shell: Shell, setup: Setup) -> None:
        super().__init__(shell, None, _HOST)
        self._setup, self._me = setup, NameEntry(setup)
        self._opens_in_browser = prefers_browser()
        self._first_start = is_first_start()

    def notes(self, width: int) -> list[Line]:
        if not self._first_start:
            return []
        offer = shown(sentences([INVITATION, phrase("Press {key}.", key="l")]))
        lit = self.shell.theme.style("plate_lit")
        return [[Span(f" {line} ", lit, self._learn)] for line in wrap(offer, width - 2)]

    def rows(self) -> list[Row]:
        shell, me = self.shell, self._me

        def join() -> None:
            shell.show(JoinPage(shell, me, JoinPrompt(), self))

        def solo() -> None:
            shell.show(SoloPage(shell, me, self))

        def saved() -> None:
            shell.show(SavedPage(shell, self._setup, self))

        terminal = Button(
            "terminal",
            phrase("Use the terminal"),
            partial(self._prefer, False),
            phrase("it opens here from now on"),
            "t",
        )
        return [
            me.row,
            Button(
                _HOST,
                phrase("Host a table"),
                self._host,
                phrase("friends on this network join you"),
                "h",
            ),
            Button(
                "join",
                phrase("Join a table"),
                join,
                phrase("play or watch at a friend's table"),
                "j",
            ),
            Button("solo", phrase("Play solo"), solo, phrase("against bots"), "s"),
            Button("learn", phrase("Learn to play"), self._learn, phrase("a guided game"), "l"),
            Button("saved", phrase("Resume or replay"), saved, phrase("your saved games"), "r"),
            Button(
                "web",
                phrase("Use the browser"),
                self._use_browser,
                phrase("a drawn board; it opens there from now on"),
                "w",
            ),
            *[terminal] * self._opens_in_browser,
            Button("quit", phrase("Quit"), shell.leave, "", "q"),
        ]

    def submit(self) -> None:
        self.form.focus = _HOST

    def _use_browser(self) -> None:
        self._prefer(True)
        self.shell.ways.open_browser()

    def _prefer(self, browser: bool) -> None:
        prefer_browser(browser)
        self._opens_in_browser, self.form.focus = browser, "web"

    def _learn(self) -> None:
        self._me.sit_down(self, lesson_plan())

    def _host(self) -> None:
        self._me.sit_down(self, Host(load_map(DEFAULT_MAP)))


class SoloPage(MenuPage):
    heading = phrase("Play solo")

    def __init__(self, shell: Shell, me: NameEntry, back: Page) -> None:
        super().__init__(shell, back)
        self._me = me
        self._maps = MapChoice(
            load_map(DEFAULT_MAP), lambda new: self.fits(new.board, self.terms), self.refuse
        )
        self.terms = Terms()
        self._colour = me.setup.colour or TRAIN_COLOURS[0]
        self._also = Field(", ".join(me.setup.also), LONGEST_NAMES)
        self._wanted = 1
        self._level = BOT_LEVELS.index("normal")

    def rows(self) -> list[Row]:
        counts = self._counts()
        return [
            *self._maps.rows(),
            Choice(
                "bots",
                phrase("Bots"),
                list(map(str, counts)),
                counts.index(self._bots()),
                self._want,
            ),
            Choice(
                "level", phrase("Level"), LEVEL_NAMES, self._level, partial(setattr, self, "_level")
            ),
            Entry(
                "also",
                phrase("Friends here"),
                self._also,
                phrase("who share this keyboard: Bo, Cy"),
            ),
            house_rules.colour_row(TRAIN_COLOURS, self._colour, partial(setattr, self, "_colour")),
            house_rules.house_rules_button(self.terms, self._open_house_rules),
            Button("start", phrase("Start"), self.submit),
        ]

    @property
    def printed(self) -> Board:
        return self._maps.game_map.board

    def fits(self, printed: Board, terms: Terms) -> bool:
        try:
            board_under(printed, terms)
        except Refused as refusal:
            self.shell.page.refuse(reason(refusal))
            return False
        return True

    def notes(self, width: int) -> list[Line]:
        board, theme = board_under(self.printed, self.terms), self.shell.theme
        changed = differences(board, box_of(self.printed), self.terms)
        facts = tr("{map}: {facts}", map=term("map", board.title), facts=map_facts(board))
        return [
            [Span(facts, theme.style("dim"))],
            [Span(shown(LEVEL_NOTES[BOT_LEVELS[self._level]]), theme.style("dim"))],
            *self._maps.assumed(width, theme),
            *house_rules.difference_lines(changed, width, theme)[:6],
            [],
        ]

    def submit(self) -> None:
        if self._maps.settle():
            level = BOT_LEVELS[self._level]
            plan = Solo(self._maps.game_map, self._bots(), level, terms=self.terms)
            self._me.sit_down(self, plan, self._colour, self._also.text)

    def _open_house_rules(self) -> None:
        self.shell.show(HouseRulesPage(self.shell, self))

    def _counts(self) -> range:
        return bot_counts(self._maps.game_map.board, 1 + len(names_in(self._also.text)))

    def _bots(self) -> int:
        return min(self._counts(), key=lambda count: abs(count - self._wanted))

    def _want(self, place: int) -> None:
        self._wanted = self._counts()[place]


class HouseRulesPage(MenuPage):
    heading, roomy = house_rules.HOUSE_RULES, False

    def __init__(self, shell: Shell, solo: SoloPage) -> None:
        super().__init__(shell, solo)
        self._solo = solo

    def rows(self) -> list[Row]:
        solo = self._solo
        return house_rules.house_rules_rows(solo.printed, solo.terms, self._choose, self.submit)

    def submit(self) -> None:
        self._solo.form.focus = "start"
        self._solo.returned(None)

    def _choose(self, terms: Terms) -> None:
        if self._solo.fits(self._solo.printed, terms):
            self._solo.terms = terms


class SavedPage(MenuPage):
    heading = phrase("Saved games")

    def __init__(self, shell: Shell, setup: Setup, back: Page) -> None:
        super().__init__(shell, back)
        self._setup = setup
        self._games: list[SavedGame] = []
        self._busy: str = phrase("Looking...")
        shell.work(saved_games, self._found)

    def rows(self) -> list[Row]:
        return list(map(self._row, self._games))

    def _row(self, game: SavedGame) -> Row:
        title = term("map", game.title)
        label = phrase("Resume {map}", map=title)
        if game.finished:
            label = phrase("Replay {map}", map=title)
        about = f"{shown(day_and_time(game.modified))}  {shown(players_text(game))}"
        return Button(str(game.record), label, partial(self._open, game), about)

    def notes(self, width: int) -> list[Line]:
        none = (
            ""
            if self._games
            else phrase("There are none yet. Every game is saved as it is played.")
        )
        return [[Span(shown(self._busy or none))]]

    def _found(self, games: list[SavedGame]) -> None:
        self._games = list(filter(can_be_opened, games))
        self._busy = ""

    def _open(self, game: SavedGame) -> None:
        def check() -> Replay | str:
            try:
                return open_replay(str(game.record))
            except Failure as error:
                return reason(error)

        if not game.finished:
            setup = replace(self._setup, name=game.me)
            self.shell.ways.sit_down(Resume(str(game.record), phones=True), setup, self.returned)
        elif not self._busy:
            self._busy = phrase("Checking the record...")
            self.shell.work(check, self._checked)

    def _checked(self, replay: Replay | str) -> None:
        self._busy = ""
        if isinstance(replay, str):
            self.error = replay
        elif self.shell.page is self:
            self.shell.show(ReplayPage(self.shell, replay, self))
