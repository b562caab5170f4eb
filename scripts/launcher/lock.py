"""A lock between processes, for the time before any library is installed."""

import sys
from typing import BinaryIO


def lock(file: BinaryIO) -> None:
    """Waits for its turn. Closing the file unlocks it, as does any end of the process."""
    if sys.platform == "win32":
        import errno
        import msvcrt

        file.seek(2**30)  # a locked byte can't be written, so take one far past the text
        while True:
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                break
            except OSError as error:
                if error.errno != errno.EDEADLOCK:
                    raise
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX)
