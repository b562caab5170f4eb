"""A strong bot's advice."""

from engine import Action
from engine.phrases import phrase
from p2p_ttr import bots
from p2p_ttr.client.commands import Refused, deciding_view
from p2p_ttr.client.snapshot import Snapshot

BOT_LEVELS = bots.LEVELS


def check_hint(now: Snapshot) -> None:
    """Raises Refused or IllegalAction."""
    if not now.terms.hints:
        raise Refused(phrase("This table plays without hints."))
    deciding_view(now)


def hint(now: Snapshot) -> tuple[Action, str]:
    """A move, and why. It takes a moment."""
    check_hint(now)
    return bots.hint(deciding_view(now))
