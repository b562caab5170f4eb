"""Starts the game from its unpacked copy."""

import json
import os
import shlex
import shutil
import sys
import zipimport
from pathlib import Path

from launcher import CONTENTS, DAMAGED, CannotStart, cache
from launcher.system import this_target

_INTERRUPTED = 130


def main() -> int:
    bundle = Path(__file__).parents[1]
    try:
        contents = _contents(bundle)
        folder = cache.unpacked(bundle, contents[this_target(contents)])
    except CannotStart as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    # In the bundle's place: ahead of any installed library, and the stick may now be pulled out.
    sys.path[0] = str(folder)
    sys.dont_write_bytecode = False  # pip, too, compiles what it installs whatever this says
    os.environ["TTR_PEER_COMMAND"] = f"{_python_command()} {_quoted(sys.argv[0])}"
    try:
        from p2p_ttr import cli

        return cli.main()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception:
        cache.distrust(folder)  # A power cut can leave a file of the right size, full of zeros.
        raise


def _contents(bundle: Path) -> dict[str, list[str]]:
    try:
        return dict(json.loads(zipimport.zipimporter(str(bundle)).get_data(CONTENTS)))
    except Exception as error:  # zipimport passes on whatever it meets
        raise CannotStart(DAMAGED) from error


def _python_command() -> str:
    """The shortest way to type this very Python: `python3` may be another, and too old."""
    version = f"3.{sys.version_info[1]}"
    for name in ("python3", "python", f"python{version}"):
        found = shutil.which(name)
        if found and os.path.realpath(found) == os.path.realpath(sys.executable):
            return name
    if sys.platform == "win32" and shutil.which("py"):
        return f"py -{version}"
    return _quoted(sys.executable)


def _quoted(path: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(path)
    return path if all(char.isalnum() or char in r"\/:._-" for char in path) else f'"{path}"'
