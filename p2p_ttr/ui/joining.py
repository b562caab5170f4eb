"""What is known of a table before joining it."""

from collections.abc import Iterable
from dataclasses import dataclass

from p2p_ttr.net import Address, FoundTable


@dataclass(frozen=True, slots=True)
class JoinPrompt:
    """What the command line gave. A front end asks for what is empty."""

    addresses: tuple[Address, ...] = ()
    code: str = ""
    watch: bool = False


def one_per_table(found: Iterable[FoundTable]) -> list[FoundTable]:
    """Every peer of a running game announces it; any one of them will do."""
    return list({table.info.id: table for table in found}.values())
