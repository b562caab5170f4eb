"""Writing that is either done in full or reported."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from p2p_ttr.errors import Failure


class CannotSave(Failure):
    pass


class LaterFormat(Failure):
    def __init__(self, path: Path, number: int) -> None:
        super().__init__(f"{path} is in format {number}. Update ttr-peer to open it.")


@contextmanager
def saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotSave(
            f"Can't save {path} ({error.strerror}), so nothing more was sent. Free some space or "
            "make the folder writable, and try again; TTR_PEER_HOME names another folder."
        ) from None


def write_whole(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replaces the file in one move, so that a crash leaves the old one or the new."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.new")
    flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
    with saving(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with os.fdopen(os.open(draft, flags, 0o600 if private else 0o644), "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    # Windows can't open a folder, and needs no such step.
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
