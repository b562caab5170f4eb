"""Every front end shows which tickets count for the Mandala, and the limit on long ones."""

import json
from itertools import pairwise

from engine import Keep
from maps import load_map
from p2p_ttr.cli import main
from tests.bots.test_positions import ticket
from tests.engine.staging import route_id
from tests.ui.screen.bench import Bench, my_turn
from tests.ui.web import staged as web
from tests.ui.web.served import RawTab

WALK = ("Lucknow", "Agra", "Jaipur", "Jodhpur", "Ahmadabad", "Khandwa", "Ratiam", "Jaipur")
TICKETS = (("Jodhpur", "Khandwa"), ("Jodhpur", "Lucknow"))


def with_a_loop(table):
    """The first ticket lies on the loop, and the second has one way."""
    state = table.game.state
    table.game.holdings[0].tickets = [ticket(table, *ends) for ends in TICKETS]
    state.owners[:] = [None] * len(state.owners)
    for a, b in pairwise(WALK):
        state.owners[route_id(table.board, a, b)] = 0
    table.publish()
    return table


def test_the_terminal_gives_it_two_ticks():
    for size in ((80, 24), (180, 50)):
        bench = Bench("india", size=size)
        bench.play_until(my_turn())
        assert with_a_loop(bench).text.count("✓✓") == 1


def test_the_page_marks_it_and_tells_what_another_lacks(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
    session = with_a_loop(web.StagedSession("india").play_until(web.my_turn))
    with web.staged(session) as url, RawTab(url) as tab:
        tab.until("4 more for the Mandala")
        counting, other = tab.parts["ticket-0-A"], tab.parts["ticket-0-B"]
    assert "counts for the Mandala" in counting and "#icon-mandala" in counting
    assert "#icon-mandala" not in other


def test_the_page_will_not_keep_both_long_tickets(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
    session = web.StagedSession("europe mega")
    with web.staged(session) as url, RawTab(url) as tab:
        tab.until("keep at most 1 of those").ask("tick_all")
        tab.until("Keep 6 tickets")
        assert any('"enter">Keep 6' in part and "Tick none" in part for part in tab.parts.values())
        both = {f"keep-{place}": "on" for place in range(7)}
        tab.ask("tick", asked=tab.asked(), **both)
        tab.until("Keep 7 tickets")
        assert any("aria-disabled=true>Keep 7" in part for part in tab.parts.values())


def test_all_in_the_terminal_ticks_only_one_long_ticket(monkeypatch):
    monkeypatch.setattr("tests.ui.screen.bench.load_map", lambda name: load_map(name, "mega"))
    for keys, long in (("a", 0), ("2a", 1), ("2aaa", 0), ("12a", 0)):
        bench = Bench("europe")
        bench.press(*keys, "enter")
        assert bench.made == [Keep((long, 2, 3, 4, 5, 6))]


def test_score_names_it(tmp_path, capsys):
    path = tmp_path / "game.json"
    path.write_text(json.dumps({"players": [{"routes": [*pairwise(WALK)], "tickets": TICKETS}]}))
    assert main(["score", str(path), "--map", "india"]) == 0
    said = capsys.readouterr().out
    assert "Mandala +5; Jodhpur - Khandwa (5) counts for the Mandala." in said
    assert main(["score", str(path), "--map", "india", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["players"][0]["ticket_mandala"] == [True, False]
