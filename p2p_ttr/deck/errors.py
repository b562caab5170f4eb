"""The one error that a peer's data can cause in this package."""


class BadProof(Exception):
    """A point, number or proof was refused. The message says what is wrong with it."""
