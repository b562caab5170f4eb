"""Keeps the laptop from going to sleep by itself."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress


@contextmanager
def staying_awake() -> Iterator[bool]:
    """Whether the system agreed. Closing the lid still puts it to sleep."""
    from wakepy import keep

    logging.getLogger("wakepy").addHandler(logging.NullHandler())  # the terminal is the game's
    with ExitStack() as held:
        agreed = False
        with suppress(Exception):  # from a desktop's services, and no reason to stop a game
            agreed = bool(held.enter_context(keep.running(on_fail="pass")).active)
        yield agreed
