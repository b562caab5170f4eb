"""What the dialogs offer first, and what they say about it."""

import re

import pytest

from engine import Pass
from p2p_ttr.errors import Failure
from p2p_ttr.lobby.refusals import NameTaken, TurnedAway
from p2p_ttr.net import NoAnswer, TooManyGuesses, WrongCode
from p2p_ttr.session import JoinPrompt, Setup
from p2p_ttr.ui.screen.menus.join import JoinPage
from p2p_ttr.ui.screen.menus.name_entry import NameEntry
from tests.ui.screen.bench import Bench, my_turn


def on_turn_with_ticket(a, b, seats=2):
    bench = Bench(seats=seats)
    bench.play_until(my_turn())
    (ticket,) = (t for t in bench.board.tickets if {t.goals[0].a, t.goals[0].b} == {a, b})
    bench.game.holdings[0].tickets = [bench.board.tickets.index(ticket)]
    bench.game.state.owners[:] = [None] * len(bench.board.routes)
    return bench


def red_wanted(bench):
    routes = {route for ticket in bench.page.model.tickets for route in ticket.unbuilt}
    return sum(route.length for route in routes if route.colour == "red")


@pytest.mark.parametrize(("seats", "note"), [(2, "closed"), (4, "4 points +for ◆")])
def test_a_track_that_is_gone_says_so_and_serves_no_ticket(seats, note):
    bench = on_turn_with_ticket("Chicago", "New York", seats)
    bench.size = 120, 35
    bench.give(1, "Chicago", "Pittsburgh", "black")
    bench.press("c", *"chic pitt")
    assert re.search("3 black  claimed by Ada  ", bench.text)
    assert re.search(f"3 orange  {note}", bench.text)


@pytest.mark.parametrize(("red", "paid"), [(3, "pink"), (5, "red")])
def test_a_grey_route_is_paid_with_cards_that_my_tickets_can_spare(red, paid):
    bench = on_turn_with_ticket("Kansas City", "Salt Lake City")
    bench.hold(red=red, pink=2, wild=2)
    assert red_wanted(bench) == 3
    bench.press("c", *"dal lit", "enter")
    assert bench.made[0].pay == ((paid, 2),)


def test_a_payment_that_i_chose_stays_when_the_order_of_payments_changes():
    bench = on_turn_with_ticket("Kansas City", "Salt Lake City")
    bench.hold(red=3, pink=2)
    bench.press("c", *"dal lit", "right")
    assert "[ 2 red ]" in bench.text
    bench.give(0, "Denver", "Salt Lake City")
    assert not red_wanted(bench)
    bench.press("enter")
    assert bench.made[0].pay == (("red", 2),)


def test_stations_are_offered_first_where_there_is_a_route_to_borrow():
    bench = Bench("europe")
    bench.play_until(my_turn())
    bench.game.state.owners[:] = [None] * len(bench.board.routes)
    bench.give(1, "Wien", "Zagrab")
    bench.give(0, "Amsterdam", "Essen")
    bench.press("s")
    assert re.search("► (Wien .* route to Zágráb|Zágráb .* route to Wien)", bench.text)
    bench.press(*"amst")
    assert "no rival's route" in bench.text


def test_enter_passes_only_when_nothing_else_can_be_done():
    bench = Bench()
    bench.play_until(my_turn())
    bench.press("enter")
    assert bench.made == []
    state = bench.game.state
    state.row, state.discards = [None] * len(state.row), {}
    state.deck = state.ticket_pile = state.tickets_under = 0
    bench.hold()
    assert "Enter pass" in bench.text
    bench.press("d")
    assert "The deck and the discard pile are empty." in bench.text
    bench.press("escape", "enter")
    assert bench.made == [Pass()]


@pytest.mark.parametrize(
    ("error", "field"),
    [
        (WrongCode("No."), "Table code"),
        (TooManyGuesses("Wait."), "Table code"),
        (NoAnswer("the name code.example is unknown"), "Address"),
        (NameTaken("The name address is already taken."), "Your name"),
        (TurnedAway("The table is full."), "Address"),
        (Failure("Something about a name and a code."), "Address"),
    ],
)
def test_a_failed_join_points_at_a_field_whatever_its_words(error, field):
    shell = Bench()
    shell.show = lambda _: None
    player = NameEntry(Setup(name="Ada", discovery=False))
    page = JoinPage(shell, player, JoinPrompt((), "", False), None)
    page.form.focus = "join"
    page.returned(error)
    assert (page.form.focused.label, page.error) == (field, str(error))


def test_a_ticket_that_a_station_completes_shows_as_done_though_no_way_is_open():
    bench = Bench("europe", size=(180, 50))
    bench.play_until(lambda game: game.state.phase == "turn")
    ticket = next(t for t in bench.board.tickets if str(t) == "Edinburgh - Paris (7)")
    bench.game.holdings[0].tickets = [ticket.id]
    bench.give(1, "Edinburgh", "London")
    bench.give(0, "London", "Dieppe")
    bench.give(0, "Dieppe", "Paris")
    assert "blocked" in bench.text
    bench.game.state.players[0].stations = ("London",)
    bench.publish()
    assert "✓ done" in bench.text
    assert "blocked" not in bench.text
