#!/usr/bin/env python3
"""Makes dist/ttr-peer.pyz: the game and its libraries in one file. See docs/install.md."""

import os
import subprocess
import sys

from environment import INTERRUPTED, ROOT, prepare


def main() -> int:
    python = str(prepare("bundle", "[bundle]"))
    env = {**os.environ, "PYTHONPATH": str(ROOT / "scripts")}
    return subprocess.call([python, "-P", "-m", "bundling.build", *sys.argv[1:]], env=env)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
