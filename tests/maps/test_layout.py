import subprocess
import sys
from cmath import phase
from dataclasses import replace
from math import pi
from pathlib import Path

import pytest

import maps
from maps.layout import AREAS, layout_for
from maps.layout.cache import stored_layouts
from maps.layout.files import decode, encode, geometry
from maps.layout.router import LineFinder
from maps.layout.search import Effort, search
from tests.ui.board.boards import BUILT_IN, mesh

ROOT = Path(__file__).resolve().parents[2]


def no_search(done):
    raise AssertionError("a layout was searched for")


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_board_has_a_stored_layout_with_no_crossing_for_each_area(name):
    board = maps.load_map(name).board
    assert len(stored_layouts(board)) == len(AREAS)
    for area in AREAS:
        layout = layout_for(board, *area, progress=no_search)
        assert layout.fits(*area)
        assert not layout.crossings
        assert len(layout.plates) == len(board.cities)
        assert layout.names == "full" or area == AREAS[-1]


@pytest.mark.parametrize("name", BUILT_IN)
def test_compass_directions_stay_roughly_true(name):
    board = maps.load_map(name).board
    true = {city.name: complex(city.x * board.aspect, city.y) for city in board.cities}
    for layout in stored_layouts(board):
        drawn = {
            plate.city: complex(
                (plate.x + plate.width / 2) / layout.width * board.aspect, plate.y / layout.height
            )
            for plate in layout.plates
        }
        errors = [
            abs(phase((drawn[r.b] - drawn[r.a]) / (true[r.b] - true[r.a]))) for r in board.routes
        ]
        assert max(errors) < pi / 2
        assert sum(errors) / len(errors) < pi / 8


def test_editions_and_edited_copies_share_the_stored_layouts():
    usa = maps.load_map("usa").board
    routes = [replace(r, id=n, colour="red") for n, r in enumerate(reversed(usa.routes))]
    copy = replace(usa, name="mine", cities=usa.cities[::-1], routes=tuple(routes), tickets=())
    for board in (copy, maps.load_map("usa", "1910").board):
        assert layout_for(board, 140, 44, progress=no_search).lines == stored_layouts(usa)[0].lines


def test_a_layout_is_not_used_once_its_plates_or_badges_are_too_small():
    usa = maps.load_map("usa").board
    longer = (replace(usa.routes[0], length=12), *usa.routes[1:])
    assert geometry(replace(usa, routes=longer)) != geometry(usa)
    assert not stored_layouts(replace(usa, rules=replace(usa.rules, stations=3)))


def test_other_areas_get_the_largest_layout_that_fits_or_else_the_smallest():
    usa = maps.load_map("usa").board
    large, medium, small = stored_layouts(usa)
    for area, layout in {
        (300, 90): large,
        (140, 30): medium,
        (100, 60): small,
        (0, 0): small,
    }.items():
        assert layout_for(usa, *area, progress=no_search) is layout


def test_a_made_layout_reports_progress_and_is_cached(tmp_path):
    board, steps = mesh(3, 2), []
    made = layout_for(board, 120, 30, tmp_path / "new", steps.append)
    assert steps == sorted(steps) and steps[0] < 0.1 and steps[-1] == 1
    again = layout_for(mesh(3, 2), 125, 28, tmp_path / "new", no_search)
    assert (again.plates, again.lines) == (made.plates, made.lines)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"1", b"2", 8),
        lambda data: b"\xff" + data,
        lambda data: b"[]",
        lambda data: b"[" * 100_000,
    ],
)
def test_a_damaged_cache_is_made_again(tmp_path, damage):
    board = mesh(2, 2)
    layout_for(board, 80, 18, tmp_path)
    (path,) = tmp_path.iterdir()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    layout_for(board, 80, 18, tmp_path)
    assert path.read_bytes() == whole


def test_a_draft_comes_first_for_a_small_share_of_the_work_and_is_not_cached(tmp_path, monkeypatch):
    searches, route = [], LineFinder.route
    monkeypatch.setattr(
        LineFinder, "route", lambda *a, **k: searches.append(None) or route(*a, **k)
    )
    board, drafts = mesh(6, 4), []

    def draft(layout):
        drafts.append((layout, len(searches), list(tmp_path.iterdir())))

    made = layout_for(board, 118, 24, tmp_path, draft=draft)
    ((layout, work, cached),) = drafts
    assert layout.fits(118, 24) and len(layout.plates) == len(board.cities) and not cached
    assert work < len(searches) / 5
    assert layout_for(board, 118, 24, tmp_path, draft=no_search).lines == made.lines


def test_a_layout_can_be_refined_into_a_lower_area():
    board = maps.load_map("new-york").board
    start = layout_for(board, 118, 24)
    run = search(board, start.width, 21, "full", 0, Effort(0, 60_000, 5000), start=start)
    assert run.layout.fits(start.width, 21) and not run.missing
    assert {line.path for line in start.lines} & {line.path for line in run.layout.lines}


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    assert layout_for(mesh(2, 2), 80, 18, tmp_path / "file" / "cache").fits(80, 18)


def test_a_board_too_large_for_the_area_gets_a_larger_canvas():
    board = mesh(10, 6)
    layout = layout_for(board, 80, 18)
    assert not layout.fits(80, 18)
    assert not layout.crossings and len(layout.plates) == len(board.cities)
    for route in board.routes:
        box = layout.route_box(route.b, route.a)
        assert box.x + box.width <= layout.width and box.y + box.height <= layout.height
        assert box.y <= layout.city_box(route.a).y < box.y + box.height


def test_the_script_makes_the_same_layout_from_the_same_seed(tmp_path):
    options = ["london", "--area", "118x24", "--runs", "1", "--effort", "1", "--seed", "5"]
    for folder in "ab":
        command = [sys.executable, "scripts/layout.py", *options, "--folder", tmp_path / folder]
        subprocess.run(command, check=True, cwd=ROOT, timeout=300)
    first, second = ((tmp_path / folder / "london-118x24.json").read_bytes() for folder in "ab")
    board = maps.load_map("london").board
    assert first == second == encode(board, decode(board, first)).encode()
