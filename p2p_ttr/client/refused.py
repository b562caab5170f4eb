"""What every command may raise."""


class Refused(Exception):
    """A command that can't be done now. The message says why."""
