"""Questions, seat notes, headlines and recent moves, as any front end gets them."""

from dataclasses import replace

import pytest

from engine import Claim, Dealer, Draw, Game, IllegalAction, Tickets
from engine.events import Moved
from maps import load_map
from p2p_ttr import bots
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.commands import HandOver, MakeMove, Refused, VoteOut
from p2p_ttr.client.news import News, Tone
from p2p_ttr.client.next_game import map_facts, owes_rematch, start_text
from p2p_ttr.client.prompt import headline, prompt_of
from p2p_ttr.client.questions import quit_question, tickets_question, vote_question
from p2p_ttr.client.recent import last_word, lately_built, since_alert, since_my_turn
from p2p_ttr.client.seats import awaited_text, away_text, seat_note, seat_word
from p2p_ttr.client.snapshot import LobbyInfo, Reach, SeatInfo, Snapshot, Stage

BOARD = load_map("new-york").board
MINA, ADA = SeatInfo("Mina"), SeatInfo("Ada")
GONE = SeatInfo("Ada", link=Reach.AWAY, away_since=7.0, retire_votes=("Bo",))


def when(stop):
    game, dealer = Game.new(BOARD, 2), Dealer.new(BOARD, 1)
    dealer.serve(game)
    while not stop(game.state):
        game.apply(game.deciders[0], bots.choose("easy", game.view(game.deciders[0]), 0))
        dealer.serve(game)
    asked = 5 if 0 in game.deciders else None
    return Snapshot(Stage.PLAYING, BOARD, (MINA, ADA), 0, view=game.view(0), asked=asked)


def turn_of(seat):
    return when(lambda state: state.phase == "turn" and state.turn == seat)


def test_quitting_offers_a_bot_only_where_others_play_on():
    now = turn_of(0)
    assert quit_question(now).instead.commands == (HandOver(),)
    assert quit_question(replace(now, seats=(MINA, SeatInfo("Bo", "easy")))).instead is None
    assert quit_question(replace(now, seat=None)).text == "Stop watching?"
    assert quit_question(replace(now, stage=Stage.OVER)) is None


def test_a_vote_is_about_those_who_are_away():
    now = turn_of(0)
    with pytest.raises(Refused, match="Nobody is away"):
        vote_question(now)
    assert away_text(now, str) == ""
    now = replace(now, seats=(MINA, GONE), waiting_for=("Mina", "Ada"))
    assert vote_question(now).commands == (VoteOut("Ada"),)
    assert away_text(now, str) == "Ada: away since 7.0. Bo voted to go on."
    assert awaited_text(now) == "Waiting for Ada"


def test_drawing_tickets_answers_one_decision_and_warns_in_the_last_round():
    now = turn_of(0)
    assert tickets_question(now).commands == (MakeMove(Tickets(), 5),)
    assert "last turn" not in tickets_question(now).about
    now.view.state.turns_left = 2
    assert "last turn" in tickets_question(now).about
    with pytest.raises(IllegalAction, match="not your turn"):
        tickets_question(turn_of(1))


@pytest.mark.parametrize(
    ("seat", "word", "note"),
    [
        (MINA, "here", "here"),
        (GONE, "away", "away since 7.0"),
        (SeatInfo("Bo", "hard"), "bot", "hard bot"),
        (SeatInfo("Bo", "hard", link=Reach.SLOW), "slow", "slow"),
        (SeatInfo("Bo", "hard", stand_in=True), "bot", "a bot has taken over"),
    ],
)
def test_seat_notes(seat, word, note):
    assert (seat_word(seat, me=False), seat_note(seat, str)) == (word, note)


def test_headlines_and_the_bell():
    first, mine, theirs = when(lambda _: True), turn_of(0), turn_of(1)
    moments = first, replace(first, asked=None), mine, replace(mine, asked=None), theirs
    said = ["Choose tickets", "Waiting for Ada", "Your turn", "One moment", "Ada's turn"]
    assert [headline(now, prompt_of(now)) for now in moments] == said
    assert Changes(theirs, mine).calls_me
    assert not Changes(mine, mine).calls_me
    assert not Changes(mine, theirs).calls_me


def test_only_a_rivals_latest_claim_is_new():
    def claimed(state):
        return state.log and isinstance(getattr(state.log[-1], "action", None), Claim)

    state = when(claimed).view.state
    move = state.log[-1]
    assert lately_built(state, 2, 1 - move.seat) == ({move.action.route}, set())
    assert lately_built(state, 2, move.seat) == lately_built(state, 0, None) == (set(), set())


def test_since_my_turn_chat_comes_before_claims_and_claims_before_draws():
    mine = News(0, Tone.GAME, "mine", seat=0)
    chat = News(1, Tone.CHAT, "hello", seat=1)
    alert = News(2, Tone.ALERT, "last round", seat=1)
    draw = News(3, Tone.GAME, "a draw", seat=2, event=Moved(2, Draw()))
    assert since_my_turn([mine, chat, alert, draw], 0) == [chat, alert, draw]
    assert since_my_turn([chat, mine], 0) == [mine]
    assert since_alert([mine, alert, draw, chat]) == [draw, chat]
    assert (last_word([chat, alert]), last_word([chat, draw])) == (chat, None)


def test_the_next_game():
    assert map_facts(BOARD) == "2-4 players, 15 taxis, 18 tickets, attractions"
    lobby = LobbyInfo("Mina", False, 3, "Ada")
    assert start_text(lobby) == "The game starts once 3 are here. Ada has the first turn."
    now = Snapshot(seats=(MINA, ADA), seat=0, rematch=("Ada",))
    assert owes_rematch(now)
    assert not owes_rematch(replace(now, seat=1))
    assert not owes_rematch(replace(now, laptop="Ada", at_keyboard=True))
    assert not owes_rematch(replace(now, laptop="Olga", on_device=True))
    assert owes_rematch(replace(now, seat=None, laptop="Olga", at_keyboard=True))


@pytest.mark.parametrize("kept", [True, False])
def test_leaving_and_voting_say_what_becomes_of_the_cards(kept):
    seats = (MINA, SeatInfo("Ada", link=Reach.AWAY, away_since=0))
    now = Snapshot(
        Stage.PLAYING, seats=seats, seat=0, waiting_for=("Ada",), keeps_leavers_cards=kept
    )
    leaving, voting = quit_question(now).instead.about, vote_question(now).about
    assert ("plays your cards" in leaving, "dealt new" in leaving) == (kept, not kept)
    assert "dealt new cards" in voting and ("can't win" in voting) == kept
