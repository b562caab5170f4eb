"""Moves opaque frames between laptops: links, pairing by table code, and discovery."""

from typing import TYPE_CHECKING

from p2p_ttr.net.addresses import (
    DEFAULT_PORT,
    Adapter,
    Address,
    adapters,
    bound_address,
    own_addresses,
    parse_address,
)
from p2p_ttr.net.codes import new_code, normal_code
from p2p_ttr.net.discovery import Announcer, TableFinder, find_tables, scan
from p2p_ttr.net.door import Door, Knock
from p2p_ttr.net.errors import NoAnswer, OtherVersion, TooManyGuesses, WrongCode
from p2p_ttr.net.link import MAX_FRAME
from p2p_ttr.net.listing import FoundTable, TableInfo
from p2p_ttr.net.loop import new_loop
from p2p_ttr.net.pairing import MAX_REPLY, MAX_REQUEST, DoorSign
from p2p_ttr.net.visitor import Welcome, ask_door, knock, reach_door, takes_connections

if TYPE_CHECKING:
    from p2p_ttr.net.mesh import Mesh
    from p2p_ttr.net.sockets import link_public
else:

    def __getattr__(name: str) -> object:
        """ZeroMQ loads on first use: `verify` and `replay` import this package, and need none."""
        if name not in ("Mesh", "link_public"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from p2p_ttr.net import mesh

        return getattr(mesh, name)


__all__ = [
    "DEFAULT_PORT",
    "MAX_FRAME",
    "MAX_REPLY",
    "MAX_REQUEST",
    "Adapter",
    "Address",
    "Announcer",
    "Door",
    "DoorSign",
    "FoundTable",
    "Knock",
    "Mesh",
    "NoAnswer",
    "OtherVersion",
    "TableFinder",
    "TableInfo",
    "TooManyGuesses",
    "Welcome",
    "WrongCode",
    "adapters",
    "ask_door",
    "bound_address",
    "find_tables",
    "knock",
    "link_public",
    "new_code",
    "new_loop",
    "normal_code",
    "own_addresses",
    "parse_address",
    "reach_door",
    "scan",
    "takes_connections",
]
