import json
from xml.etree import ElementTree

import pytest

from maps import built_in_maps, load_map
from p2p_ttr.cli import main
from tests.maps.samples import DOCS, EXAMPLE, edited, line_of


@pytest.fixture
def maps(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path / "home"))
    return lambda *words: (main(["maps", *map(str, words)]), *capsys.readouterr())


def test_the_list(maps):
    status, out, _ = maps()
    assert status == 0
    assert " ".join(out.splitlines()[1].split()) == "usa 2-6 36 100 69 base, 1910, mega, big-cities"
    listed = [json.loads(line)["name"] for line in maps("--json")[1].splitlines()]
    assert tuple(listed) == built_in_maps()


@pytest.mark.parametrize("name", built_in_maps())
def test_an_exported_map_passes_the_check(maps, tmp_path, name):
    path = tmp_path / "mine.toml"
    path.write_text(maps("export", name)[1], encoding="utf-8")
    status, out, _ = maps("check", path)
    assert status == 0
    assert out.startswith(f"{load_map(name).board.title} is ready to play")
    assert json.loads(maps("check", path, "--json")[1])["ok"] is True
    assert json.loads(maps("export", path, "--json")[1])["text"] == load_map(name).text


def test_check_reports_every_fault(maps, tmp_path):
    text = edited(EXAMPLE, ('"red" }', '"rad" }'), ("pieces", "peices"))
    (path := tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    status, out, err = maps("check", path)
    assert (status, out) == (2, "")
    assert 'Did you mean "red"?' in err
    assert 'Did you mean "pieces"?' in err
    status, out, _ = maps("check", path, "--json")
    report = json.loads(out)
    assert (status, report["ok"]) == (2, False)
    assert [f["line"] for f in report["faults"]] == [line_of(text, w) for w in ('"rad"', "peices")]


def test_options_go_before_or_after_the_task(maps):
    before = maps("--json", "--edition", "base", "show", "usa")
    assert before == maps("show", "usa", "--edition", "BASE", "--json")
    assert len(json.loads(before[1])["tickets"]) == 30


def test_show_draws_a_map_of_ones_own(maps):
    status, out, _ = maps("show", DOCS / "example-map.toml", "--ascii")
    assert status == 0
    assert out.isascii()
    assert "Fernhill" in out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["show", "mars"], "Choose from: usa"),
        (["export", "usa", "--edition", "1920"], "Choose from: base"),
        (["check", "absent.toml"], "absent.toml: There is no such file"),
        (["--edition", "mega"], "--edition needs a map"),
        (["show"], "required: M"),
        (["check", "usa", "--play", "0"], "from 1 to 100,000"),
        (["check", "london", "--play", "--players", "5"], "from 2 to 4"),
    ],
)
def test_wrong_usage_is_one_sentence(maps, words, message):
    status, out, err = maps(*words)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert message in err


def test_a_picture_of_an_own_map_is_a_whole_svg_file_in_ascii(maps, tmp_path):
    (path := tmp_path / "mine.toml").write_text(EXAMPLE.replace("Fernhill", "부산"), "utf-8")
    status, out, err = maps("show", path, "--svg")
    assert (status, err, out.isascii()) == (0, "", True)
    root = ElementTree.fromstring(out)
    assert root.find("{*}title").text == "Lantern Isle"
    assert "--card-red" in root.find("{*}style").text
    assert "".join(root.find(".//*[@data-city='부산']").itertext()) == "부산"
    assert len(root.findall(".//*[@data-route]")) == 17


def test_a_picture_is_not_json(maps):
    status, out, err = maps("show", "usa", "--svg", "--json")
    assert (status, "<svg" in out) == (2, False)
    assert "--svg or --json" in err


ROUTES = "From,To,Length\nHill,Ford,2\nFord,부산,3\n부산,Hill,4\n"


def test_an_import_prints_a_map_that_passes_the_check_and_says_what_it_assumed(maps, tmp_path):
    (routes := tmp_path / "my routes.csv").write_text(ROUTES, encoding="utf-8")
    (tmp_path / "cities.csv").write_text("Hill,0,0\nFord,10,20\n부산,30,0", encoding="utf-8")
    status, out, err = maps("import", tmp_path / "*.csv", "--y-up")
    assert (status, "Tickets were made" in err, "--y-up" in err) == (0, True, False)
    assert '{ name = "Ford", x = 0.347, y = 0.04 }' in out
    (path := tmp_path / "mine.toml").write_text(out, encoding="utf-8")
    assert maps("check", path)[::2] == (0, "")
    assert json.loads(maps("import", routes, "--json")[1])["assumed"]

    status, out, err = maps("check", routes)
    assert (status, out) == (2, "")
    assert f'a table in CSV or TSV, not a map file. `maps import "{routes}"' in err


@pytest.mark.parametrize("kind", ["degrees", "no positions", "toml"])
def test_an_import_says_when_it_has_no_y_to_turn_over(maps, tmp_path, kind):
    (given := tmp_path / "routes.csv").write_text(ROUTES, encoding="utf-8")
    if kind == "degrees":
        cities = "name,lat,lon\nHill,37.5,127.0\nFord,36.3,127.4\n부산,35.1,129.0"
        (tmp_path / "cities.csv").write_text(cities, encoding="utf-8")
        given = tmp_path
    elif kind == "toml":
        text = maps("import", given)[1]
        (given := tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    _, plain, quiet = maps("import", given)
    status, out, err = maps("import", given, "--y-up")
    assert (status, out) == (0, plain)
    assert "`--y-up` was not used" in err and "--y-up" not in quiet


def test_play_finds_the_route_nobody_builds_and_the_ticket_that_fails(maps, tmp_path):
    text = """format = 1
        title = "One Bridge"
        cities = [{ name = "A" }, { name = "B" }, { name = "C" }, { name = "D" }]
        routes = [
          { from = "A", to = "B", length = 1 },
          { from = "B", to = "C", length = 1 },
          { from = "C", to = "D", length = 12, wilds = 12 },
        ]
        tickets = [{ from = "A", to = "D", points = 9, copies = 6 }]
        rules = { max_players = 2, pieces = 14, cards = { red = 60, wild = 12 } }"""
    (path := tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    status, out, err = maps("check", path, "--play", 10)
    assert (status, err.splitlines()[-1]) == (0, f"[{'#' * 30}] 10/10")
    assert "2 bots played 10 games" in out
    assert "10 games ended because nobody could move" in out
    assert "  C - D: built in 0 of 10 games" in out
    assert "  A - D (9): failed" in out
    play = json.loads(maps("check", path, "--play", 10, "--json")[1])["play"]
    assert play["unbuilt_routes"] == [{"from": "C", "to": "D", "built": 0}]
    (ticket,) = play["failing_tickets"]
    assert ticket["failed"] == ticket["kept"] >= 40


def test_play_finds_no_fault_with_a_published_board(maps):
    play = json.loads(maps("check", "new-york", "--play", 8, "--json")[1])["play"]
    assert (play["players"], play["stalled"], play["failing_tickets"]) == (4, 0, [])
    assert 12 < play["turns"] < 20
    low, high = play["first_seat_interval"]
    assert low < 1 / 4 < high
