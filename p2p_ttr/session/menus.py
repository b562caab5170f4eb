"""What a front end may ask of the disk and the LAN before there is a session."""

from dataclasses import dataclass

from p2p_ttr import net
from p2p_ttr.net import Address, FoundTable
from p2p_ttr.store.games import SavedGame, saved_games
from p2p_ttr.store.settings import remember, setting


@dataclass(frozen=True, slots=True)
class JoinPrompt:
    """What the command line gave. A front end asks for what is empty."""

    addresses: tuple[Address, ...] = ()
    code: str = ""
    watch: bool = False


def find_tables(bind: str | None, seconds: float = 2.0) -> list[FoundTable]:
    """Every peer of a running game announces it; any one of them will do."""
    return list({table.info.id: table for table in net.find_tables(bind, seconds)}.values())


def prefers_browser() -> bool:
    """For the start screen."""
    return setting("opens_in").strip().casefold() == "browser"


def prefer_browser(wanted: bool) -> None:
    if wanted != prefers_browser():
        remember("opens_in", "browser" if wanted else "terminal")


def unfinished_games() -> list[SavedGame]:
    """Those in which I have a seat, the latest first."""
    return [game for game in saved_games() if game.me and not game.finished]
