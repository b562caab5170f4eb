"""Finds the pinned wheels that a target needs, and reads them."""

import re
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from email import message_from_bytes
from email.message import Message
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from environment import lacks_network, pin_without_wheel
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name, parse_wheel_filename
from packaging.version import Version

from bundling.targets import TARGETS, Target

# Its compiled modules only speed up the Python ones beside them. They are large, and Intel Macs
# have none, so every target takes one wheel without them.
_USED_AS_PURE_PYTHON = {"zeroconf"}
_SOURCE_OF_PURE_PYTHON = next(target for target in TARGETS if target.system == "linux")
_COMPILED = (".so", ".pyd", ".c", ".pxd")


class BuildError(Exception):
    """One sentence for whoever builds."""


def resolve(project: Path, constraints: str, target: Target, folder: Path) -> list[Path]:
    """The project's wheel and all that it needs on `target`. Downloads what `folder` lacks."""
    pins = _pins(constraints, target)
    wheels = {project}
    followed: set[tuple[str, str]] = set()
    wanted = _requirements(project, "", target)
    while wanted:
        versions = {_name(need): _pinned(need, pins, target) for need in wanted}
        found = _obtain(versions, target, folder)
        wheels.update(found.values())
        uses = {(_name(need), extra) for need in wanted for extra in ("", *need.extras)} - followed
        followed |= uses
        wanted = [
            need
            for name, extra in sorted(uses)
            for need in _requirements(found[name], extra, target)
        ]
    return sorted(wheels, key=lambda wheel: wheel.name)


def installed_files(wheel: Path) -> dict[str, bytes]:
    """What pip would put in site-packages."""
    pure = parse_wheel_filename(wheel.name)[0] in _USED_AS_PURE_PYTHON
    files = {}
    with _opened(wheel) as archive:
        for name in archive.namelist():
            path = re.sub(r"^[^/]+\.data/(purelib|platlib)/", "", name)
            elsewhere = re.match(r"[^/]+\.data/", path)
            if not (elsewhere or path.endswith("/") or (pure and path.endswith(_COMPILED))):
                files[path] = archive.read(name)
    return files


def _name(requirement: Requirement) -> str:
    return canonicalize_name(requirement.name)


def _applying(lines: Iterable[str], extra: str, target: Target) -> list[Requirement]:
    markers = {**target.markers, "extra": extra}
    return [
        each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(markers)
    ]


def _pins(constraints: str, target: Target) -> dict[str, Version]:
    lines = (line.partition("#")[0].strip() for line in constraints.splitlines())
    return {
        _name(pin): Version(clause.version)
        for pin in _applying(filter(None, lines), "", target)
        for clause in pin.specifier
        if clause.operator == "=="
    }


def _pinned(need: Requirement, pins: dict[str, Version], target: Target) -> Version:
    version = pins.get(_name(need))
    if version is None or not need.specifier.contains(version, prereleases=True):
        raise BuildError(
            f"{target.name} needs {need.name}{need.specifier}; "
            "pin such a version in constraints.txt."
        )
    return version


def _requirements(wheel: Path, extra: str, target: Target) -> list[Requirement]:
    metadata = _metadata(wheel)
    if target.version not in SpecifierSet(metadata.get("Requires-Python", "")):
        raise BuildError(f"{wheel.name} does not run on Python {target.version}; pin another.")
    return _applying(metadata.get_all("Requires-Dist", []), extra, target)


def _metadata(wheel: Path) -> Message:
    with _opened(wheel) as archive:
        [name] = filter(re.compile(r"[^/]+\.dist-info/METADATA").fullmatch, archive.namelist())
        return message_from_bytes(archive.read(name))


@contextmanager
def _opened(wheel: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(wheel) as archive:
            yield archive
    except (BadZipFile, zlib.error) as error:
        raise BuildError(f"{wheel} is damaged; delete it and run this again.") from error


def _obtain(versions: dict[str, Version], target: Target, folder: Path) -> dict[str, Path]:
    found = {}
    for source in dict.fromkeys([target, _SOURCE_OF_PURE_PYTHON]):
        pins = {name: v for name, v in versions.items() if _source(name, target) == source}
        lacking = [f"{n}=={v}" for n, v in pins.items() if not _fitting(n, v, source, folder)]
        if lacking:
            _download(lacking, source, folder)
        for name, version in pins.items():
            if not (wheel := _fitting(name, version, source, folder)):
                raise BuildError(f"{name} {version} has no wheel for {source.name}; pin another.")
            found[name] = wheel
    return found


def _source(name: str, target: Target) -> Target:
    return _SOURCE_OF_PURE_PYTHON if name in _USED_AS_PURE_PYTHON else target


def _fitting(name: str, version: Version, target: Target, folder: Path) -> Path | None:
    ranked = []
    for wheel in folder.glob("*.whl"):
        its_name, its_version, _, tags = parse_wheel_filename(wheel.name)
        if (its_name, its_version) == (name, version):
            ranked += [(target.ranks[tag], wheel) for tag in tags if tag in target.ranks]
    return min(ranked)[1] if ranked else None


def _download(pins: list[str], target: Target, folder: Path) -> None:
    command = [sys.executable, "-m", "pip", "download", "--no-input", "--retries=2", "--no-deps"]
    command += ["--only-binary=:all:", "--implementation=cp", f"--abi={target.abi}"]
    command += [f"--python-version={target.version}"]
    command += [f"--platform={platform}" for platform in target.platforms]
    # Only whole wheels enter the folder, however pip ends.
    with tempfile.TemporaryDirectory(dir=folder) as arriving:
        done = subprocess.run(
            [*command, "--dest", arriving, *pins],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
        if done.returncode:
            raise BuildError(_why_not(done.stderr, target))
        for wheel in Path(arriving).iterdir():
            if not (folder / wheel.name).exists():
                wheel.replace(folder / wheel.name)


def _why_not(said: str, target: Target) -> str:
    if lacks_network(said):
        return "The libraries could not be downloaded; connect to the internet and run this again."
    if pin := pin_without_wheel(said):
        return f"{pin} has no wheel for {target.name}; pin another version."
    last_line = said.strip().rpartition("\n")[2]
    return f"pip could not download the wheels for {target.name}: {last_line}"
