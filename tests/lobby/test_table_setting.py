"""The host orders and removes, guests agree, and a rematch keeps it all."""

import pytest

from maps import load_map
from p2p_ttr.lobby.consent import READING_TIME
from p2p_ttr.lobby.effects import LateRefusal, Notice, RememberTerms
from p2p_ttr.lobby.host import READER_PATIENCE
from p2p_ttr.lobby.lobby import Lobby
from p2p_ttr.wire.headers import Terms
from p2p_ttr.wire.lobby_messages import Begin, Leave, Person
from tests.lobby.wired import Wires, reader

SHORT = Terms({"pieces": 20})


def table(terms=None, starts_at=None, **guest):
    wires = Wires()
    ann = wires.host("Ann", starts_at)
    ann.lobby.role.set_terms(terms or Terms())
    return wires, ann, wires.join("Bo", ann, **{"consent": reader(), **guest})


def played(wires, host):
    host.lobby.role.begin()
    wires.run()
    return host.roster


@pytest.mark.parametrize("terms", [None, Terms({"pieces": 15})], ids=["none", "as in the box"])
def test_box_rules_take_no_word_and_no_time(terms):
    _, _, bo = table(terms, starts_at=2)
    assert bo.roster


def test_a_script_agrees_by_itself():
    _, _, bo = table(SHORT, starts_at=2, consent=None)
    assert bo.roster.terms == SHORT


@pytest.mark.parametrize("terms", [SHORT, Terms(clock=30)], ids=["rule", "clock"])
def test_house_rules_wait_for_the_players_word(terms):
    wires, ann, bo = table(terms, starts_at=2)
    wires.run(60)
    assert (bo.roster, ann.lobby.view.state.reading, bo.names) == (None, (1,), ["Ann", "Bo"])
    bo.lobby.agree(bo.lobby.to_agree)
    wires.settle()
    assert bo.roster.terms == terms


def test_a_start_without_that_word_is_refused_with_the_cause():
    wires, ann, _ = table(SHORT)
    ann.lobby.role.begin()
    wires.run(int(READER_PATIENCE) + 1)
    [refused] = ann.saw(LateRefusal)
    assert "agreed to by Bo" in refused.text and ann.roster is None


@pytest.mark.parametrize("changed", [False, True])
def test_a_start_waits_for_a_slow_reader_unless_the_host_goes_on_changing_things(changed):
    wires, ann, bo = table(SHORT)
    ann.lobby.role.begin()
    wires.run(30)
    assert "once it is agreed to by Bo" in ann.saw(Notice)[-1].text
    if changed:
        ann.lobby.role.set_terms(Terms(clock=30))
        wires.run()
    bo.lobby.agree(bo.lobby.to_agree)
    wires.run()
    assert (bo.roster is None, len(ann.saw(LateRefusal))) == (changed, changed)


def test_a_word_covers_only_the_rules_that_were_shown_and_any_seats():
    wires, ann, bo = table(SHORT)
    bo.lobby.agree(earlier := bo.lobby.to_agree)
    ann.lobby.role.set_terms(Terms({"pieces": 19}))
    wires.run()
    bo.lobby.agree(earlier)
    assert played(wires, ann) is None
    bo.lobby.agree(bo.lobby.to_agree)
    ann.lobby.role.add_bot("easy")
    wires.run()
    assert bo.roster.board.rules.pieces == 19


def test_a_host_that_does_not_wait_for_the_word_begins_alone():
    wires, ann, bo = table()
    ann.lobby.role.set_terms(SHORT)
    wires.run()
    bo.lobby.on_message(ann.key, Begin(ann.seating.header()))
    wires.run()
    assert bo.roster is None and "another game" in str(bo.failure)
    assert bo.saw(RememberTerms)[-1].agreed == ()


def test_a_word_outlasts_a_restart():
    wires, ann, bo = table(SHORT)
    bo.lobby.agree(bo.lobby.to_agree)
    wires.run()
    bo.lobby = Lobby(bo.request, wires.now, bo.saw(RememberTerms)[-1].agreed, reader())
    wires.knock(bo, ann)
    assert bo.lobby.to_agree is None and played(wires, ann)


@pytest.mark.parametrize("change", ["map", "hints", "own map"])
def test_other_changes_stay_on_show_for_a_moment_and_take_no_word(change):
    wires, ann, bo = table(consent=reader(own_map=change == "own map"))
    if change == "map":
        ann.lobby.role.set_map(load_map("london"))
    elif change == "hints":
        ann.lobby.role.set_terms(Terms(hints=False))
    ann.lobby.role.begin()
    wires.run(1)
    assert (bo.roster, bo.lobby.to_agree) == (None, None)
    wires.run(int(READING_TIME) + 1)
    assert bo.roster


@pytest.mark.parametrize("at", ["host", "guest"])
def test_a_phone_that_takes_the_last_seat_gets_a_look_at_the_house_rules(at):
    wires, ann, bo = table(SHORT, starts_at=3)
    bo.lobby.agree(bo.lobby.to_agree)
    wires.run(10)
    laptop = ann if at == "host" else bo
    laptop.lobby.set_people((Person(laptop.name), Person("Cy")))
    wires.run(int(READING_TIME) - 1)
    assert ann.roster is None and len(laptop.names) == 3
    wires.run(3)
    assert bo.roster


def test_seats_are_put_in_order_with_their_colours_and_a_newcomer_follows():
    wires, ann, bo = table(people=(Person("Bo", "red"),))
    ann.lobby.role.add_bot("easy")
    ann.seating.put_in_order(["Rocket", "Bo", "Ann"])
    wires.join("Cy", ann)
    seats = [(seat.name, seat.colour) for seat in played(wires, ann).seats]
    assert seats == [("Rocket", None), ("Bo", "red"), ("Ann", None), ("Cy", None)]
    assert bo.roster.raw == ann.roster.raw


@pytest.mark.parametrize("told", [True, False], ids=["at once", "at the door"])
def test_a_guest_who_is_removed_is_told_and_stays_away(told):
    wires, ann, bo = table(people=(Person("Bo"), Person("Bea")))
    wires.tamper = lambda _, said: said if told or not isinstance(said, Leave) else None
    ann.lobby.role.remove("Bo")
    wires.run(5)
    if not told:
        wires.knock(bo, ann)
    assert "removed you" in str(bo.failure)
    assert (ann.names, ann.players) == (["Ann"], frozenset())
    assert wires.join("Bo", ann).names == ["Ann", "Bo"]


def test_one_of_a_laptops_people_or_a_bot_is_removed_alone():
    wires, ann, bo = table(people=(Person("Bo"), Person("Bea")))
    ann.lobby.role.add_bot("easy")
    for name in ("Bea", "Rocket"):
        ann.lobby.role.remove(name)
    wires.run()
    assert bo.names == ["Ann", "Bo"]


def test_a_rematch_keeps_the_order_and_the_word_and_passes_the_first_turn_on():
    wires, ann, bo = table(SHORT)
    bo.lobby.agree(bo.lobby.to_agree)
    cy = wires.join("Cy", ann)
    ann.seating.put_in_order(["Cy", "Ann", "Bo"])
    seats, firsts = played(wires, ann).seats, []
    for _ in range(3):
        ann.lobby.rematch.game.protocol_state.first = ann.roster.header.first or 0
        for laptop in (bo, cy, ann):
            laptop.ask_rematch()
        wires.run()
        assert (bo.roster.seats, bo.roster.terms) == (seats, SHORT)
        firsts.append(bo.roster.names[bo.roster.header.first])
    assert firsts == ["Ann", "Bo", "Cy"]


def test_a_rematch_goes_on_without_one_who_is_removed_and_the_next_in_line_begins():
    wires, ann, bo = table()
    cy = wires.join("Cy", ann)
    played(wires, ann)  # Ann began
    ann.ask_rematch(), bo.ask_rematch()
    wires.run()
    ann.lobby.role.remove("Bo")
    cy.ask_rematch()
    wires.run()
    roster = played(wires, ann)
    assert "removed you" in str(bo.failure)
    assert (roster.names, roster.header.first) == (("Ann", "Cy"), 1)


@pytest.mark.parametrize("asker", ["Ann", "Bo"])
def test_a_rematch_waits_for_a_change_that_anyone_wants(asker):
    wires, ann, bo = table()
    first = played(wires, ann)
    for laptop in (ann, bo):
        laptop.ask_rematch(wants_change=laptop.name == asker)
    wires.run(10)
    assert bo.roster is not None and bo.roster.game == first.game
    assert sum("would like a change" in told.text for told in ann.saw(Notice)) == (asker == "Bo")
    ann.lobby.role.set_map(load_map("london"))
    wires.run(5)
    assert played(wires, ann).board.title == bo.roster.board.title == "London"
