"""Writes the bundle: a zip file of the launcher, a table of contents and the parts.

A part is a zip file of all the files that one and the same set of targets needs, so no file is
stored twice, and Python has only a short index to read at each start. The same wheels always give
the same bytes.
"""

import io
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import launcher

from bundling.wheels import installed_files

# A zip file's index is at its end. Python takes a file without one for source code, and quotes
# the first line that it can't read, which the lone apostrophe makes this one. There is no `#!`
# line: for one, `py` before 3.12.2 opens the Microsoft Store (python/cpython#100107).
_PREAMBLE = b"""\
This file wasn't copied to its end. Copy it again, and eject the stick before you pull it out.
"""


def write(file: BinaryIO, wheels: Mapping[str, Sequence[Path]]) -> None:
    """`wheels` has those of each target, by its name."""
    members = _launcher()
    contents: dict[str, list[str]] = {target: [] for target in wheels}
    for targets, files in _files_by_targets(wheels).items():
        part = io.BytesIO()
        _zip(part, files, ZIP_STORED)
        name = f"parts/{sha256(part.getvalue()).hexdigest()[:16]}.zip"
        members[name] = part.getvalue()
        for target in targets:
            contents[target].append(name)
    members[launcher.CONTENTS] = json.dumps(contents).encode()
    file.write(_PREAMBLE)
    _zip(file, members, ZIP_DEFLATED)


def _launcher() -> dict[str, bytes]:
    sources = Path(launcher.__file__).parent.glob("*.py")
    members = {f"launcher/{source.name}": source.read_bytes() for source in sources}
    members["__main__.py"] = members.pop("launcher/__main__.py")
    return members


def _files_by_targets(
    wheels: Mapping[str, Sequence[Path]],
) -> dict[tuple[str, ...], dict[str, bytes]]:
    read = cache(installed_files)
    needed_by = defaultdict(list)
    for target, its_wheels in wheels.items():
        for path_and_data in {p: d for wheel in its_wheels for p, d in read(wheel).items()}.items():
            needed_by[path_and_data].append(target)
    groups: dict[tuple[str, ...], dict[str, bytes]] = defaultdict(dict)
    for (path, data), targets in needed_by.items():
        groups[tuple(targets)][path] = data
    return groups


def _zip(file: BinaryIO, members: Mapping[str, bytes], method: int) -> None:
    with ZipFile(file, "w") as archive:
        for name in sorted(members):
            archive.writestr(ZipInfo(name), members[name], method)
