"""A faulty map is refused with every fault, each with its line and what to do."""

import pickle

import pytest

from maps import MapError, limits, load_map, parse_map
from tests.maps.samples import EXAMPLE, FROZEN, edited, faults_of, line_of


def test_all_faults_come_at_once(tmp_path):
    text = edited(
        EXAMPLE,
        ('  { name = "Fernhill"', '  { name = "Far Isle", x = 1, y = 1 },\n  { name = "Fernhill"'),
        ('to = "Millbrook", length = 2, colour = "yellow"', 'to = "Milbrook", length = 2'),
        ('length = 4, colour = "green"', 'length = 4, colour = "gren"'),
        ('to = "Eastport", points = 7', 'to = "Far Isle", points = 7'),
        ("hand = 2", "hand = 12"),
        ("first_offer = 2", "first_offer = 4"),
    )
    path = tmp_path / "isle.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(MapError) as caught:
        load_map(str(path))
    expected = {
        "Milbrook": 'There is no city "Milbrook". Did you mean "Millbrook"?',
        "gren": '"colour" can\'t be "gren". Did you mean "green"?',
        'to = "Far Isle"': "The ticket Gull Point - Far Isle can't be completed: "
        "no routes join them. Add a route, or change the ticket.",
        "cards =": "The deck has 38 cards, but 3 hands and the row take 41. "
        "Add cards, or lower max_players or hand.",
        "first_offer": "3 players are dealt 12 tickets; the map has 10. "
        "Add tickets, or lower max_players or first_offer.",
    }
    assert str(caught.value).splitlines() == [
        f"{path} has 5 faults:",
        *(f"  line {line_of(text, part)}: {words}" for part, words in expected.items()),
    ]
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 1", "format = 3", "Update ttr-peer"),
        ("format = 1", 'format = "one"', "format = 2"),
        ("aspect = 1.2", "aspect = nan", "a number from 0.2 to 5"),
        ("aspect = 1.2", "aspect = 1,2", "decimal point"),
        ('"Frozen Lake"', "“Frozen Lake", "straight quotes"),
        ("x = 0.5, y = 0.5", "x = .5, y = 0.5", "a 0 before the decimal point"),
        ("x = 0.5, y = 0.5", "x: 0.5, y: 0.5", "not a colon"),
        ("x = 0.5, y = 0.5", "x = 0.5 y = 0.5", "a comma between"),
        ("x = 0.5, y = 0.5", "x = 0.5, x = 0.5", "given twice"),
        ("length = 1 }", "length = 1, colour = red }", "words in quotes"),
        ('"Frozen Lake"', '"Frozen: Lake', "never closed"),
        ('"Frozen Lake"', '"It’s: {ice" !', "Check the quotes"),
        ("Shore = 3", "해변 = 3", "beyond A to Z in quotes"),
        ("wilds = 1", "ferry = true", "as in wilds = 1"),
        ("hand = 3", "Trains = 3", 'Write "pieces"'),
        ("aspect = 1.2", "stations = 2", "under a [rules] heading"),
        ('from = "서울"', 'from = "서을"', 'Did you mean "서울"?'),
        ("tunnel = true", "tunnel = 1", "true or false"),
        ("tunnel = true", "tunel = true", 'Did you mean "tunnel"?'),
        ("tunnel = true", "tunnel = true, Tunnel = true", "given twice"),
        ("tunnel = true", "tunnel = true, wilds = 1", "only one of"),
        ("x = 0.5, y = 0.5", "x = 50, y = 0.5", "a number from 0 to 1"),
        ("x = 0.5, y = 0.5", "x = 0.5", '"y" is missing'),
        ("attraction = 2", 'short = "alb"', 'Two cities are called "alb"'),
        ("attraction = 2", 'short = "서울시"', "too wide"),
        ("attraction = 2", 'medium = "서울특별시청"', "too wide"),
        ("attraction = 2", 'district = "Hill"', "under [districts]"),
        ("attraction = 2", 'country = "서울"', "both a city and a country"),
        ('{ name = "東京"', '{ name = "ÅLBY", x = 0, y = 0 }, { name = "東京"', "Two cities"),
        ('{ name = "東京"', '"Oslo", { name = "東京"', 'An entry of "cities"'),
        ("Shore = 3", "Hill = 1\nShore = 3", "fewer than two cities"),
        ("length = 1 }", "length = 5 }", "Add that length to route_points"),
        ("length = 1 }", 'length = "one" }', "a whole number"),
        ("length = 1 }", "length = 0 }", "from 1 to 20"),
        ("length = 1 }", "length = 1.5 }", "a whole number"),
        ("length = 1 }", 'length = 1, colour = "green" }', "no green cards"),
        ("length = 1 }", 'length = 1, colour = "wild" }', "Choose from: red, orange"),
        ("length = 1 }", 'length = 1 }, { from = "서울", to = "서울", length = 1 }', "to itself"),
        ("wilds = 1", "wilds = 3", "asks for 3 wilds but is 2 long"),
        ("any_cards = 2", "any_cards = 1", "2 or more"),
        ('to = "West 2", points', 'to = "West 1", points', "to itself"),
        ('to = "West 2", points', 'to = "West", points', "needs no route"),
        ("points = 8", "points = -8", "from 1 to 1000"),
        ("West = 3", "Wesst = 3", 'Did you mean "West"?'),
        ('["few"]', '["few", "many"]', 'No edition plays the set "many"'),
        ("quick = 5", "quik = 5", 'Did you mean "quick"?'),
        ("red = 12", "red = 12, rose = 1", 'No card is "rose"'),
        ("red = 12", "red = 2000", "The limit is 2000"),
        ("hand = 3", "cities = []\nhand = 3", "above the first [heading]"),
        ("keep = 2", "keep = 3", "Lower keep to 2"),
        ("last_round_at = 1", "last_round_at = 10", "Lower last_round_at to 9"),
        ("min_players = 2", "min_players = 9", "from 2 to 8"),
        ('"longest",', '"shortest",', "Choose from: tickets"),
        ("first_long = 0", "first_long = 1", "Edition quick: 2 players are dealt 2 long"),
    ],
)
def test_one_mistake_gives_one_fault_on_its_line(old, new, words):
    text = edited(FROZEN, (old, new))
    (fault,) = faults_of(text)
    assert words in str(fault)
    assert fault.line == line_of(FROZEN, old)


def test_toml_1_1_is_read_on_every_python():
    text = edited(
        FROZEN, ("x = 0.5, y = 0.5", "x = 0.5,\ny = 0.5"), ("length = 1 }", "length = 1, }")
    )
    new, old = parse_map(text).board, parse_map(FROZEN).board
    assert (new.cities, new.routes) == (old.cities, old.routes)


def test_an_entry_that_is_never_closed_is_found_at_the_next():
    (fault,) = faults_of(edited(FROZEN, ("length = 1 }", "length = 1")))
    assert "Close the entry before" in str(fault)
    assert fault.line == line_of(FROZEN, "length = 1 }") + 1


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [("},\n", "} # west\n\n", "Add a comma"), ("\n]\n", "\n", "Close the list above")],
)
def test_a_slip_that_shows_only_on_a_later_line_is_traced_back(old, new, words):
    (fault,) = faults_of(edited(EXAMPLE, (old, new)))
    assert words in fault.advice


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("eurpoe", "europe"), ("Nordic", "nordic-countries"), ("isle", "isle.toml")],
)
def test_an_unknown_map_gets_a_guess(typed, meant, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "isle.toml").touch()
    with pytest.raises(MapError, match=f'Did you mean "{meant}"'):
        load_map(typed)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("pieces = 12", "pieces = 6", "it takes 7 pieces, and a player has 6"),
        ("pieces = 12", "pieces = 3", "is 4 long, but a player has 3 pieces"),
        ("wild = 6", "wild = 0", "could not pay for Eastport - Seal Rock"),
        ("red = 8, yellow = 8, green = 8, blue = 8, ", "", "no coloured cards"),
        ("points = 7 }", "points = 7, long = true }", "never dealt"),
        ("first_keep = 1", "first_keep = 3", "Lower first_keep to 2"),
        ("hand = 2", "min_players = 4", "Lower min_players to 3"),
        ("hand = 2", "first_long = 8", "The first offer has 10 tickets"),
        ("hand = 2", "route_points = {}", "No route has points"),
        (EXAMPLE, " \n", "The map is empty"),
        (EXAMPLE, "\ud800", "not valid Unicode"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_map_that_could_not_be_played_is_refused(old, new, words):
    assert any(words in str(fault) for fault in faults_of(edited(EXAMPLE, (old, new))))


@pytest.mark.parametrize("sign", ["\\u001b[2J", "\\n", "\\t", "\x9b", "\u202e", "\u200b", "\u3164"])
@pytest.mark.parametrize("name", ["Frozen Lake", "東京", "sledges", "few"])
def test_names_that_could_steer_a_terminal_are_refused(name, sign):
    faults = faults_of(FROZEN.replace(f'"{name}"', f'"{name}{sign}"'))
    assert any("control or invisible" in fault.problem for fault in faults)
    assert all(str(fault).isprintable() for fault in faults)


def test_lines_are_found_in_every_style_of_toml():
    text = """format = 1
title = '''
Two [towns]''' # = { "
rules.max_players = 2
rules."hand" = 99
[[cities]]
name = "A]"
x = 0
y = 0
[[ cities ]]
name = 'B#'
x = 2
y = 1e0
[[routes]]
from = "A]"
to = "B#"
length = 1
[[tickets]]
from = "A]"
copies = 6
[tickets.to]
"B#" = 0"""
    assert [fault.line for fault in faults_of(text)] == [5, 12, 22]


def more(key, item, count):
    return edited(EXAMPLE, (f"{key} = [\n", f"{key} = [\n" + f"{item},\n" * count))


ROUTE = '{ from = "Fernhill", to = "Eastport", length = 1 }'
TICKET = '{ from = "Fernhill", to = "Eastport", points = 1, copies = 1000 }'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (EXAMPLE + "#" * limits.FILE_BYTES, "over 1,000,000 bytes"),
        (EXAMPLE + "#" + "서" * (limits.FILE_BYTES // 3), "over 1,000,000 bytes"),
        ("a = " + "[" * 100_000, "nested more than 8"),
        ("a = " + "{ a = " * 100_000, "nested more than 8"),
        ("a." * 100_000 + "a = 1", "nested more than 8"),
        ("[" + '"a".' * 100_000 + "a]", "nested more than 8"),
        ("a = 0x" + "f" * 100_000, "longer than 200"),
        ('a = "' + "\u0301\u0316" * 100_000, "longer than 200"),
        ("a = [" + "1," * 200_000 + "]", "more than 250,000 words"),
        (more("cities", "{}", limits.CITIES), "The limit is 600"),
        (more("routes", "{}", limits.ROUTES), "The limit is 2000"),
        (more("tickets", "{}", limits.TICKETS), "The limit is 2000"),
        (more("tickets", TICKET, 2), "there are 2010 tickets"),
        (more("routes", ROUTE, 4), "Fernhill - Eastport has too many tracks"),
        (more("routes", ROUTE, 40), ": Eastport has too many tracks"),
        (more("routes", "{}", 1000), "Checking stopped here"),
        (EXAMPLE + "".join(f"[editions.e{n}]\n" for n in range(13)), "The limit is 12"),
        (EXAMPLE + "[districts]" + "".join(f"\n{n} = 1" for n in range(301)), "limit is 300"),
    ],
    ids=lambda value: value if len(value) < 50 else "map",
)
def test_past_a_limit_a_map_is_refused(text, words):
    faults = faults_of(text)
    assert any(words in str(fault) for fault in faults)
    assert len(faults) <= limits.FAULTS + 1


def test_too_many_uses_of_stations_are_refused():
    cities = [f'{{ name = "{n}", x = 0, y = 0 }}' for n in range(10)]
    routes = [f"{{ from = {a}, to = {b}, length = 1 }}" for a in range(10) for b in range(a)]
    text = f"""format = 1
        title = "Knot"
        cities = [{", ".join(cities)}]
        routes = [{", ".join(routes)}]
        tickets = [{{ from = 1, to = 2, points = 1, copies = 15 }}]
        rules.stations = """
    assert parse_map(text + "4").board.rules.stations == 4
    assert "more than 50,000 ways" in str(faults_of(text + "5")[0])
