"""A guest plays the game that the lobby showed, and no other."""

import pytest
from msgspec.structs import replace

from maps import load_map
from p2p_ttr.lobby.effects import LateRefusal, Notice, RememberTerms
from p2p_ttr.lobby.lobby import Lobby
from p2p_ttr.wire.codec import pack, unpack
from p2p_ttr.wire.headers import Player, Terms, read_header
from p2p_ttr.wire.lobby_messages import Begin, Here, LobbyState
from p2p_ttr.wire.messages import Header, Seat
from tests.lobby.wired import Wires


def swapped_owners(header):
    ann, bo = header.members
    return {"members": (replace(bo, name="Ann"), replace(ann, name="Bo"))}


CHANGES = {
    "map": lambda h: {"map_text": h.map_text.replace("wild = 8", "wild = 12") + "\n"},
    "house rules": lambda h: {"terms": Terms({"pieces": 20})},
    "colours": lambda h: {"seats": (h.seats[0], replace(h.seats[1], colour="pink"))},
    "seat order": lambda h: {"seats": h.seats[::-1]},
    "whose keys sit where": swapped_owners,
    "first player": lambda h: {"first": 0},
    "bots": lambda h: {"seats": (*h.seats, Player("Rocket", 0, "hard"))},
    "clock": lambda h: {"terms": Terms(clock=5)},
    "hints": lambda h: {"terms": Terms(hints=False)},
    "game before": lambda h: {"after": bytes(32)},
}


def table(protocol=2):
    wires = Wires(protocol)
    ann = wires.host("Ann")
    return wires, ann, wires.join("Bo", ann)


def begin_with(wires, host, forge):
    wires.tamper = lambda _, said: Begin(forge(said.header)) if isinstance(said, Begin) else said
    host.lobby.role.begin()
    wires.run()


def changed(change):
    return lambda raw: pack(replace(header := read_header(raw), **CHANGES[change](header)))


@pytest.mark.parametrize("change", CHANGES)
def test_a_header_that_differs_from_the_lobby_is_refused(change):
    wires, ann, bo = table()
    begin_with(wires, ann, changed(change))
    assert bo.roster is None and "another game than" in str(bo.failure)


def test_a_header_of_an_older_protocol_is_refused():
    def as_old(raw):
        new = read_header(raw)
        seats = tuple(Seat(seat.name, seat.peer) for seat in new.seats)
        return pack(Header(1, new.table, new.map_text, "", new.members, seats, None))

    wires, ann, bo = table()
    begin_with(wires, ann, as_old)
    assert bo.roster is None and "protocol" in str(bo.failure)


def test_terms_that_were_shown_only_earlier_are_refused():
    wires, ann, bo = table()
    ann.seating.first = "Ann"
    wires.run()
    earlier, ann.seating.first = ann.seating.header(), "Bo"
    wires.run()
    begin_with(wires, ann, lambda _: earlier)
    assert bo.roster is None and "another game than" in str(bo.failure)


@pytest.mark.parametrize("honest", [True, False])
def test_a_guest_that_was_restarted_still_knows_what_it_agreed_to(honest):
    wires, ann, bo = table()
    wires.tamper = lambda _, said: None if isinstance(said, Begin) else said
    ann.lobby.role.begin()
    wires.run()
    bo.lobby = Lobby(bo.request, wires.now, bo.saw(RememberTerms)[-1].agreed)
    forged = Begin(ann.roster.raw if honest else changed("first player")(ann.roster.raw))
    wires.tamper = lambda _, said: forged if isinstance(said, Begin) else said
    wires.knock(bo, ann)
    assert bo.roster.raw == ann.roster.raw if honest else "another game" in str(bo.failure)


def test_a_guest_with_an_older_copy_of_its_seat_does_not_call_the_host_a_cheat():
    wires, ann, bo = table()
    older = bo.saw(RememberTerms)[-1].agreed
    ann.lobby.role.add_bot("easy")
    wires.tamper = lambda _, said: None if isinstance(said, Begin) else said
    ann.lobby.role.begin()
    wires.run()
    bo.lobby, wires.tamper = Lobby(bo.request, wires.now, older), lambda _, said: said
    wires.knock(bo, ann)
    assert "older copy" in str(bo.failure) and "never does that" not in str(bo.failure)


def test_the_host_waits_until_its_last_change_is_agreed_to():
    wires, ann, bo = table()
    wires.tamper = lambda _, said: None if isinstance(said, Here) else said
    for first in ("Bo", ""):  # the terms are then again those that Bo agreed to last
        ann.seating.first = first
        wires.settle()
    ann.lobby.role.begin()
    wires.settle()
    assert ann.roster is None
    wires.tamper = lambda _, said: said
    wires.run()
    assert ann.roster.raw == bo.roster.raw


def test_a_state_that_was_overtaken_is_not_shown():
    wires, ann, bo = table()
    old = ann.lobby.view.state
    ann.lobby.role.add_bot("easy")
    wires.settle()
    bo.lobby.on_message(ann.key, old)
    assert bo.names == ["Ann", "Bo", "Rocket"]


@pytest.mark.parametrize(
    "nonsense", [{"first": 5}, {"seats": (Player("Ann", 0), Player("Bo", 7))}], ids=str
)
def test_a_state_that_names_what_is_not_there_is_not_shown(nonsense):
    _, ann, bo = table()
    state = ann.lobby.view.state
    said = replace(state, revision=99, header=replace(state.header, **nonsense))
    bo.lobby.on_message(ann.key, unpack(pack(said), LobbyState))
    assert bo.lobby.view.state == state


def test_nobody_agrees_to_a_game_in_which_a_bot_has_their_seat():
    def with_a_bot(_, said):
        if isinstance(said, LobbyState):
            seats = (said.header.seats[0], Player("Bo", 1, "easy"))
            return replace(said, revision=99, header=replace(said.header, seats=seats))
        return said

    wires, _, bo = table()
    agreed = bo.saw(RememberTerms)
    wires.tamper = with_a_bot
    wires.run()
    assert bo.lobby.view.seats[1].bot and bo.saw(RememberTerms) == agreed


def test_house_rules_are_shown_played_and_kept_for_the_rematch():
    wires, ann, bo = table()
    ann.seating.choose(ann.seating.game_map, terms := Terms({"pieces": 20}, clock=30))
    wires.run()
    assert bo.lobby.view.board.rules.pieces == 20
    ann.lobby.role.begin()
    wires.run()
    first = bo.roster
    ann.ask_rematch(), bo.ask_rematch()
    wires.run()
    assert (first.terms, bo.roster.terms, bo.roster.header.after) == (terms, terms, first.game)


def test_a_map_that_the_house_rules_spoil_is_refused_with_the_cause():
    wires, ann, _ = table()
    ann.seating.choose(ann.seating.game_map, Terms({"pieces": 14}))
    ann.lobby.role.set_map(load_map("usa"))
    wires.run()
    [refused] = ann.saw(LateRefusal)
    assert ann.seating.board.title == "New York" and "has 14" in refused.text


def test_house_rules_that_a_guest_cannot_play_are_told_to_both():
    def spoiled(_, said):
        if isinstance(said, LobbyState):
            return replace(said, revision=99, header=replace(said.header, terms=Terms({"fly": 1})))
        return said

    wires, ann, bo = table()
    wires.tamper = spoiled
    wires.run()
    assert "fly" in str(bo.failure) and any("fly" in told.text for told in ann.saw(Notice))


@pytest.mark.parametrize("honest", [True, False])
def test_under_protocol_1_a_guest_is_warned_of_a_header_that_differs(honest):
    wires, ann, bo = table(protocol=1)
    begin_with(
        wires, ann, lambda raw: raw if honest else pack(replace(unpack(raw, Header), first=0))
    )
    assert bo.roster.protocol == 1
    assert any("not quite" in told.text for told in bo.saw(Notice)) != honest
