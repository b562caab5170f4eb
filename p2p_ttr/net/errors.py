"""Why a knock at a table's door failed."""

from engine.phrases import phrase
from p2p_ttr.errors import Failure
from p2p_ttr.program import own_command


class NoAnswer(Failure):
    """No door of the wanted table answered."""

    def __init__(self, what_happened: str, *, machine_answered: bool = False) -> None:
        self.what_happened = what_happened
        self.machine_answered = machine_answered
        super().__init__(
            phrase(
                "No table answered: {what_happened}. Check the address and that the table is "
                "still open; a firewall, a VPN or Wi-Fi client isolation may be in the way, "
                "and '{command} doctor' helps to tell which.",
                what_happened=what_happened,
                command=own_command(),
            )
        )


class WrongCode(Failure):
    """The two sides hold different table codes."""


class OtherVersion(Failure):
    """The two sides speak different protocol versions."""

    def __init__(self, message: str, theirs: int) -> None:
        super().__init__(message)
        self.theirs = theirs


class TooManyGuesses(Failure):
    """The door makes this address wait before it tries again."""


def who_must_update(theirs: int, ours: int) -> str:
    return (
        phrase("They need a newer ttr-peer.")
        if theirs < ours
        else phrase("You need a newer ttr-peer.")
    )
