"""The questions before a game: how to play, where, and on which map."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from engine.phrases import listing, phrase, sentences, series, term
from maps import GameMap, MapError, built_in_maps, load_map
from p2p_ttr import session
from p2p_ttr.client.hints import BOT_LEVELS
from p2p_ttr.client.language import tr
from p2p_ttr.client.next_game import bot_counts
from p2p_ttr.client.tips import INVITATION
from p2p_ttr.errors import BadInput, Failure
from p2p_ttr.program import own_command
from p2p_ttr.session import Host, Join, JoinPrompt, Plan, Resume, Setup, Solo
from p2p_ttr.text import MAX_NAME, clean
from p2p_ttr.ui.learning import is_first_start, lesson_plan
from p2p_ttr.ui.plain.console import Console
from p2p_ttr.ui.plain.questions import (
    MOST_LISTED,
    NotUnderstood,
    folded,
    not_understood,
    number_in,
    numbered,
)

T = TypeVar("T")

_WAYS = {
    "solo": phrase("play against bots"),
    "host": phrase("open a table for friends"),
    "join": phrase("sit down at a friend's table"),
    "watch": phrase("follow a table"),
    "resume": phrase("go back to a saved game"),
    "browser": phrase("play on a drawn board"),
    "learn": phrase("a guided game"),
}
_TABLES_FOUND = phrase(
    "Type a number, the address that the host's screen shows, or press Enter to look again."
)
_NONE_FOUND = phrase(
    "No table was found. Type the address that the host's screen shows, "
    "or press Enter to look again."
)


class Quit(Exception):
    pass


class Menu:
    def __init__(self, console: Console, setup: Setup) -> None:
        self.setup = setup
        self._console = console
        self._named = False

    def start(self) -> Plan:
        ways = [tr("{word}: {meaning}.", word=word, meaning=what) for word, what in _WAYS.items()]
        while True:
            self._console.say(tr("Ticket to Ride, between laptops."), *numbered(ways))
            if is_first_start():
                self._console.say(sentences([INVITATION, tr("Type: {command}", command="learn")]))
            way = self._ask(tr("Type a number or a word, or quit."), partial(_one_of, list(_WAYS)))
            if way == "browser":
                self._console.open_page()
                continue
            if way == "resume":
                if plan := self._resume():
                    return plan
                continue
            self._ask_name()
            if way == "learn":
                return lesson_plan()
            if way in ("join", "watch"):
                return self.join(JoinPrompt(watch=way == "watch"))
            return Host(self._map()) if way == "host" else self._solo()

    def join(self, given: JoinPrompt) -> Join:
        plan = Join(given.addresses, given.code, given.watch)
        while not plan.addresses:
            plan = self._table(plan)
        if not plan.code:
            code = self._ask(tr("Type the table code; the host's screen shows it."), _code)
            plan = replace(plan, code=code)
        return plan

    def after_refusal(self, plan: Join, error: Failure) -> JoinPrompt | None:
        """What is still worth keeping of a join that failed; None leads to the start menu."""
        if isinstance(error, session.WrongCode):
            return JoinPrompt(plan.addresses, "", plan.watch)
        self._named = False
        return None

    def _ask(self, prompt: str, read: Callable[[str], T]) -> T:
        self._console.say(prompt)
        while (line := self._console.ask()) is not None and folded(line) not in ("quit", "exit"):
            try:
                return read(line)
            except (NotUnderstood, BadInput, MapError) as error:
                self._console.say(not_understood(error))
        if line is not None or self._console.interactive:
            raise Quit
        way = tr("Give the choices as arguments instead: see `{app} --help`.", app=own_command())
        raise BadInput(sentences([tr("Input ended before a game was chosen."), way]))

    def _ask_name(self) -> None:
        if self._named:
            return
        usual = self.setup.name or session.remembered_name()
        prompt = tr("Type your name, or press Enter for {name}.", name=usual)
        name = self._ask(prompt, lambda text: clean(text, MAX_NAME) or usual)
        if name != usual:
            session.remember_name(name)
        self.setup, self._named = replace(self.setup, name=name), True

    def _map(self) -> GameMap:
        names = built_in_maps()
        first, *others = (term("map", load_map(name).board.title) for name in names)

        def read(text: str) -> tuple[str, GameMap]:
            place = number_in(text or "1", len(names))
            source = text if place is None else names[place]
            return source, load_map(source)

        self._console.say(tr("Which map?"), *numbered([first, *others]))
        prompt = tr("Type a number, a name or a file's path, or press Enter for {map}.", map=first)
        source, game_map = self._ask(prompt, read)
        if not (words := series(game_map.editions)):
            return game_map
        prompt = tr("Press Enter for the usual game, or type an edition: {words}.", words=words)
        return self._ask(prompt, partial(load_map, source))

    def _solo(self) -> Solo:
        game_map = self._map()
        counts = bot_counts(game_map.board)
        low, high = counts[0], counts[-1]

        def read_count(text: str) -> int:
            if text and not (text.isdecimal() and low <= int(text) <= high):
                raise NotUnderstood(tr("Type a number from {low} to {high}.", low=low, high=high))
            return int(text or low)

        prompt = tr("How many bots, {low} to {high}? Press Enter for {low}.", low=low, high=high)
        count = self._ask(prompt, read_count)
        prompt = tr("How strong: {words}? Press Enter for normal.", words=series(BOT_LEVELS))
        level = self._ask(prompt, lambda text: _one_of(BOT_LEVELS, text or "normal"))
        return Solo(game_map, count, level)

    def _resume(self) -> Resume | None:
        if not (games := session.unfinished_games()[:MOST_LISTED]):
            self._console.say(tr("There is no unfinished game."))
            return None

        def read(text: str) -> Resume:
            if (place := number_in(text or "1", len(games))) is None:
                raise NotUnderstood(tr("Type a game's number."))
            return Resume(str(games[place].record), phones=True)

        self._console.say(tr("Which game?"), *numbered(map(_game_text, games)))
        return self._ask(tr("Type a number, or press Enter for the latest."), read)

    def _table(self, plan: Join) -> Join:
        """Comes back with no address if the player wants to search again."""
        tables, prompt = [], tr("Type the address that the host's screen shows.")
        if self.setup.discovery:
            self._console.say(tr("Looking for tables."))
            tables = session.find_tables(self.setup.bind)
            self._console.say(*numbered(map(_table_text, tables)))
            prompt = _TABLES_FOUND if tables else _NONE_FOUND

        def read(text: str) -> Join:
            if not text:
                return plan
            if not tables or (place := number_in(text, len(tables))) is None:
                return replace(plan, addresses=(session.parse_address(text),))
            table = tables[place]
            return replace(plan, addresses=table.addresses, expect=table.info.link_key)

        return self._ask(prompt, read)


def _one_of(words: Sequence[str], text: str) -> str:
    """By its number or its beginning. Of two that begin alike, the first is meant."""
    place = number_in(text, len(words))
    found = [word for word in words if text and word.startswith(folded(text))]
    if place is None and not found:
        raise NotUnderstood(tr("Type one of: {words}.", words=series(words)))
    return found[0] if place is None else words[place]


def _code(text: str) -> str:
    session.normal_code(text)
    return text


def _table_text(table: session.FoundTable) -> str:
    info, title = table.info, term("map", table.info.map)
    if info.started:
        return tr("{name}'s table: {map}, under way, open to watchers.", name=info.host, map=title)
    seats = tr("{count} of {most} seats", count=info.players, most=info.seats)
    return tr("{name}'s table: {map}, {seats}.", name=info.host, map=title, seats=seats)


def _game_text(game: session.SavedGame) -> str:
    when = time.strftime(tr("%d %B, %H:%M"), time.localtime(game.modified))
    title, who = term("map", game.title), listing(game.names)
    return tr("{map} as {me}: {names}; {time}.", map=title, me=game.me, names=who, time=when)
