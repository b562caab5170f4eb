"""The file that scripts/bundle.py makes, on Pythons that have none of our libraries."""

import json
import subprocess
import sys
from zipfile import ZipFile

import pytest
from bundling.targets import TARGETS
from filelock import FileLock

from tests.maps.importing.files import ROUTES, workbook
from tests.namespaces import lan
from tests.processes import CODE, PATIENCE, ROOT, Room, agreed_result, environment
from tests.session.test_expert import searches_in_one_child
from tests.ui.web.served import plays_in_the_page
from tests.windows.wine import bare_windows, windows_path  # noqa: F401

pytestmark = pytest.mark.full

BARE_PYTHON = (sys.executable, "-I", "-S")
QUICK_GAME = ("--map", "new-york", "--auto", "easy", "--level", "easy")


@pytest.fixture(scope="module")
def bundle(tmp_path_factory, worker_id):
    """Built once for all workers."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    path = shared / "USB 메모리" / "ttr-peer.pyz"
    with FileLock(shared / "bundle.lock"):
        if not path.exists():
            subprocess.run(
                [sys.executable, ROOT / "scripts/bundle.py", "--output", path], check=True
            )
    return path


@pytest.fixture
def room(tmp_path):
    with Room(tmp_path / "내 폴더") as room:
        yield room


def run(home, *command):
    done = subprocess.run(
        command,
        env=environment(home),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_it_serves_every_target_in_under_100_mb(bundle):
    with ZipFile(bundle) as archive:
        assert list(json.loads(archive.read("contents.json"))) == [each.name for each in TARGETS]
    assert bundle.stat().st_size < 100e6


def test_two_peers_find_each_other_and_play_with_no_route_out(bundle, room):
    assert subprocess.run([*BARE_PYTHON, "-c", "import zmq"], capture_output=True).returncode
    net = room.enter_context(lan(2))
    for host in net:
        assert "default" not in run(room.folder, *host.prefix, "ip", "route")
    program, auto = (*BARE_PYTHON, bundle), ("--auto", "easy")
    ann = room.host("Ann", "--players", 2, *auto, game_map="new-york", on=net[0], program=program)
    bo = room.start("Bo", "join", "--code", CODE, *auto, on=net[1], program=program)
    assert agreed_result(ann, bo)["audit"] == "ok"


def test_the_arena_starts_workers_and_the_bundle_itself(bundle, tmp_path):
    rival = f'"{sys.executable}" -I -S "{bundle}" bot'
    match = ("arena", "easy", rival, "--map", "new-york", "--games", "2", "--jobs", "2", "--json")
    report = json.loads(run(tmp_path, *BARE_PYTHON, bundle, *match).splitlines()[-1])
    assert [bot["forfeits"] for bot in report["bots"]] == [0, 0]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_an_expert_gets_its_child_process(bundle, room):
    searches_in_one_child(room, program=(*BARE_PYTHON, bundle))


def test_it_serves_the_page(bundle, room):
    plays_in_the_page(room, program=(*BARE_PYTHON, bundle))


def test_it_imports_a_spreadsheet(bundle, tmp_path):
    (tmp_path / "lake.xlsx").write_bytes(workbook(Routes=ROUTES))
    text = run(tmp_path, *BARE_PYTHON, bundle, "maps", "import", tmp_path / "lake.xlsx")
    assert '{ from = "Hill", to = "Ford", length = 2, colour = "red" }' in text


def test_it_speaks_korean(bundle, tmp_path):
    assert "뮌헨" in run(tmp_path, *BARE_PYTHON, bundle, "maps", "show", "europe", "--lang", "ko")


def test_it_knows_its_version(bundle, tmp_path):
    installed = run(tmp_path, sys.executable, "-m", "p2p_ttr", "--version")
    assert run(tmp_path, *BARE_PYTHON, bundle, "--version") == installed


def test_two_first_starts_play_solo_games_on_windows(bundle, room, bare_windows):  # noqa: F811
    program = (*bare_windows.command, windows_path(bundle))
    for peer in [room.start("Ann", "solo", *QUICK_GAME, program=program) for _ in range(2)]:
        assert agreed_result(peer)["audit"] == "ok"
