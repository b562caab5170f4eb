"""Finds the folder into which the bundle was unpacked, and checks that it is still whole.

Compiled libraries can't be loaded from a zip file. The folder is named after what it holds, so
no two bundles or Pythons disturb each other.
"""

import json
import os
import stat
import sys
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from launcher import DAMAGED, CannotStart

# Each file's size, by folder and name. It is written last, and touched at every start.
INVENTORY = "inventory.json"


def unpacked(bundle: Path, parts: list[str]) -> Path:
    name = blake2b("".join(parts).encode(), digest_size=8).hexdigest()
    failures = []
    for place in (_user_cache, _temporary_cache):
        try:
            folder = place() / name
            if not is_whole(folder):
                _unpack(bundle, parts, folder)
        except (OSError, RuntimeError) as error:  # the latter if the user has no home
            failures.append(error)
            continue
        with suppress(OSError):
            os.utime(folder / INVENTORY)
        return folder.resolve()  # The Microsoft Store's Python writes elsewhere than it is told.
    raise CannotStart(
        f"ttr-peer can't be unpacked ({failures[0]}); free some space, or set TTR_PEER_HOME "
        "to a folder that you can write to."
    )


def is_whole(folder: Path) -> bool:
    """Programs that clean up caches delete some files and leave others."""
    try:
        for path, sizes in json.loads((folder / INVENTORY).read_bytes()).items():
            with os.scandir(folder / path) as entries:  # On Windows, far quicker than stat.
                if {e.name: e.stat().st_size for e in entries if e.name in sizes} != sizes:
                    return False
    except (OSError, ValueError):
        return False
    return True


def distrust(folder: Path) -> None:
    """Makes the next start compare every file with the bundle."""
    with suppress(OSError):
        (folder / INVENTORY).unlink()


def _unpack(bundle: Path, parts: list[str], folder: Path) -> None:
    try:
        from launcher.unpack import unpack  # Slow to load, and most starts don't need it.
    except Exception as error:  # Damaged code can fail in any way.
        raise CannotStart(DAMAGED) from error
    unpack(bundle, parts, folder)


def _user_cache() -> Path:
    """Inside p2p_ttr's own cache folder, which can't be asked for before it is unpacked."""
    if home := os.environ.get("TTR_PEER_HOME", "").strip():
        cache = Path(home).expanduser() / "cache"
    elif sys.platform == "win32":
        cache = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local")
        cache /= "ttr-peer/Cache"
    elif chosen := os.environ.get("XDG_CACHE_HOME", "").strip():
        cache = Path(chosen, "ttr-peer")
    else:
        cache = Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache")
        cache /= "ttr-peer"
    return cache / "bundle"


def _temporary_cache() -> Path:
    import tempfile

    if sys.platform == "win32":  # where each user has a temporary folder of their own
        return Path(tempfile.gettempdir(), "ttr-peer-bundle")
    folder = Path(tempfile.gettempdir(), f"ttr-peer-bundle-{os.getuid()}")
    folder.mkdir(0o700, exist_ok=True)
    found = folder.lstat()
    if found.st_uid != os.getuid() or not stat.S_ISDIR(found.st_mode) or found.st_mode & 0o022:
        raise PermissionError(f"others can write to {folder}")
    return folder
