"""What can be wrong with bytes from a peer or a file."""

from engine.phrases import phrase


class Malformed(Exception):
    """Bytes that are not a frame, message or entry of ours."""


class Forged(Malformed):
    """A message that its supposed author did not sign."""


class LaterProtocol(Malformed):
    """A header that a later release wrote."""

    def __init__(self, protocol: int) -> None:
        super().__init__(
            phrase("The game uses protocol {number}. Update ttr-peer to open it.", number=protocol)
        )
