"""What can be wrong with bytes from a peer or a file."""


class Malformed(Exception):
    """Bytes that are not a frame, message or entry of ours."""


class Forged(Malformed):
    """A message that its supposed author did not sign."""
