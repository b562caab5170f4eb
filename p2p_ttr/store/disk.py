"""Writing that is either done in full or reported."""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from engine.phrases import phrase, sentences
from p2p_ttr.errors import Failure

HELD_PATIENCE = 2.0  # seconds
_HELD_PAUSE = 0.05
_Result = TypeVar("_Result")


class CannotSave(Failure):
    pass


class LaterFormat(Failure):
    def __init__(self, path: Path, number: int) -> None:
        super().__init__(
            phrase(
                "{path} is in format {number}. Update ttr-peer to open it.",
                path=path,
                number=number,
            )
        )


class FileHeld(Failure):
    def __init__(self, path: Path, error: OSError) -> None:
        super().__init__(
            phrase(
                "Can't read {path} ({cause}). Close any program that has it open, and try again.",
                path=path,
                cause=error.strerror,
            )
        )


def may_be_held(error: OSError) -> bool:
    """Windows refuses a file that another program has open, as virus scanners often do."""
    return sys.platform == "win32" and isinstance(error, PermissionError)


def once_free(attempt: Callable[[], _Result], seconds: float = HELD_PATIENCE) -> _Result:
    """Tries again while another program may be holding the file."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return attempt()
        except OSError as error:
            if not may_be_held(error) or time.monotonic() >= deadline:
                raise
        time.sleep(_HELD_PAUSE)


@contextmanager
def saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        problem = phrase(
            "Can't save {path} ({cause}), so nothing more was sent.",
            path=path,
            cause=error.strerror,
        )
        if may_be_held(error):
            remedy = phrase(
                "Close any program that has it open or make the folder writable, and try again; "
                "TTR_PEER_HOME names another folder."
            )
        else:
            remedy = phrase(
                "Free some space or make the folder writable, and try again; "
                "TTR_PEER_HOME names another folder."
            )
        raise CannotSave(sentences([problem, remedy])) from None


def write_whole(
    path: Path, data: bytes, *, private: bool = False, patience: float = HELD_PATIENCE
) -> None:
    """Replaces the file in one move, so that a crash leaves the old one or the new."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.new")
    flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
    with saving(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with os.fdopen(os.open(draft, flags, 0o600 if private else 0o644), "wb") as file:
                file.write(data)
                file.flush()
                sync(file.fileno())
            once_free(lambda: draft.replace(path), patience)
        finally:
            with suppress(OSError):
                draft.unlink()
    sync_folder(path.parent)


def sync(descriptor: int) -> None:
    """Returns once the data is on the disk. A Mac's fsync leaves it in the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.EINVAL, errno.ENOTTY):  # a network share
                raise
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    # Windows can't open a folder, and needs no such step.
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            sync(handle)
        finally:
            os.close(handle)
