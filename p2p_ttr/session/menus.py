"""What every front end's menus decide alike, before there is a session."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from engine import Board
from engine.phrases import listing, phrase, reason, series, term
from maps import GameMap, MapError, built_in_maps, load_map
from p2p_ttr import net
from p2p_ttr.client.people import typed_name
from p2p_ttr.client.refused import Refused
from p2p_ttr.client.seat_menu import names_in
from p2p_ttr.errors import BadInput, Failure
from p2p_ttr.lobby.refusals import NameTaken
from p2p_ttr.net import Address, FoundTable
from p2p_ttr.session.plans import Join, Setup
from p2p_ttr.store.games import SavedGame, saved_games
from p2p_ttr.store.settings import remember, remember_name, setting
from p2p_ttr.text import MAX_NAME, clean

FormField = Literal["address", "code", "name", "also"]

_MOST_TABLES = 20


@dataclass(frozen=True, slots=True)
class JoinPrompt:
    """What the command line gave. A front end asks for what is empty."""

    addresses: tuple[Address, ...] = ()
    code: str = ""
    watch: bool = False


class BadField(BadInput):
    def __init__(self, field: FormField, message: str) -> None:
        super().__init__(message)
        self.field = field


def field_at_fault(error: Failure) -> FormField:
    """Where a form should take the player after this."""
    if isinstance(error, BadField):
        return error.field
    if isinstance(error, net.WrongCode | net.TooManyGuesses):
        return "code"
    return "name" if isinstance(error, NameTaken) else "address"


def with_name(setup: Setup, typed: str) -> Setup:
    """Remembers it too. Raises BadField."""
    if not (name := clean(typed, MAX_NAME)):
        raise BadField("name", phrase("Type your name first."))
    remember_name(name)
    return replace(setup, name=name)


def with_friends(setup: Setup, typed: str) -> Setup:
    """For a solo game, with the other people at this keyboard. Raises BadField."""
    try:
        return replace(setup, also=tuple(map(typed_name, names_in(typed))), seated=True)
    except Refused as refusal:
        raise BadField("also", reason(refusal)) from None


def join_plan(address: str, code: str, watch: bool, known: Join) -> Join:
    """From what was typed. If that is `known`'s address, its others count too. Raises BadField."""
    if not address.strip():
        raise BadField("address", phrase("Type the address that the host's screen shows."))
    if not code.strip():
        raise BadField("code", phrase("Type the table code that the host's screen shows."))
    checking: FormField = "address"
    try:
        parsed, checking = net.parse_address(address), "code"
        net.normal_code(code)
    except BadInput as error:
        raise BadField(checking, reason(error)) from None
    if known.addresses[:1] == (parsed,):
        return replace(known, code=code, watch=watch)
    return Join((parsed,), code, watch)


def find_tables(bind: str | None, seconds: float = 2.0) -> list[FoundTable]:
    """Every peer of a running game announces it; any one of them will do."""
    return list({table.info.id: table for table in net.find_tables(bind, seconds)}.values())


class TableList:
    """The tables on the LAN. One search may miss a table, which must not vanish at once."""

    def __init__(self, setup: Setup) -> None:
        self.tables: list[FoundTable] = []
        self._setup = setup
        self._last_found: list[FoundTable] | None = None

    @property
    def status(self) -> str:
        if not self._setup.discovery:
            return phrase("Type the address and the code that the host's screen shows.")
        if self.tables:
            return phrase("Tables on this network:")
        if self._last_found is None:
            return phrase("Looking for tables on this network...")
        return phrase(
            "No table found yet. Still looking; or type the address from the host's screen."
        )

    def search(self) -> list[FoundTable] | str:
        """Takes two seconds, and changes nothing. A text says why it can't be done."""
        try:
            return find_tables(self._setup.bind)
        except Failure as error:
            return reason(error)

    def add(self, found: list[FoundTable]) -> None:
        both = {table.info.id: table for table in [*(self._last_found or ()), *found]}
        tables = sorted(both.values(), key=lambda table: (table.info.started, table.info.host))
        self.tables = [table for table in tables if table.addresses][:_MOST_TABLES]
        self._last_found = found


def table_facts(table: FoundTable) -> str:
    info = table.info
    seats = phrase("{taken} of {count} seats", taken=info.players, count=info.seats)
    return series([term("map", info.map), seats, *[phrase("under way")] * info.started])


def map_of(board: Board) -> GameMap:
    """The built-in map that `board` is from; if none, a stand-in that is only ever shown."""
    with suppress(MapError):
        if board.name in built_in_maps():
            game_map = load_map(board.name, board.edition)
            if game_map.board.routes == board.routes:
                return game_map
    return GameMap(board, "", ())


def prefers_browser() -> bool:
    """For the start screen."""
    return setting("opens_in").strip().casefold() == "browser"


def prefer_browser(wanted: bool) -> None:
    if wanted != prefers_browser():
        remember("opens_in", "browser" if wanted else "terminal")


def unfinished_games() -> list[SavedGame]:
    """Those in which I have a seat, the latest first."""
    return [game for game in saved_games() if game.me and not game.finished]


def players_text(game: SavedGame) -> str:
    """With their scores, the winners first, if those are at hand."""
    if not (scores := game.scores):
        return listing(game.names)
    seats = sorted(
        range(len(game.names)), key=lambda s: (s not in scores.winners, -scores.totals[s])
    )
    return series(
        phrase("{name} {score}", name=game.names[s], score=scores.totals[s]) for s in seats
    )


def can_be_opened(game: SavedGame) -> bool:
    """To resume, or if it is finished, to replay."""
    return bool(game.me or game.finished) and not game.left
