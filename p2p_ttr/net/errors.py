"""Why a knock at a table's door failed."""

from p2p_ttr.errors import Failure


class NoAnswer(Failure):
    """No door of the wanted table answered."""


class WrongCode(Failure):
    """The two sides hold different table codes."""


class OtherVersion(Failure):
    """The two sides speak different protocol versions."""


class TooManyGuesses(Failure):
    """The door makes this address wait before it tries again."""
