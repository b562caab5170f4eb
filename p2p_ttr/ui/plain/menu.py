"""The questions before a game: how to play, where, and on which map."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from engine.phrases import listing
from maps import GameMap, MapError, built_in_maps, load_map
from p2p_ttr.advice import own_command
from p2p_ttr.bots import LEVELS
from p2p_ttr.errors import BadInput, Failure
from p2p_ttr.net import FoundTable, WrongCode, normal_code, parse_address
from p2p_ttr.session import Host, Join, JoinPrompt, Plan, Resume, Setup, Solo, find_tables
from p2p_ttr.store.games import saved_games
from p2p_ttr.store.settings import remember_name, remembered_name
from p2p_ttr.text import MAX_NAME, clean
from p2p_ttr.ui.plain.console import Console
from p2p_ttr.ui.plain.questions import MOST_LISTED, NotUnderstood, folded, number_in, numbered

T = TypeVar("T")

_SEARCH_SECONDS = 2.0
_WAYS = {
    "solo": "play against bots",
    "host": "open a table for friends",
    "join": "sit down at a friend's table",
    "watch": "follow a table",
    "resume": "go back to a saved game",
}


class Quit(Exception):
    pass


class Menu:
    def __init__(self, console: Console, setup: Setup) -> None:
        self.setup = setup
        self._console = console
        self._named = False

    def start(self) -> Plan:
        while True:
            lines = numbered([f"{word}: {meaning}." for word, meaning in _WAYS.items()])
            way = self._ask(
                ["Ticket to Ride, between laptops.", *lines, "Type a number or a word, or quit."],
                lambda text: _one_of(list(_WAYS), text),
            )
            if way == "resume":
                if plan := self._resume():
                    return plan
                continue
            self._ask_name()
            if way in ("join", "watch"):
                return self.join(JoinPrompt(watch=way == "watch"))
            return Host(self._map()) if way == "host" else self._solo()

    def join(self, given: JoinPrompt) -> Join:
        plan = Join(given.addresses, given.code, given.watch)
        while not plan.addresses:
            plan = self._table(plan)
        if not plan.code:
            code = self._ask(["Type the table code; the host's screen shows it."], _code)
            plan = replace(plan, code=code)
        return plan

    def after_refusal(self, plan: Join, error: Failure) -> JoinPrompt | None:
        """What is still worth keeping of a join that failed; None leads to the start menu."""
        if isinstance(error, WrongCode):
            return JoinPrompt(plan.addresses, "", plan.watch)
        self._named = False
        return None

    def _ask(self, prompt: Sequence[str], read: Callable[[str], T]) -> T:
        self._console.say(*prompt)
        while True:
            line = self._console.ask()
            if line is None and not self._console.interactive:
                raise BadInput(
                    "Input ended before a game was chosen. "
                    f"Give the choices as arguments instead: see `{own_command()} --help`."
                )
            if line is None or folded(line) in ("quit", "exit"):
                raise Quit
            try:
                return read(line)
            except (NotUnderstood, BadInput, MapError) as error:
                self._console.say(f"Not understood. {error}")

    def _ask_name(self) -> None:
        if self._named:
            return
        usual = self.setup.name or remembered_name()
        name = self._ask(
            [f"Type your name, or press Enter for {usual}."],
            lambda text: clean(text, MAX_NAME) or usual,
        )
        if name != usual:
            remember_name(name)
        self.setup, self._named = replace(self.setup, name=name), True

    def _map(self) -> GameMap:
        names = built_in_maps()
        titles = [load_map(name).board.title for name in names]

        def read(text: str) -> tuple[str, GameMap]:
            place = number_in(text or "1", len(names))
            source = text if place is None else names[place]
            return source, load_map(source)

        advice = f"Type a number, a name or a file's path, or press Enter for {titles[0]}."
        source, game_map = self._ask(["Which map?", *numbered(titles), advice], read)
        if not game_map.editions:
            return game_map
        editions = ", ".join(game_map.editions)
        return self._ask(
            [f"Press Enter for the usual game, or type an edition: {editions}."],
            lambda text: load_map(source, text),
        )

    def _solo(self) -> Solo:
        game_map = self._map()
        rules = game_map.board.rules
        fewest, most = max(1, rules.min_players - 1), rules.max_players - 1

        def read_count(text: str) -> int:
            if text and not (text.isdecimal() and fewest <= int(text) <= most):
                raise NotUnderstood(f"Type a number from {fewest} to {most}.")
            return int(text or fewest)

        count = self._ask(
            [f"How many bots, {fewest} to {most}? Press Enter for {fewest}."], read_count
        )
        level = self._ask(
            [f"How strong: {', '.join(LEVELS)}? Press Enter for normal."],
            lambda text: _one_of(LEVELS, text or "normal"),
        )
        return Solo(game_map, count, level)

    def _resume(self) -> Resume | None:
        games = [game for game in saved_games() if game.me and not game.finished][:MOST_LISTED]
        if not games:
            self._console.say("There is no unfinished game.")
            return None
        labels = [
            f"{game.title} as {game.me}: {listing(game.names)}; "
            f"{time.strftime('%d %B, %H:%M', time.localtime(game.modified))}."
            for game in games
        ]
        records = [str(game.record) for game in games]

        def read(text: str) -> Resume:
            place = number_in(text or "1", len(games))
            if place is None:
                raise NotUnderstood("Type a game's number.")
            return Resume(records[place])

        advice = "Type a number, or press Enter for the latest."
        return self._ask(["Which game?", *numbered(labels), advice], read)

    def _table(self, plan: Join) -> Join:
        """Comes back with no address if the player wants to search again."""
        tables = []
        prompt = ["Type the address that the host's screen shows."]
        if self.setup.discovery:
            self._console.say("Looking for tables.")
            tables = find_tables(self.setup.bind, _SEARCH_SECONDS)
            again = "the address that the host's screen shows, or press Enter to look again."
            prompt = [f"No table was found. Type {again}"]
            if tables:
                prompt = [*numbered(list(map(_table_text, tables))), f"Type a number, {again}"]

        def read(text: str) -> Join:
            if not text:
                return plan
            place = number_in(text, len(tables)) if tables else None
            if place is None:
                return replace(plan, addresses=(parse_address(text),))
            return replace(
                plan, addresses=tables[place].addresses, expect=tables[place].info.link_key
            )

        return self._ask(prompt, read)


def _one_of(words: Sequence[str], text: str) -> str:
    place = number_in(text, len(words))
    found = [word for word in words if text and word.startswith(folded(text))]
    if place is None and len(found) != 1:
        raise NotUnderstood(f"Type one of: {', '.join(words)}.")
    return found[0] if place is None else words[place]


def _code(text: str) -> str:
    normal_code(text)
    return text


def _table_text(table: FoundTable) -> str:
    info = table.info
    seats = (
        "under way, open to watchers" if info.started else f"{info.players} of {info.seats} seats"
    )
    return f"{info.host}'s table: {info.map}, {seats}."
