"""A game's header, read by the version that it names."""

import re

from p2p_ttr.wire.codec import unpack
from p2p_ttr.wire.errors import LaterProtocol, Malformed
from p2p_ttr.wire.messages import Header

LATEST_PROTOCOL = 1
# In every version, a header is a list that begins with its name and its protocol.
_START = re.compile(rb"(?:[\x92-\x9f]|\xdc..)\xa6Header([\x01-\x7f])", re.DOTALL)


def protocol_of(header: bytes) -> int:
    """1 for anything that names no other."""
    named = _START.match(header)
    return named[1][0] if named else 1


def read_header(raw: bytes) -> Header:
    """Checks only its form. Raises LaterProtocol, or else Malformed."""
    if (protocol := protocol_of(raw)) > LATEST_PROTOCOL:
        raise LaterProtocol(protocol)
    header: Header = unpack(raw, Header)
    if header.protocol != protocol:
        raise Malformed("its fields are not as expected")
    return header
