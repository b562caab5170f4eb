import pytest

from engine import Draw, IllegalAction, Pass, Tickets
from engine.events import Reshuffled, RowWiped
from engine.state import Phase
from tests.engine.staging import Table, staged


def test_a_row_that_is_always_wild_stands_after_three_wipes_until_its_next_refill():
    table = staged(row="wild wild red blue green", deck="wild wild wild wild")
    table.give(0).play(Draw(2))
    assert len(table.events(RowWiped)) == 3
    assert table.state.row.count("wild") >= 3
    table.play(Draw())
    assert len(table.events(RowWiped)) == 3
    table.play(Draw(table.state.row.index("wild")))
    assert len(table.events(RowWiped)) == 6


def test_a_wild_row_is_wiped_at_set_up_and_again_after_a_wipe():
    rows = ["wild wild wild red red", "blue wild wild wild wild", "wild wild red blue pink"]
    table = Table(top=" ".join(["green"] * 8 + rows))
    assert [" ".join(wipe.cards) for wipe in table.events(RowWiped)] == rows[:2]
    assert table.state.row == rows[2].split()
    assert table.state.discards == {"wild": 7, "red": 2, "blue": 1}
    assert table.state.deck == 110 - 8 - 15


def test_the_row_is_wiped_before_the_second_pick():
    table = staged(row="wild wild red blue pink", deck="wild green green green green green red")
    table.play(Draw(2))
    assert (table.state.row, table.state.phase) == (["green"] * 5, Phase.SECOND_CARD)


def test_a_face_up_wild_is_no_second_card_even_if_just_turned_up():
    table = staged(row="red wild green blue pink", deck="wild black black")
    table.play(Draw(0))
    assert table.state.row[0] == "wild"
    table.refuses(Draw(0), "wild can't be your second")
    table.refuses(Draw(1), "wild can't be your second")
    table.refuses(Tickets(), "take a second")
    assert table.game.legal(0) == [Draw(2), Draw(3), Draw(4), Draw()]


def test_a_face_up_wild_is_the_whole_turn():
    table = staged(row="red wild green blue pink").give(0)
    table.play(Draw(1))
    assert (table.hand(0), table.state.turn, table.state.row[1]) == ({"wild": 1}, 1, "black")


def test_a_blind_wild_is_one_card():
    table = staged(deck="wild wild red").give(0)
    table.draw_two()
    assert (table.hand(0), table.state.turn) == ({"wild": 2}, 1)


def test_the_last_card_anywhere_ends_the_turn():
    table = staged(row="- - red - -", deck="").give(0)
    table.refuses(Draw(0), "no face-up card")
    table.play(Draw(2))
    assert (table.hand(0), table.state.turn, table.state.phase) == ({"red": 1}, 1, Phase.TURN)


@pytest.mark.parametrize(("row", "turn"), [("blue wild wild - -", 1), ("blue wild wild red -", 0)])
def test_with_empty_piles_the_turn_goes_on_only_if_the_row_has_a_plain_card(row, turn):
    table = staged(row=row, deck="")
    table.play(Draw(0))
    assert table.state.turn == turn


def test_an_empty_deck_is_made_anew_from_the_discards_only_when_a_card_is_needed():
    table = staged(deck="red", discards="green green green").give(0)
    table.play(Draw())
    assert not table.events(Reshuffled)
    table.play(Draw())
    assert table.events(Reshuffled) == [Reshuffled(3)]
    assert (table.hand(0), table.state.deck) == ({"red": 1, "green": 1}, 2)
    assert not any(table.state.discards.values())


def test_with_no_discards_either_a_blind_draw_is_refused_and_the_turn_stands():
    table = staged(deck="")
    table.refuses(Draw(), "are empty")
    assert table.game.deciders == [0]


def test_spent_cards_refill_the_row():
    table = staged(row="- - - - -", deck="").give(0, green=2).give(1)
    table.play(table.claim("Chicago", "Saint Louis", "green", green=2))
    assert table.state.row == ["green", "green", None, None, None]
    table.play(Draw(0))
    table.play(Draw(1))
    assert table.hand(1) == {"green": 2}


def test_passing_is_refused_while_anything_else_is_possible():
    staged().give(0).leave_tickets(0).refuses(Pass(), "only when")
    staged(row="- - - - -", deck="").give(0).refuses(Pass(), "only when")
    staged(row="- - - - -", deck="").give(0, red=1).leave_tickets(0).refuses(Pass(), "only when")


def test_the_game_is_scored_when_all_pass_in_a_row():
    table = staged(seats=3, row="- - - - -", deck="").leave_tickets(0)
    table.give(0).give(1, red=1).give(2)
    assert table.game.legal(0) == [Pass()]
    table.play(Pass())
    table.play(table.claim("Dallas", "Houston", red=1))
    table.play(Draw(0))
    table.give(2)
    for _ in range(3):
        assert table.game.outcome is None
        table.play(Pass())
    assert len(table.game.outcome.scores) == 3
    table.refuses(Pass(), "game is over")


def test_nobody_moves_out_of_turn_or_as_a_watcher_or_while_cards_are_on_their_way():
    table = staged()
    table.refuses(Draw(), "not your turn", seat=1)
    with pytest.raises(IllegalAction, match="watching"):
        table.game.view(None).check(Draw())
    table.game.apply(0, Draw())
    table.refuses(Draw(), "still being dealt")
    with pytest.raises(IllegalAction, match="still being dealt"):
        table.game.view(0).check(Draw())
