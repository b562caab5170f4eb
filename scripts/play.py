#!/usr/bin/env python3
"""Runs ttr-peer from this checkout with the given arguments, setting it up on first use."""

import os
import signal
import subprocess
import sys

from environment import prepare


def main() -> None:
    # -P: a folder named `maps` or `engine` where the player stands must not hide ours.
    command = [str(prepare("play")), "-P", "-m", "p2p_ttr", *sys.argv[1:]]
    # For the advice on how to come back: there is no `ttr-peer` on this player's PATH.
    python = "py" if sys.platform == "win32" else "python3"
    os.environ["TTR_PEER_COMMAND"] = f"{python} {subprocess.list2cmdline(sys.argv[:1])}"
    if sys.platform == "win32":
        # Windows has no exec. The game gets Ctrl-C from the console, and this process waits.
        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
