"""Errors that end a command. Each message is a sentence: the cause, then the next step."""


class Failure(Exception):
    """The command was understood but could not be done."""

    status = 1


class BadInput(Failure):
    """Wrong usage, or a file or value that can't be used."""

    status = 2
