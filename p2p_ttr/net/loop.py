"""The event loop that the network needs."""

import asyncio


def new_loop() -> asyncio.AbstractEventLoop:
    """A selector loop: Windows' default loop can't watch ZeroMQ's sockets."""
    return asyncio.SelectorEventLoop()
