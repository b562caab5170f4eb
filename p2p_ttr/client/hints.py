"""The bots' levels, and a strong bot's advice."""

from engine import Action
from engine.phrases import phrase
from p2p_ttr import bots
from p2p_ttr.client.commands import Refused, deciding_view
from p2p_ttr.client.snapshot import Snapshot

BOT_LEVELS = bots.LEVELS
LEVEL_NOTES = {
    "easy": phrase("An easy bot works on one ticket at a time."),
    "normal": phrase("A normal bot plans for all of its tickets."),
    "hard": phrase("A hard bot plans the whole game, and may block you."),
    "expert": phrase("An expert bot looks ahead, and takes about a second a move."),
}


def check_hint(now: Snapshot) -> None:
    """Raises Refused or IllegalAction."""
    if not now.terms.hints:
        raise Refused(phrase("This table plays without hints."))
    deciding_view(now)


def hint(now: Snapshot) -> tuple[Action, str]:
    """A move, and why. It takes a moment."""
    check_hint(now)
    return bots.hint(deciding_view(now))
