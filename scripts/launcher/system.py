"""Tells which of the bundle's targets this Python is, or why it is none."""

import os
import sys
import sysconfig
from collections.abc import Collection

from launcher import CannotStart

OLDEST_GLIBC = (2, 28)
OLDEST_MACOS = (10, 15)
_ITS_DARWIN = 19  # Some Pythons are told a false version of macOS, but none of its kernel.
_INSTEAD = "install ttr-peer from its source instead"


def target_name(system: str, machine: str, python: tuple[int, ...]) -> str:
    return f"{system}-{machine.lower()}-{_dotted(python)}"


def this_target(served: Collection[str]) -> str:
    versions = sorted({_numbers(name.rpartition("-")[2]) for name in served})
    python, machine = sys.version_info[:2], _machine()
    if kind := _unusual_python() or (python not in versions and f"Python {_dotted(python)}"):
        raise CannotStart(
            f"This is {kind}; run this file with the usual 64-bit Python from python.org, "
            f"{_dotted(versions[0])} to {_dotted(versions[-1])}."
        )
    name = target_name(sys.platform, machine, python)
    if name not in served:
        raise CannotStart(
            f"This is {sys.platform} on {machine}, and this file is for Windows, macOS and Linux "
            f"on Intel and Arm; {_INSTEAD}."
        )
    _check_release()
    return name


def _unusual_python() -> str:
    if sys.implementation.name != "cpython":
        return sys.implementation.name
    if sys.maxsize < 2**32:
        return "a 32-bit Python"
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "a free-threaded Python"
    if sys.platform == "win32" and not sysconfig.get_platform().startswith("win-"):
        return "a MinGW Python"
    return ""


def _machine() -> str:
    """What this Python was built for, which under emulation is not the processor."""
    if sys.platform == "win32":
        return sysconfig.get_platform().removeprefix("win-")
    return os.uname().machine


def _check_release() -> None:
    if sys.platform == "darwin" and _numbers(os.uname().release)[0] < _ITS_DARWIN:
        raise CannotStart(f"This file needs macOS {_dotted(OLDEST_MACOS)} or later; update macOS.")
    if sys.platform == "linux":
        try:
            glibc = os.confstr("CS_GNU_LIBC_VERSION")
        except (ValueError, OSError):
            glibc = None
        if not glibc or _numbers(glibc.split()[-1]) < OLDEST_GLIBC:
            raise CannotStart(
                f"This Linux has {glibc or 'musl or another C library'}, and this file needs "
                f"glibc {_dotted(OLDEST_GLIBC)} or later; {_INSTEAD}."
            )


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split(".")[:2] if part.isdigit())


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
