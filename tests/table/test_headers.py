"""What the header of protocol 2 can hold, and tables that play by it."""

import json
from collections.abc import Mapping
from dataclasses import fields, replace

import pytest

from engine.board import Rules
from maps import limits, load_map
from maps.house_rules import read_house_rules
from p2p_ttr.review.replay import verified
from p2p_ttr.wire.codec import pack
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.headers import Player, Terms
from p2p_ttr.wire.pings import SeatChat
from p2p_ttr.wire.roster import Roster
from tests.table.party import NAMES, Party, header_for, identity_of

# Ann shares her laptop with Kim, and Bob's only serves.
SHARED = (Player("Kim", 0, colour="pink"), Player("Eve", 1), Player("Ann", 0, colour="red"))


def header(**changes):
    return header_for([identity_of(name) for name in NAMES[:3]], protocol=2, **changes)


def test_several_people_at_a_laptop_or_none_finish_a_game(tmp_path):
    party = Party(protocol=2, seats=SHARED).finish()
    roster = party.roster
    assert [roster.people_at(peer) for peer in range(3)] == [(0, 2), (1,), ()]
    assert [roster.seat_of(peer) for peer in range(3)] == [2, 1, None]
    known = [[held is not None for held in peer.replica.game.holdings] for peer in party.peers]
    assert known == [[True, False, True], [False, True, False], [False] * 3]
    _, result = verified(party.bob.save(tmp_path))
    assert result.audit == "ok" and result.state_hash == party.ann.result.state_hash


@pytest.mark.parametrize("vanishes", [0, 2])
def test_the_others_go_on_without_a_laptop_with_two_people_or_none(vanishes, tmp_path):
    party = Party(protocol=2, seats=SHARED)
    party.pause_at_turn(party.eve, after=20).go_on_without(party.peers[vanishes])
    party.run(lambda: party.eve.replica.gone).eve.plays = True
    assert verified(party.finish().eve.save(tmp_path))[1].audit == "ok"


def test_house_rules_change_the_game(tmp_path):
    terms = Terms({"longest_bonus": 33, "returns": "box", "tie_breaks": ["longest"]}, 30, False)
    party = Party(2, protocol=2, terms=terms).finish()
    replica, result = verified(party.ann.save(tmp_path))
    assert replica.roster.terms == terms
    assert any(("longest path", 33) in score.bonuses for score in result.outcome.scores)


def test_a_header_holds_any_rule_as_a_house_rule():
    india = load_map("india")
    rules = india.board.rules
    written = {field.name: as_toml(getattr(rules, field.name)) for field in fields(Rules)}
    most_steps = list(range(1, limits.MANDALA_STEPS + 1))
    typed = [*map("=".join, written.items()), f"mandala_points={most_steps}"]
    terms = Terms(read_house_rules(india.board, typed))
    roster = Roster(pack(header(map_text=india.text, terms=terms)))
    assert roster.board.rules == replace(rules, mandala_points=tuple(most_steps))


def as_toml(value):
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key} = {count}" for key, count in value.items()) + "}"
    return json.dumps(value)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"terms": Terms({"pieces": 1})}, "last_round_at|pieces"),
        ({"terms": Terms({"peices": 20})}, 'Did you mean "pieces"'),
        ({"terms": Terms({"hand": 20})}, "The deck has|hand"),
        ({"terms": Terms(clock=1)}, "not as expected"),
        ({"seats": (Player("Ann", 0, colour="red"), Player("Eve", 1, colour="red"))}, "one colour"),
        ({"seats": (Player("Ann", 0, colour="mauve"), Player("Eve", 1))}, "not as expected"),
        ({"seats": (Player("Ann", 0), Player("BOB", 1))}, "not plain and distinct"),
        ({"seats": (Player("Ann", 0), Player("Bob", 2, "easy"))}, "not plain and distinct"),
        ({"seats": (Player("Ann", 0), Player("Kim", 3))}, "not there"),
        ({"members": ()}, "not as expected"),
    ],
)
def test_a_header_that_cant_be_played_is_refused(changes, cause):
    with pytest.raises(Malformed, match=cause):
        Roster(pack(header(**changes)))


def test_chat_names_its_seat_and_nobody_speaks_for_another_laptop():
    party = Party(protocol=2, seats=SHARED).wait(0)
    party.ann.table.chat("from Kim", 0)
    party.ann.table.chat("from Ann")
    party.bob.table.chat("from Bob")
    party.bob.send(party.eve, party.bob.sign(SeatChat(1, 0, "as Kim", 0)))
    party.run(lambda: len(party.eve.chat) == 3).finish()
    said = dict(zip(party.eve.chat, party.eve.speakers, strict=True))
    assert said == {"from Kim": 0, "from Ann": 2, "from Bob": None}


def test_a_message_of_protocol_2_is_junk_in_a_game_of_protocol_1():
    party = Party(2, protocol=1)
    with pytest.raises(Malformed):
        party.roster.open(party.ann.sign(SeatChat(1, 1, "hello", 0)))
