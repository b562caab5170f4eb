"""Several people at one laptop: at its keyboard, or on devices of their own."""

import pytest

from engine import IllegalAction
from maps import load_map
from p2p_ttr.client.commands import AskRematch, HandOver, MakeMove, Refused
from p2p_ttr.client.lobby_commands import StartGame
from p2p_ttr.client.pace import Nudge
from p2p_ttr.client.people import AddPerson, Autopilot, RemovePerson, ShowHand
from p2p_ttr.client.seats import left_text
from p2p_ttr.client.snapshot import Stage
from p2p_ttr.client.standings import remarks
from p2p_ttr.review.replay import open_replay
from p2p_ttr.session import Resume, Solo, saved_games
from tests.processes import TINY_MAP


def people(now):
    return {person.name: person.number for person in now.people}


def test_people_come_and_go_in_a_lobby_and_keep_their_numbers(seats):
    ann = seats.host("Ann", auto="", seated=False)
    bo = seats.join("Bo", ann, auto="")
    bo.sees("Bo")
    first = bo.add_person(AddPerson("Cy", on_device=True))
    cy = bo.device(first)
    assert cy.sees("Bo", "Cy").seat == 1
    ann.sees("Bo", "Cy")
    for name in ("cy", "Bo"):
        with pytest.raises(Refused, match="already taken"):
            ann.send(AddPerson(name))
    with pytest.raises(Refused, match="already taken"):
        bo.send(AddPerson("Ann"))
    with pytest.raises(Refused, match="on Bo's laptop"):
        cy.send(AddPerson("Ed"))

    cy.send(RemovePerson(first))
    cy.at(Stage.LEFT)
    bo.sees("Bo")
    number = bo.add_person(AddPerson("Di", on_device=True))
    di = bo.device(number)
    assert number != first
    ann.sees("Bo", "Di")
    ann.send(StartGame())
    assert di.until(lambda now: now.asked).view.seat == 1
    assert bo.until(lambda now: now.asked).view.seat == 0
    assert (cy.snapshot.stage, cy.snapshot.view) == (Stage.LEFT, None)
    now = ann.at(Stage.PLAYING)
    assert (now.seat, now.is_owner) == (None, True)
    with pytest.raises(Refused, match="own"):
        bo.send(ShowHand(number))
    with pytest.raises(Refused, match="on Bo's laptop"):
        di.send(HandOver())

    bo.close()
    bo = seats.open(Resume(), "Bo", auto="")
    assert bo.device(number).until(lambda now: now.asked).name == "Di"
    assert bo.snapshot.sharers == ()


def test_a_laptop_that_only_served_is_not_told_that_a_bot_has_its_seat(seats):
    ann = seats.host("Ann", players=3, auto="", seated=False)
    bo, cy, _ = (seats.join(name, ann, auto="") for name in ("Bo", "Cy", "Di"))
    for laptop, told in ((ann, "without this laptop"), (cy, "your seat")):
        bo.until(lambda now: now.asked), laptop.at(Stage.PLAYING)
        laptop.send(HandOver())
        assert told in left_text(laptop.at(Stage.LEFT))
        laptop.close()
    again = seats.open(Resume(ann.snapshot.record), "Ann", auto="")
    assert "without this laptop" in str(again.at(Stage.FAILED).error)


def test_a_rematch_keeps_the_people_of_both_laptops(seats):
    ann = seats.host("Ann", players=3, seated=False, also=("Cy",))
    bo = seats.join("Bo", ann, also=("Di",))
    for laptop in (ann, bo):
        game = laptop.at(Stage.OVER).game
    for laptop in (bo, ann):
        laptop.send(AskRematch())
    now = bo.until(lambda now: now.game not in ("", game))
    assert (sorted(now.names), people(now)) == (["Bo", "Cy", "Di"], {"Bo": 0, "Di": 1})
    assert people(ann.until(lambda new: new.game == now.game)) == {"Cy": 1}


def test_a_solo_game_deals_a_second_person_in_and_hides_each_hand(seats):
    ann = seats.open(Solo(load_map(str(TINY_MAP)), seed="1"), "Ann", auto="")
    ann.until(lambda now: now.asked)
    ann.send(AddPerson("Bo"))
    now = ann.until(lambda now: len(now.seats) == 3 and now.called == 0)
    assert [game.names for game in saved_games()] == [now.names]
    assert (now.seat, now.asked, now.view.holding.offer) == (None, None, [])
    for person in (0, 1):
        ann.until(lambda now, person=person: now.called == person)
        with pytest.raises(IllegalAction):
            ann.send(MakeMove(now.view.legal[0] if now.view.legal else None))
        ann.send(ShowHand(person))
        now = ann.snapshot
        assert (now.seat, now.view.seat) == (person, person)
        ann.send(MakeMove(now.view.legal[0]))
    ann.until(lambda now: now.called is not None and now.seat is None)


def test_a_latecomer_gets_a_bots_cards(seats):
    ann = seats.open(Solo(load_map(str(TINY_MAP)), seed="1"), "Ann", auto="")
    ann.send(MakeMove(ann.until(lambda now: now.asked).view.legal[0]))
    ann.until(lambda now: now.asked)
    with pytest.raises(Refused, match="only take over a bot's seat"):
        ann.send(AddPerson("Bo", on_device=True, seat=0))
    bo = ann.device(ann.add_person(AddPerson("Bo", on_device=True)))
    now = bo.at(Stage.PLAYING)
    assert (now.names, now.seats[1].in_place_of, now.seats[1].bot) == (("Ann", "Bo"), "Rocket", "")
    assert now.view.holding.tickets
    bo.send(RemovePerson(now.person))
    ann.until(lambda now: now.names == ("Ann", "Rocket"))

    number = ann.add_person(AddPerson("Cy"))
    ann.until(lambda now: now.names == ("Ann", "Cy"))
    for person in (0, number):
        ann.send(Autopilot("easy", person))
    game = ann.at(Stage.OVER).game
    ann.send(AskRematch())
    now = ann.until(lambda now: now.game != game and now.called is not None)
    assert (now.names, people(now), now.seat) == (("Ann", "Cy"), {"Ann": 0, "Cy": number}, None)


def test_all_are_told_of_a_nudge_a_latecomer_and_autopilot_and_so_is_the_result(seats):
    ann = seats.host("Ann", auto="", players=3, bots=1)
    bo = seats.join("Bo", ann, auto="")
    ann.until(lambda now: now.asked)
    first = bo.until(lambda now: now.asked)
    ann.send(Nudge())
    bo.hears("Ann nudges you")
    with pytest.raises(Refused, match="just been nudged"):
        ann.send(Nudge())
    with pytest.raises(Refused, match="at Ann's laptop"):
        bo.send(AddPerson("Cy"))
    number = ann.add_person(AddPerson("Cy", on_device=True))
    bo.hears("Cy takes over Rocket's seat")
    ann.until(lambda now: any(person.number == number for person in now.people))
    ann.send(Autopilot("easy", number))
    ann.send(Autopilot("easy"))
    bo.until(lambda now: [seat.autopilot for seat in now.seats] == [True, True, False])

    ann.close()
    ann = seats.open(Resume(), "Ann", auto="")
    cy = ann.device(number)
    assert cy.until(lambda now: now.view).seats[1].autopilot
    with pytest.raises(Refused, match="on Ann's laptop"):
        cy.send(Autopilot(None, 0))
    ann.send(Autopilot(None))
    bo.hears("Ann is playing again")
    bo.send(MakeMove(first.view.legal[0]))
    for laptop in (ann, bo):
        laptop.send(Autopilot("easy"))
    result = bo.at(Stage.OVER).result
    assert result == ann.at(Stage.OVER).result == open_replay(bo.snapshot.record).result
    assert result.names == bo.snapshot.names == ("Ann", "Cy", "Bo")
    assert result.latecomers == (("Cy", "Rocket"),)
    assert all(turns > 1 for _, turns in result.autopilot) and len(result.autopilot) == 3
    assert "Cy came late, and took over Rocket's seat" in remarks(result)[1].text

    for laptop in (ann, bo):
        laptop.send(AskRematch())
    now = cy.until(lambda now: now.asked)
    assert (now.name, sorted(now.names)) == ("Cy", ["Ann", "Bo", "Cy"])
    assert not any(seat.autopilot or seat.in_place_of for seat in now.seats)
