"""A map that is imported on Windows is the one that is imported on Linux."""

import subprocess

import pytest

from maps import load_map
from tests.maps.importing.files import workbook
from tests.windows.wine import windows_path

pytestmark = pytest.mark.full


def test_made_positions_colours_and_tickets_are_the_same(windows, tmp_path):
    rows = [(route.a, route.b, route.length) for route in load_map("europe").board.routes]
    (path := tmp_path / "lake.xlsx").write_bytes(workbook(Routes=[*rows, ("서울", rows[0][0], 8)]))
    command = [*windows.command, "-m", "p2p_ttr", "maps", "import", windows_path(path)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    assert done.stdout.decode().splitlines() == load_map(str(path)).text.splitlines()
