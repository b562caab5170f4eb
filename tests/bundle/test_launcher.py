"""Real starts of a bundle that holds a stand-in for the game."""

import ast
import json
import os
import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from bundling.build import build
from launcher import cache

from p2p_ttr.store.home import cache_dir
from tests.bundle.stand_ins import wheel
from tests.processes import PATIENCE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="These are written for Linux.")

GAME = """
import json, os, pathlib, sys
def main():
    here = pathlib.Path(__file__).parent
    maps = sorted(file.read_text() for file in (here / "maps").iterdir())
    command = os.environ["TTR_PEER_COMMAND"]
    print(json.dumps(dict(words=sys.argv[1:], maps=maps, folder=str(here.parent), again=command)))
    return 7
"""
MAPS = [f"map {number:03}" for number in range(200)]


def make_bundle(folder, maps=MAPS):
    files = {"p2p_ttr/__init__.py": "", "p2p_ttr/cli.py": GAME}
    files |= {f"p2p_ttr/maps/{name}": name for name in maps}
    files["library.so"] = random.Random(1).randbytes(200_000)
    bundle = folder / "USB 메모리" / "Ann's ttr-peer (1).pyz"
    build(wheel(folder, "game", files=files), "", folder, bundle)
    return bundle


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return make_bundle(tmp_path_factory.mktemp("built"))


@pytest.fixture
def bundle(original, tmp_path, monkeypatch):
    for name, folder in (("TTR_PEER_HOME", "내 폴더"), ("TMPDIR", "temporary")):
        monkeypatch.setenv(name, str(tmp_path / folder))
    (tmp_path / "temporary").mkdir()
    return shutil.copytree(original.parent, tmp_path / original.parent.name) / original.name


def start(bundle, *words, after=""):
    """`after` is code that changes the Python which runs the bundle."""
    launch = f"import os, runpy, sys, sysconfig\n{after}\nrunpy.run_path({str(bundle)!r})"
    command = [sys.executable, "-S", *(["-c", launch] if after else [bundle]), *words]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def played(process, maps=MAPS):
    out, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, errors) == (7, "")
    report = json.loads(out)
    assert report["maps"] == maps
    return report


def folder_of(bundle, maps=MAPS):
    return Path(played(start(bundle), maps)["folder"])


def refusal(process):
    out, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, out) == (1, "")
    [line] = errors.splitlines()
    return line


def at_the_hundredth_map(code):
    return (
        "def hook(event, args):\n"
        f"    if event == 'open' and str(args[0]).endswith('map 100'): {code}\n"
        "sys.addaudithook(hook)"
    )


def test_arguments_and_status_pass_through_and_the_stick_is_only_read(bundle):
    assert played(start(bundle, "solo", "두 단어"))["words"] == ["solo", "두 단어"]
    assert list(bundle.parent.iterdir()) == [bundle]


def test_the_second_start_unpacks_and_compiles_nothing(bundle, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.delenv("PYTHONPYCACHEPREFIX", raising=False)
    assert list(folder_of(bundle).glob("p2p_ttr/__pycache__/cli.*"))
    played(start(bundle, after="sys.modules['launcher.unpack'] = None"))


def test_the_advised_command_works_when_python3_is_another_python(bundle, tmp_path, monkeypatch):
    (tmp_path / "python3").symlink_to(shutil.which("false"))
    monkeypatch.setenv("PATH", str(tmp_path))
    advice = played(start(bundle))["again"] + " resume"
    again = subprocess.run(advice, shell=True, capture_output=True, timeout=PATIENCE)
    assert json.loads(again.stdout)["words"] == ["resume"]
    (tmp_path / "python").symlink_to(sys.executable)
    assert played(start(bundle))["again"].startswith("python '")


def test_an_installed_copy_does_not_get_in_the_way(bundle, tmp_path, monkeypatch):
    (tmp_path / "p2p_ttr.py").write_text("raise SystemExit('the wrong one')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    played(start(bundle))


@pytest.mark.parametrize("chosen", ["TTR_PEER_HOME", "XDG_CACHE_HOME", "HOME"])
def test_it_unpacks_into_the_games_own_cache(bundle, tmp_path, monkeypatch, chosen):
    monkeypatch.delenv("TTR_PEER_HOME")
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setenv(chosen, str(tmp_path / "chosen"))
    assert folder_of(bundle).parent == cache_dir() / "bundle"


def test_first_starts_at_the_same_time_all_play(bundle):
    together = [start(bundle) for _ in range(5)]
    assert len({played(process)["folder"] for process in together}) == 1


@pytest.mark.parametrize(("number", "status"), [(9, -9), (signal.SIGINT, 130)])
def test_an_interrupted_first_start_is_made_again(bundle, number, status):
    handle = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    first = start(bundle, after=handle + at_the_hundredth_map(f"signal.raise_signal({number:d})"))
    assert (first.communicate(timeout=PATIENCE), first.returncode) == (("", ""), status)
    played(start(bundle))


@pytest.mark.parametrize(
    "harm",
    [
        lambda folder: (folder / "p2p_ttr/maps/map 007").unlink(),
        lambda folder: (folder / "p2p_ttr/cli.py").write_text(""),
        lambda folder: shutil.rmtree(folder / "p2p_ttr/maps"),
        lambda folder: (folder / cache.INVENTORY).write_text('{"p2p'),
        lambda folder: (folder / cache.INVENTORY).unlink(),
    ],
    ids=["a file gone", "a file emptied", "a folder gone", "half an inventory", "no inventory"],
)
def test_a_half_deleted_cache_is_mended_under_a_running_game(bundle, harm):
    folder = folder_of(bundle)
    with (folder / "library.so").open("rb") as loaded:
        harm(folder)
        assert folder_of(bundle) == folder
        assert os.path.samestat(os.fstat(loaded.fileno()), (folder / "library.so").stat())


def test_a_file_that_a_power_cut_zeroed_stops_only_one_start(bundle):
    code = folder_of(bundle) / "p2p_ttr/cli.py"
    code.write_bytes(bytes(len(GAME)))
    os.utime(code, (0, 0))  # or its bytecode may pass for current
    assert "null bytes" in start(bundle).communicate(timeout=PATIENCE)[1]
    played(start(bundle))


def test_two_bundles_keep_apart_and_a_long_unused_one_is_cleared_away(bundle, tmp_path):
    newer, newest = (make_bundle(tmp_path / name, [name]) for name in ("newer", "newest"))
    unused, used = folder_of(bundle), folder_of(newer, ["newer"])
    assert unused.exists()
    for folder in (unused, used):
        os.utime(folder / cache.INVENTORY, (0, 0))
    folder_of(newer, ["newer"])
    folder_of(newest, ["newest"])
    assert (unused.exists(), used.exists()) == (False, True)
    played(start(bundle))


def test_an_unwritable_cache_gives_way_to_a_private_temporary_folder(bundle, tmp_path):
    Path(os.environ["TTR_PEER_HOME"]).write_text("not a folder")
    spare = folder_of(bundle).parent
    assert spare.parent == tmp_path / "temporary"
    spare.chmod(0o777)
    assert "set TTR_PEER_HOME to a folder that you can write to" in refusal(start(bundle))


def test_a_full_disk_gets_one_line_and_does_no_harm(bundle):
    full = at_the_hundredth_map("raise OSError(28, 'No space left on device')")
    assert "No space left on device); free some space" in refusal(start(bundle, after=full))
    played(start(bundle))


@pytest.mark.parametrize("member", ["parts/", "contents.json", "launcher/cache", "launcher/unpack"])
def test_a_damaged_file_gets_one_line_and_does_no_harm(bundle, original, member):
    with ZipFile(bundle) as archive:
        [entry] = [each for each in archive.infolist() if each.filename.startswith(member)]
    with bundle.open("r+b") as file:
        file.seek(entry.header_offset + 30 + len(entry.filename) + entry.compress_size // 3)
        file.write(bytes(40))
    assert refusal(start(bundle)) == "This copy of ttr-peer is damaged; copy the file again."
    played(start(original))


@pytest.mark.parametrize("share", [0.01, 0.5, 0.999])
def test_a_half_copied_file_says_so(bundle, share):
    os.truncate(bundle, int(bundle.stat().st_size * share))
    assert "wasn't copied to its end. Copy it again" in start(bundle).communicate()[1]


def uname(release, machine):
    return f"os.uname = lambda: os.uname_result(('', '', {release!r}, '', {machine!r}))"


def on(system):
    return f"import launcher.start; sysconfig.get_config_vars(); sys.platform = {system!r}; "


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("sys.version_info = (3, 9, 6)", "This is Python 3.9; install Python 3.11 or later"),
        ("sys.version_info = (3, 99, 0)", "This is Python 3.99; run this file with"),
        ("sys.maxsize = 2**31 - 1", "This is a 32-bit Python; run this file with"),
        ("sys.implementation.name = 'pypy'", "This is pypy; run this file with"),
        ("sysconfig.get_config_vars()['Py_GIL_DISABLED'] = 1", "a free-threaded Python"),
        ("os.confstr = lambda _: 'glibc 2.17'", "has glibc 2.17, and this file needs glibc 2.28"),
        ("os.confstr = lambda _, ask=os.confstr: ask('unknown')", "This Linux has musl"),
        (uname("6.1", "riscv64"), "This is linux on riscv64"),
        (on("freebsd14") + uname("14.0", "amd64"), "This is freebsd14 on amd64"),
        (on("darwin") + uname("18.7.0", "x86_64"), "needs macOS 10.15 or later"),
        (on("win32") + "sysconfig.get_platform = lambda: 'mingw_x86_64'", "a MinGW Python"),
    ],
)
def test_an_unsupported_python_or_system_gets_one_line(bundle, change, said):
    after = f"sysconfig.get_config_vars(); sys.path.append({str(bundle)!r}); {change}"
    assert said in refusal(start(bundle, after=after))
    assert not Path(os.environ["TTR_PEER_HOME"]).exists()


@pytest.mark.parametrize(("release", "machine"), [("19.6.0", "x86_64"), ("25.1.0", "arm64")])
def test_a_mac_is_recognised(bundle, release, machine):
    after = f"sys.path.append({str(bundle)!r}); {on('darwin')}{uname(release, machine)}"
    played(start(bundle, after=after))


def test_the_first_lines_use_no_syntax_that_old_pythons_lack(original):
    with ZipFile(original) as archive:
        tree = ast.parse(archive.read("__main__.py").decode("ascii"), feature_version=(3, 4))
    assert not [node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr | ast.arg)]
