from dataclasses import replace

import pytest

from engine import Draw, IllegalAction, Pass
from maps import load_map
from p2p_ttr.client import commands as c
from p2p_ttr.client import lobby_commands as lobby
from p2p_ttr.client.hints import hint
from p2p_ttr.client.house_rules import Terms
from p2p_ttr.client.snapshot import LobbyInfo, Reach, SeatInfo, Snapshot, Stage
from p2p_ttr.text import MAX_CHAT
from tests.client.games import snapshot
from tests.engine.staging import staged

TURN, WAITING, WATCHING = (snapshot(staged(), seat) for seat in (0, 1, None))
AWAY = replace(TURN, seats=(SeatInfo("Ada"), SeatInfo("Bo", link=Reach.AWAY)))
ALONE = Snapshot(Stage.LOBBY, TURN.board, TURN.seats[:1], 0, lobby=LobbyInfo("Ada", True, None, ""))
FULL = replace(ALONE, seats=tuple(map(SeatInfo, "ABCDEF")))


@pytest.mark.parametrize(
    ("now", "command", "why"),
    [
        (TURN, c.MakeMove(Draw(), TURN.asked - 1), "moved on"),
        (TURN, c.MakeMove(Pass()), "pass"),
        (WAITING, c.MakeMove(Draw()), "not your turn"),
        (replace(TURN, asked=None), c.MakeMove(Draw(), TURN.asked), "on its way"),
        (ALONE, c.MakeMove(Draw()), "not begun"),
        (WATCHING, c.SendChat("hi"), "no seat"),
        (TURN, c.SendChat(" "), "1 to"),
        (TURN, c.SendChat("x" * (MAX_CHAT + 1)), "1 to"),
        (TURN, c.AskRematch(), "once the game is over"),
        (TURN, c.VoteOut("Ada"), "your own seat"),
        (TURN, c.VoteOut("Bo"), "within reach"),
        (TURN, c.VoteOut("Zed"), "Nobody"),
        (AWAY, c.HandOver(), "No other player"),
        (ALONE, c.HandOver(), "No game"),
        (TURN, lobby.StartGame(), "Only the host"),
        (ALONE, lobby.StartGame(), "add a bot"),
        (ALONE, lobby.RemoveBot(), "no bot"),
        (FULL, lobby.AddBot("easy"), "full"),
        (FULL, lobby.ChooseMap(load_map("new-york")), "New York"),
        (
            replace(ALONE, terms=Terms({"pieces": 15})),
            lobby.ChooseMap(load_map("usa")),
            "those rules",
        ),
        (FULL, lobby.ChooseTerms(Terms({"max_players": 3})), "2 to 3 players"),
        (replace(ALONE, older_table=True), lobby.ChooseTerms(Terms(clock=60)), "older ttr-peer"),
        (TURN, lobby.ChooseColour("red"), "only in the lobby"),
        (ALONE, lobby.Agree(1), "nothing to agree"),
    ],
)
def test_a_refusal_says_why(now, command, why):
    with pytest.raises(IllegalAction if isinstance(command, c.MakeMove) else c.Refused, match=why):
        c.checked(command, now)


def test_a_house_rule_does_not_undo_one_that_was_set_just_before():
    command = lobby.ChooseTerms(Terms({"hand": 3}, hints=False), seen=Terms())
    current = Terms({"pieces": 30}, clock=60)
    assert command.applied_to(current) == Terms({"pieces": 30, "hand": 3}, 60, hints=False)
    assert lobby.ChooseTerms(Terms()).applied_to(current) == Terms()


def test_a_command_comes_back_complete():
    assert c.checked(c.MakeMove(Draw()), TURN) == c.MakeMove(Draw(), TURN.asked)
    assert c.checked(c.SendChat(" hi\x1b "), WAITING) == c.SendChat("hi")
    assert c.checked(c.VoteOut("bo "), AWAY) == c.VoteOut("Bo")
    assert c.checked(lobby.ChooseFirst("ada"), ALONE) == lobby.ChooseFirst("Ada")


def test_a_hint_is_a_legal_move_unless_the_table_has_none():
    assert hint(TURN)[0] in TURN.view.legal
    with pytest.raises(c.Refused, match="without hints"):
        hint(replace(TURN, terms=Terms(hints=False)))
