"""Who gets a seat, in a first game and in a rematch."""

import pytest

from p2p_ttr.lobby.effects import LateRefusal, Said
from p2p_ttr.lobby.host import GUEST_PATIENCE
from p2p_ttr.lobby.refusals import Code, NameTaken, sentence
from p2p_ttr.wire.lobby_messages import Here, Person, Refusal
from tests.lobby.wired import Wires
from tests.pseudo_language import Pseudo, untranslated

PAIR = Person("Bo", "red"), Person("Bea", "pink")


@pytest.fixture
def wires():
    return Wires()


def finished(wires, *names, board="new-york"):
    host = wires.host(names[0], starts_at=len(names), board=board)
    return [host, *(wires.join(name, host) for name in names[1:])]


def test_a_laptop_seats_several_people_or_none_and_so_does_the_rematch(wires):
    screen = wires.host("Screen", starts_at=3, people=())
    table = screen, wires.join("Bo", screen, people=PAIR), wires.join("Cy", screen)
    first = screen.roster
    for laptop in table:
        laptop.ask_rematch()
    wires.run()
    assert len({laptop.roster.game for laptop in table} - {first.game}) == 1
    for roster in (first, screen.roster):
        seats = [(seat.name, seat.peer, seat.colour) for seat in roster.seats]
        assert seats == [("Bo", 1, "red"), ("Bea", 1, "pink"), ("Cy", 2, None)]


@pytest.mark.parametrize(
    ("name", "people", "words"),
    [
        ("Cy", (Person("Cy"), Person("BEA")), "name BEA is already taken"),
        ("Cy", (Person("Cy"), Person("cy")), "name cy is already taken"),
        ("Bea", (), "name Bea is already taken"),
        ("Cy", (Person("Cy", "pink"),), "colour pink is already taken"),
        ("Cy", (Person("Cy", "blue"), Person("Di", "blue")), "colour blue is already taken"),
        ("Cy", (Person("Cy"), Person("Di"), Person("Ed")), "full (5 seats)"),
        ("Cy", (Person("\x1b[2J"),), "can't use that name"),
    ],
)
def test_a_laptop_gets_all_its_seats_or_none(wires, name, people, words):
    ann = wires.host("Ann", board="europe")
    wires.join("Bo", ann, people=PAIR)
    failure = wires.join(name, ann, people=people).failure
    assert words in str(failure) and isinstance(failure, NameTaken) == ("name" in words[:4])
    assert ann.names == ["Ann", "Bo", "Bea"]


def test_laptops_with_no_seat_are_counted_too(wires):
    ann = wires.host("Ann")
    last = [wires.join("Screen", ann, people=(), any_name=True) for _ in range(8)][-1]
    assert "full" in str(last.failure) and len(ann.seating.laptops) == 8


def test_a_laptop_chats_only_in_the_names_of_its_own_people(wires):
    ann = wires.host("Ann")
    bo = wires.join("Bo", ann, people=PAIR)
    for name in ("Bea", "Ann", ""):
        bo.lobby.role.chat("Hello", name)
    wires.run()
    assert [said.name for said in ann.saw(Said)] == ["Bea", "Bo", "Bo"]
    assert bo.saw(Said) == ann.saw(Said)


@pytest.mark.parametrize("code", [*Code, "of a later release"])
def test_every_refusal_is_put_into_the_readers_language(code):
    said = sentence(Refusal(code, "7", 4))
    assert said.endswith((".", "7")) and not untranslated(said.translated(Pseudo()))


def test_a_refusals_detail_stays_text():
    assert "\x1b" not in sentence(Refusal("other", "\x1b[2J")) + sentence(Refusal("\x1b[2J"))


@pytest.mark.parametrize("fate", ["dies", "never links", "never agrees", "leaves"])
def test_a_start_that_comes_to_nothing_is_refused_with_the_name(wires, fate):
    ann = wires.host("Ann")
    ann.lobby.role.add_bot("easy")
    if fate == "never links":
        wires.tamper = lambda _, said: None if isinstance(said, Here) else said
    bo = wires.join("Bo", ann)
    ann.seating.first = "Bo"
    if fate == "never agrees":
        wires.tamper = lambda sender, said: said if sender is bo else None
        bo.lobby.role.work = lambda: None
    elif fate == "leaves":
        bo.lobby.leave()
    bo.up = fate != "dies"
    ann.lobby.role.begin()
    wires.run(int(GUEST_PATIENCE) + 5)
    [refused] = ann.saw(LateRefusal)
    assert "Bo" in refused.text and ann.roster is None


def test_a_start_outlasts_a_short_silence(wires):
    ann = wires.host("Ann")
    bo = wires.join("Bo", ann)
    bo.up = False
    ann.lobby.role.begin()
    wires.run(3)
    bo.up = True
    wires.run()
    assert bo.roster.raw == ann.roster.raw and not ann.saw(LateRefusal)


@pytest.mark.parametrize("filler", ["Ned", "Rocket"])
def test_nobody_takes_the_place_of_a_player_who_has_yet_to_ask_for_the_rematch(wires, filler):
    ann, bo = finished(wires, "Ann", "Bo")
    first = ann.roster
    ann.ask_rematch()
    wires.run()
    wires.join("Ned", ann) if filler == "Ned" else ann.lobby.role.add_bot("easy")
    wires.run()
    assert ann.roster is first and ann.lobby.view.state.starts_at == 0
    bo.ask_rematch()
    wires.run()
    if filler == "Ned":
        assert ann.roster is first
        ann.lobby.role.begin()
        wires.run()
    assert bo.roster.names == ("Ann", "Bo", filler)


def test_a_players_seat_and_name_are_kept_for_the_rematch_while_they_are_around(wires):
    ann, bo, *_ = finished(wires, "Ann", "Bo", "Cy", "Di")
    ann.ask_rematch()
    wires.run()
    assert "full" in str(wires.join("Ned", ann).failure)
    bo.up = False
    wires.run()
    assert "already taken" in str(wires.join("Cy", ann).failure)
    assert wires.join("Bo", ann).names == ["Ann", "Bo"]


@pytest.mark.parametrize("protocol", [1, 2])
def test_a_rematch_keeps_the_protocol_and_its_watchers(protocol):
    wires = Wires(protocol)
    ann, bo = finished(wires, "Ann", "Bo")
    watcher = wires.join("Wat", bo, watch=True)
    first = watcher.roster
    watcher.lobby.await_rematch()
    wires.run()
    assert watcher.roster is first
    ann.ask_rematch(), bo.ask_rematch()
    wires.run()
    assert watcher.roster.raw == ann.roster.raw != first.raw
    assert ann.roster.protocol == protocol
