from dataclasses import replace
from functools import cache
from statistics import median

import pytest

from maps import built_in_maps, load_map, parse_map
from maps.picture import default_labels, drawings, place_names, text_width
from maps.picture.drawings import decode, drawing_for, encode, geometry, shipped_drawing
from maps.picture.lettering import in_two_lines
from maps.picture.settling import make_plan
from tests.maps import pictures
from tests.maps.samples import EDITIONS, EXAMPLE, ten_times_usa

GENERATED = [f"generated {seed}" for seed in range(5)]
PLANS = [*built_in_maps(), "example", "europe, made afresh", *GENERATED]


@cache
def plan_of(name):
    if name in GENERATED:
        return make_plan(pictures.generated(GENERATED.index(name)))
    if name == "example":
        return make_plan(parse_map(EXAMPLE).board)
    if name.endswith("afresh"):
        return make_plan(load_map("europe").board)
    return shipped_drawing(load_map(name).board).plan


def assert_cars_are_clear(plan):
    assert pictures.colliding_cars(plan) == set()
    assert pictures.cars_on_cities(plan) == set()
    assert pictures.crossing_links(plan) == set()


def assert_names_are_clear(plan, labels):
    names = place_names(plan, labels)
    assert pictures.names_on_things(plan, names) == set()
    assert pictures.doubtful_names(plan, names) == set()
    for city, name in names.items():
        assert "".join(name.lines).replace(" ", "") == labels[city].replace(" ", "")
        assert name.box.width == pytest.approx(max(map(text_width, name.lines)) * name.size)
    return names


@pytest.mark.parametrize(("name", "edition"), EDITIONS)
def test_every_edition_has_the_stored_picture_of_its_board(name, edition):
    """If a board's cities or routes have changed, run scripts/pictures.py."""
    board = load_map(name, edition).board
    plan, same = shipped_drawing(board).plan, plan_of(name)
    assert (plan.cities, plan.rows) == (same.cities, same.rows)
    assert [len(plan.tracks[it.id].cars) for it in board.routes] == [
        route.length for route in board.routes
    ]


@pytest.mark.parametrize("name", PLANS)
def test_cars_touch_no_other_car_and_no_city(name):
    assert_cars_are_clear(plan_of(name))


@pytest.mark.parametrize("name", PLANS)
def test_cars_are_of_nearly_one_size(name):
    lengths = [car.length for _, car in pictures.cars_of(plan_of(name))]
    assert 0.65 < min(lengths) / median(lengths) <= max(lengths) / median(lengths) < 1.25


@pytest.mark.parametrize("name", PLANS)
def test_names_cover_nothing_and_can_be_taken_for_no_other_city(name):
    plan = plan_of(name)
    names = assert_names_are_clear(plan, default_labels(plan.board))
    if name in built_in_maps():
        assert [city for city, it in names.items() if it.pointer] == []


@pytest.mark.parametrize("name", built_in_maps())
@pytest.mark.parametrize(("letter", "share"), [("서", 0.5), ("サ", 0.9)])
def test_names_in_wide_letters_are_as_clear(name, letter, share):
    plan = plan_of(name)
    labels = default_labels(plan.board).items()
    assert_names_are_clear(plan, {city: letter * round(len(it) * share) for city, it in labels})


def test_the_judges_notice_each_fault():
    plan = plan_of("example")
    names = place_names(plan, default_labels(plan.board))
    first, *_, last = plan.rows
    doubled = replace(plan, rows={**plan.rows, first: plan.rows[last]})
    assert pictures.colliding_cars(doubled)
    assert pictures.crossing_links(doubled)
    on_a_car = replace(plan, cities={**plan.cities, "Fernhill": plan.tracks[0].cars[0].centre})
    assert pictures.cars_on_cities(on_a_car)
    box = names["Fernhill"].box
    moved = names["Fernhill"]._replace(box=box.moved(plan.rows[first].at(0.5) - box.centre))
    assert pictures.names_on_things(plan, {"Fernhill": moved})
    assert pictures.doubtful_names(plan, {"Fernhill": names["Eastport"]})


@pytest.mark.parametrize(
    "spot",
    [lambda n: (0.5, 0.5), lambda n: (n / 10, 0.5), lambda n: (n / 1000, n % 3 / 1000)],
    ids=["one spot", "one line", "one corner"],
)
def test_a_map_with_careless_positions_still_has_clear_names(spot):
    board = parse_map(EXAMPLE).board
    cities = [replace(city, x=spot(n)[0], y=spot(n)[1]) for n, city in enumerate(board.cities)]
    plan = make_plan(replace(board, cities=tuple(cities)))
    assert_names_are_clear(plan, default_labels(board))
    assert max(plan.frame.width, plan.frame.height) < 3000


def test_a_tangled_map_has_all_its_cars_and_clear_names():
    plan = make_plan(pictures.tangle(cities=12, routes=30, length=3))
    assert len(pictures.cars_of(plan)) == 90
    assert_names_are_clear(plan, default_labels(plan.board))


@pytest.mark.full
def test_a_map_ten_times_the_size_of_usa_is_as_clear():
    plan = make_plan(parse_map(ten_times_usa()).board)
    assert_cars_are_clear(plan)
    assert_names_are_clear(plan, default_labels(plan.board))


def test_the_order_of_a_maps_lines_changes_nothing():
    board = parse_map(EXAMPLE).board
    routes = [replace(it, id=n, a=it.b, b=it.a) for n, it in enumerate(board.routes[::-1])]
    other = replace(board, cities=board.cities[::-1], routes=tuple(routes))
    assert geometry(other) == geometry(board)
    assert make_plan(other).rows == plan_of("example").rows


def test_a_longer_route_needs_another_picture():
    board = load_map("london").board
    longer = replace(board.routes[0], length=board.routes[0].length + 1)
    changed = replace(board, routes=(longer, *board.routes[1:]))
    assert shipped_drawing(changed) is None
    assert decode(changed, encode(shipped_drawing(board)).encode()) is None


def test_built_in_and_cached_boards_need_no_new_plan(tmp_path, monkeypatch):
    made = drawing_for(parse_map(EXAMPLE).board, tmp_path)
    monkeypatch.delattr(drawings, "make_plan")
    assert encode(drawing_for(parse_map(EXAMPLE).board, tmp_path)) == encode(made)
    assert drawing_for(parse_map(load_map("usa").text).board, tmp_path).ground.credit


@pytest.mark.parametrize("damage", [b"", b"\xff", b"[]", b'{"geometry": 1}', b"[" * 50])
def test_a_damaged_cache_is_made_again(tmp_path, damage):
    drawing_for(parse_map(EXAMPLE).board, tmp_path)
    [file] = tmp_path.iterdir()
    whole = file.read_bytes()
    file.write_bytes(damage)
    drawing_for(parse_map(EXAMPLE).board, tmp_path)
    assert file.read_bytes() == whole


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Empire State Building", ("Empire State", "Building")),
        ("La Chaux-de-Fonds", ("La Chaux-", "de-Fonds")),
        ("ソルト・レイクシティ", ("ソルト・", "レイクシティ")),
        ("Constantinople", None),
    ],
)
def test_names_break_between_words(text, lines):
    assert in_two_lines(text) == lines
