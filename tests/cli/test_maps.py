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
