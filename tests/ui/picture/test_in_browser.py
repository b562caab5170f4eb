"""The printed picture in a real Chromium, with real letters."""

import pytest

from maps import built_in_maps, load_map
from maps.picture import default_labels, drawing_for, place_names
from p2p_ttr.ui.picture import printable_svg

pytestmark = pytest.mark.full

UNDER = """(points) => points.map(([x, y]) => {
    const at = new DOMPoint(x, y).matrixTransform(document.documentElement.getScreenCTM());
    const found = document.elementFromPoint(at.x, at.y).closest("[data-route], [data-city]");
    return found.dataset.route ?? found.dataset.city;
})"""
WIDTHS = """() => [...document.querySelectorAll(".name")].map((name) =>
    Math.max(...[...name.children].map((line) => line.getComputedTextLength())))"""


@pytest.fixture(params=built_in_maps())
def shown(request, tmp_path, visit):
    board = load_map(request.param).board
    (file := tmp_path / "board.svg").write_text(printable_svg(board), encoding="ascii")
    return drawing_for(board).plan, visit(file.as_uri())


def test_a_click_on_a_car_or_a_city_finds_it_and_no_neighbour(shown):
    plan, page = shown
    wanted = [(car.centre, str(id)) for id, track in plan.tracks.items() for car in track.cars]
    wanted += [(spot, city) for city, spot in plan.cities.items()]
    found = page.evaluate(UNDER, [(at.real, at.imag) for at, _ in wanted])
    assert found == [name for _, name in wanted]


def test_names_are_no_wider_than_estimated(shown):
    plan, page = shown
    names = place_names(plan, default_labels(plan.board))
    widths = zip(plan.board.cities, page.evaluate(WIDTHS), strict=True)
    assert [city.name for city, width in widths if width > names[city.name].box.width + 2] == []
