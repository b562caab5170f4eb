"""Separate processes play whole games over real sockets."""

import json

import pytest

from tests.namespaces import lan
from tests.processes import CODE, TINY_MAP, agreed_result

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
SCORED = ("name", "route_points", "ticket_points", "tickets_completed", "longest", "bonus", "total")


def scores(result):
    return [[player[key] for key in SCORED] for player in result["players"]]


@pytest.mark.parametrize(
    ("game_map", "peers"),
    [
        ("usa", 2),
        ("new-york", 2),
        ("new-york", 4),
        pytest.param("usa", 4, marks=pytest.mark.full),
        pytest.param("usa", 6, marks=pytest.mark.full),
        pytest.param("europe", 2, marks=pytest.mark.full),
    ],
)
def test_all_peers_end_with_one_result(room, game_map, peers):
    table = room.table(*NAMES[:peers], flags=("--auto", "easy"), game_map=game_map)
    result = agreed_result(*table)

    assert (result["audit"], result["split"], result["retired"]) == ("ok", False, [])
    assert all(player["routes"] and player["tickets"] for player in result["players"])
    assert [peer.started["players"][peer.started["seat"]] for peer in table] == [*NAMES[:peers]]
    for peer in table:
        assert peer.said("move") == table[0].said("move")
        assert not peer.said("turn") and not peer.errors
    [scored] = room.report("Zed", "score", "-", "--map", game_map, given=json.dumps(result))
    assert (scores(scored), scored["winners"]) == (scores(result), result["winners"])
    if peers == 2:
        [verified] = room.report("Zed", "verify", table[1].started["record"])
        assert {key: verified.get(key, "result") for key in result} == result


def test_a_joiner_needs_no_file_for_the_hosts_own_map(room, tmp_path):
    own = tmp_path / "own.toml"
    own.write_text(TINY_MAP.read_text("utf-8").replace("Fernhill", "고사리"), "utf-8")
    ann = room.host("Ann", "--players", 2, "--auto", "normal", game_map=own)
    own.unlink()
    bo = room.join("Bo", ann.address)
    assert "고사리" in [city["name"] for city in bo.turn()["view"]["map"]["cities"]]
    bo.play()
    assert agreed_result(ann, bo)["audit"] == "ok"


def test_laptops_find_a_table_by_mdns_and_finish(room):
    net = room.enter_context(lan(3))
    ann = room.host("Ann", "--players", 3, "--auto", "easy", game_map="new-york", on=net[0])

    looker = room.start("Bo", "join", on=net[1])
    [table] = looker.expect("tables")["tables"]
    assert looker.finish() == 0
    assert (table["host"], table["map"], table["players"]) == ("Ann", "New York", 1)
    assert ann.address in table["addresses"] and ann.address.startswith(net[0].address)

    guests = [
        room.start(name, "join", "--code", CODE, "--auto", "easy", on=host)
        for name, host in (("Bo", net[1]), ("Cy", net[2]))
    ]
    assert agreed_result(ann, *guests)["audit"] == "ok"
