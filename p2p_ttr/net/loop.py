"""The event loop that the network needs."""

import asyncio
import sys
from contextlib import suppress

DESCRIPTORS = 4096


def new_loop() -> asyncio.AbstractEventLoop:
    """A selector loop: Windows' default loop can't watch ZeroMQ's sockets."""
    return asyncio.SelectorEventLoop()


def allow_many_sockets() -> None:
    """A Mac starts programs with 256 descriptors, which dialling four laptops can use up."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = DESCRIPTORS if hard == resource.RLIM_INFINITY else min(DESCRIPTORS, hard)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
