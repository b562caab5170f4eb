"""Standard input and output, where Windows differs."""

import errno
import os
import stat
import sys
from typing import IO, Any


def is_terminal(stream: IO[Any] | None) -> bool:
    """`isatty` alone also holds for Windows' NUL, which is no console."""
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


def is_background_job() -> bool:
    """Then reading from the terminal would stop the whole process."""
    if sys.platform == "win32":
        return False
    try:
        return os.tcgetpgrp(0) != os.getpgrp()
    except OSError:
        return False


def is_closed_pipe(error: OSError) -> bool:
    """Has the program that read our output gone? Windows says so with EINVAL."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return any(
            stat.S_ISFIFO(os.fstat(out.fileno()).st_mode) for out in (sys.stdout, sys.stderr)
        )
    return isinstance(error, BrokenPipeError)
