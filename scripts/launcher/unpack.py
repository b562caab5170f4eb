"""Unpacks the bundle's parts, or mends what is left of them."""

import errno
import io
import json
import os
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from launcher import DAMAGED, CannotStart
from launcher.cache import INVENTORY, is_whole
from launcher.lock import lock

_KEEP_UNUSED_SECONDS = 30 * 24 * 3600


def unpack(bundle: Path, parts: list[str], folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    if sys.platform == "linux" and os.statvfs(folder.parent).f_flag & os.ST_NOEXEC:
        raise OSError(errno.EACCES, "Programs may not run from", str(folder.parent))
    with (folder.parent / "lock").open("ab") as file:
        lock(file)
        if is_whole(folder):  # Another start was quicker.
            return
        _remove_unused(folder)
        (folder / INVENTORY).unlink(missing_ok=True)
        for bytecode in list(folder.rglob("__pycache__")):
            shutil.rmtree(bytecode, ignore_errors=True)
        inventory: dict[str, dict[str, int]] = defaultdict(dict)
        for path, data in _files(bundle, parts):
            _write(folder / path, data)
            inventory[str(path.parent)][path.name] = len(data)
        (folder / INVENTORY).write_text(json.dumps(inventory), encoding="ascii")


def _files(bundle: Path, parts: list[str]) -> Iterator[tuple[PurePosixPath, bytes]]:
    try:
        with ZipFile(bundle) as outer:
            for part in parts:
                with ZipFile(io.BytesIO(outer.read(part))) as inner:  # `read` checks the CRC.
                    for name in inner.namelist():
                        yield PurePosixPath(name), inner.read(name)
    except Exception as error:  # zipfile's errors for bad bytes share no narrower base.
        raise CannotStart(DAMAGED) from error


def _write(path: Path, data: bytes) -> None:
    """Leaves a sound file alone, as a game that is running may have it loaded."""
    with suppress(FileNotFoundError):
        if path.read_bytes() == data:
            return
        path.unlink()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _remove_unused(wanted: Path) -> None:
    """What other bundles unpacked long ago. One that is started again unpacks again."""
    for folder in wanted.parent.glob("[0-9a-f]" * len(wanted.name)):
        with suppress(OSError):
            dated = folder / INVENTORY if (folder / INVENTORY).exists() else folder
            if folder != wanted and time.time() - dated.stat().st_mtime > _KEEP_UNUSED_SECONDS:
                shutil.rmtree(folder)
