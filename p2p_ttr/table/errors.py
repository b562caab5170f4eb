"""What can be wrong with a peer's data. Anything else that is raised is a bug of ours."""

from enum import Enum, auto


class Rejected(Exception):
    """A signed move that the rules refuse. It is left out of the log, and the turn stands."""


class Deed(Enum):
    """The ways to cheat that a signed message proves. `log/accusations.py` has their words."""

    TWO_MESSAGES = auto()
    NOT_DUE = auto()
    FALSE_KEY = auto()
    CHANGED_COIN = auto()
    PILE_MISSING = auto()
    PROOF_MISSING = auto()
    FALSE_SHUFFLE = auto()
    FALSE_SHARE = auto()
    FALSE_BLINDING = auto()
    CARD_TWICE = auto()
    NO_SUCH_CARD = auto()
    FALSE_PAYMENT = auto()
    OTHER_CARDS = auto()
    FALSE_INHERITANCE = auto()
    REFUSED_KEY = auto()


class Foul(Exception):
    """A signed message that no honest peer sends. `details` fill the places of its sentence."""

    def __init__(self, deed: Deed, **details: str) -> None:
        super().__init__(deed, details)
        self.deed, self.details = deed, details


class Diverged(Exception):
    """A peer with the same log has another state: the programs differ."""
