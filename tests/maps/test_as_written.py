"""Our own format takes positions in any unit or none, long routes, long names and no tickets."""

import re
import tomllib
from dataclasses import asdict, replace

import pytest

from maps import load_map, parse_map
from maps.typed_toml import as_meant
from tests.maps.samples import EXAMPLE, edited, faults_of, play_out, ten_times_usa

TICKETS = 'tickets = [{ from = "Hill", to = "Port", points = 5, copies = 15 }]\n'


def towns(hill="", ford="", port="", length=2, ending=TICKETS):
    return f"""format = 1
title = "Three Towns"  # ours
cities = [
  {{ name = "Hill"{hill and ", "}{hill} }},
  {{ name = "Ford"{ford and ", "}{ford} }},
  {{ name = "Port"{port and ", "}{port} }},
]
routes = [
  {{ from = "Hill", to = "Ford", length = {length} }},
  {{ from = "Ford", to = "Port", length = 3 }},
]
{ending}"""


def spots(text):
    return [(city.x, city.y) for city in parse_map(text).board.cities]


@pytest.mark.parametrize(
    "given",
    [
        ("x = 500, y = 80", "x = 100, y = 700", "x = 900, y = 700"),
        ("x = 0, y = -3", "x = -2, y = 0", "x = 2, y = 0"),
        ("lat = 50, lon = 8", "lat = 49, lon = 7", "Latitude = 49, lng = 9"),
        ("lat = -16, lon = 180", "lat = -17, lon = 179", "lat = -17, lon = -179"),
    ],
)
def test_pixels_and_degrees_fill_the_board_the_right_way_up(given):
    assert spots(towns(*given)) == [(0.5, 0.04), (0.04, 0.96), (0.96, 0.96)]


def test_degrees_keep_their_shape_unless_the_map_gives_one():
    text = towns("lat = 61, lon = 8", "lat = 59, lon = 4", "lat = 59, lon = 12")
    assert parse_map(text).board.aspect == 2  # at 60 degrees, one to the east is half as long
    assert parse_map("aspect = 1\n" + text).board.aspect == 1


def test_fractions_stay_as_they_are_and_a_missing_position_is_found_among_them():
    text = towns("x = 0.1, y = 0.5", "", "x = 0.8, y = 0.5")
    hill, ford, port = spots(text)
    assert (hill, port) == ((0.1, 0.5), (0.8, 0.5))
    assert ford == pytest.approx((0.4, 0.5), abs=0.06)
    assert "placed by their routes: Ford." in parse_map(text).assumed[0]
    assert parse_map(EXAMPLE).assumed == ()


def test_positions_change_nothing_that_the_rules_read():
    boards = [parse_map(text).board for text in (towns(), towns("lat = 1, lon = 2"))]
    one, other = (asdict(replace(board, cities=(), aspect=1)) for board in boards)
    assert one == other


def test_a_large_map_with_no_positions_keeps_its_cities_apart():
    found = spots(re.sub(r", x = [\d.]+, y = [\d.]+", "", ten_times_usa()))
    assert len({(round(x * 60), round(y * 60)) for x, y in found}) > 0.95 * len(found)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (("lat = 91, lon = 8", "lat = 49, lon = 7"), "from -90 to 90"),
        (("lat = 50", "lat = 49, lon = 7"), '"lon" is missing'),
        (("x = 5, y = 8", "lat = 49, lon = 7", "lat = 9, lon = 7"), "Use one pair"),
        (("x = inf, y = 8", "x = 49, y = 7"), '"x" can\'t be inf'),
    ],
)
def test_a_position_that_makes_no_sense_is_a_fault(given, words):
    (fault,) = faults_of(towns(*given))
    assert (fault.line, words in str(fault)) == (4, True)


@pytest.mark.parametrize(("length", "points"), [(7, 18), (8, 21), (9, 27), (12, 36)])
def test_the_usual_points_gain_only_the_long_routes_in_use(length, points):
    text = towns(length=length) + "[editions.short]\npieces = 30"
    usual = {1: 1, 2: 2, 3: 4, 4: 7, 5: 10, 6: 15}
    for edition in ("", "short"):
        assert parse_map(text, edition).board.rules.route_points == {**usual, length: points}
    assert parse_map(towns()).board.rules.route_points == usual


def test_a_long_name_gets_short_ones():
    name = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch"
    city = parse_map(towns().replace("Hill", name)).board.cities[0]
    assert (city.name, city.medium, city.short) == (name, "Llanfairp.", "LLA")
    assert "1 to 80 characters" in str(faults_of(towns().replace("Hill", name * 2))[0])


@pytest.mark.parametrize("ending", ["", "Tickets = []", "[rules]\npieces = 9\nmax_players = 3"])
def test_made_tickets_go_into_the_text_that_guests_get(tmp_path, ending):
    (path := tmp_path / "mine.toml").write_text(towns(ending=ending), encoding="utf-8")
    game_map = load_map(str(path))
    board = parse_map(game_map.text).board
    assert board.tickets == game_map.board.tickets
    assert "# ours" in game_map.text
    assert board.rules.pieces == (9 if "pieces" in ending else 3)
    assert any("Tickets were made" in sentence for sentence in game_map.assumed)
    assert play_out(board, board.rules.max_players, seed=1).winners


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("From,To,Length\nHill,Ford,2", "a table in CSV"),
        ('{\n"routes": []}', "This is JSON"),
        ("Hill; 50.1; 8.2\n|| Ford; 2", "a .map file"),
    ],
)
def test_text_of_another_kind_is_named_with_its_command(text, words):
    (fault,) = faults_of(text)
    assert words in fault.problem
    assert "`maps import FILE" in fault.advice


def test_a_map_with_a_slip_is_not_taken_for_another_kind():
    (fault,) = faults_of(edited(EXAMPLE, ("format = 1", "format, 1")))
    assert "not valid TOML" in fault.problem


TYPED = {
    "fence": lambda text: f"```toml\n{text}\n``` \n",
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "wide signs": lambda text: text.translate(str.maketrans(",={}[]3 ", "，＝｛｝［］３\u3000")),
    "curly quotes": lambda text: re.sub(r'"(.*?)"', r"“\1”", text),
    "single curly quotes": lambda text: re.sub(r'"(.*?)"', r"‘\1’", text),
    "quoted numbers": lambda text: re.sub(r"= (\d+|true)", r'= "\1"', text),
    "capitals": lambda text: text.replace("true", "TRUE"),
}


@pytest.mark.parametrize("typed", TYPED.values(), ids=TYPED)
@pytest.mark.parametrize("ending", [TICKETS, ""], ids=["tickets", "none"])
def test_a_map_as_it_is_typed_or_pasted_reads_like_a_clean_one(typed, ending, tmp_path):
    spots = "x = 500, y = 80", "x = 100, y = 700", "x = 900, y = 700"
    text = towns(*spots, "2, tunnel = true", ending).replace("Port", "Port d’Or")
    (clean := tmp_path / "clean.toml").write_text(text, "utf-8")
    (path := tmp_path / "typed.toml").write_text(typed(text), "utf-8")
    game_map = load_map(str(path))
    assert asdict(game_map.board) == asdict(load_map(str(clean)).board)
    assert tomllib.loads(game_map.text)["cities"][0]["name"] == "Hill"


def test_names_and_comments_keep_their_signs_and_faults_their_lines():
    valid = 'a = "“x”，= True\u00a0\\" ３"  # “it’s ＝\nTrue = \'‘y’、\'\nb = """\n＝"“"""\n'
    assert tomllib.loads(valid) and as_meant(valid) == valid
    assert [fault.line for fault in faults_of(f"```\n{towns(length=0)}```")] == [10]
