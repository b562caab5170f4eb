"""How advice names this program."""

import os


def own_command() -> str:
    """What starts it on this laptop. The bundle and scripts/play.py put no `ttr-peer` on PATH."""
    return os.environ.get("TTR_PEER_COMMAND", "ttr-peer")
