"""What is said and allowed while a game is held up."""

from dataclasses import replace

import pytest

from p2p_ttr.client.changes import Changes
from p2p_ttr.client.commands import HandOver, Refused, VoteOut, WatchInstead, checked
from p2p_ttr.client.questions import hand_over_question, quit_question, vote_question
from p2p_ttr.client.seats import away_text, seat_word, vote_label
from p2p_ttr.client.snapshot import HoldUp, Reach, SeatInfo, Snapshot, Stage

ANN, BO, CY = map(SeatInfo, ("Ann", "Bo", "Cy"))
NOW = Snapshot(Stage.PLAYING, seats=(ANN, BO, CY), seat=0, game="0123456789")
BO_IS_AWAY = replace(NOW, seats=(ANN, replace(BO, link=Reach.AWAY), CY))


def test_a_thinker_is_asked_to_get_on_and_is_not_called_away():
    thinker = replace(BO, thinking=True, retire_votes=("Cy",))
    now = replace(NOW, seats=(ANN, thinker, CY))
    assert seat_word(thinker, me=False) == "thinking"
    assert away_text(now, str) == "Bo is thinking. Cy asked to go on."
    assert (vote_label(now), vote_label(NOW)) == ("Ask them to get on", "")
    question = vote_question(now)
    assert question.text == "Ask Bo to get on?"
    assert [checked(command, now) for command in question.commands] == [VoteOut("Bo")]


def test_the_warning_rings_once_and_counts_down():
    first, later = (replace(NOW, asked=1, hold_up=HoldUp(seconds_left=s)) for s in (30, 29))
    assert Changes(replace(NOW, asked=1), first).calls_me and not Changes(first, later).calls_me
    assert away_text(later, str) == "All are waiting. In 29 s a bot finishes your turn."


def test_only_one_who_was_left_behind_may_watch_instead():
    now = replace(BO_IS_AWAY, hold_up=HoldUp(left_behind_by=("Bo",)))
    question = vote_question(now)
    assert [checked(command, now) for command in question.commands] == [WatchInstead()]
    assert question.instead.commands == (VoteOut("Bo"),)
    with pytest.raises(Refused, match="has not gone on without you"):
        checked(WatchInstead(), BO_IS_AWAY)


@pytest.mark.parametrize(
    ("command", "hold_up"),
    [
        (WatchInstead(), HoldUp()),
        (HandOver(), HoldUp()),
        (HandOver(), HoldUp(relayed_for=("Bo", "Cy"))),
    ],
)
def test_a_laptop_at_which_nobody_plays_hears_of_no_seat_of_its_own(command, hold_up):
    away = tuple(replace(seat, link=Reach.AWAY) for seat in (BO, CY))
    now = replace(NOW, seats=away, seat=None, laptop="Ann", at_keyboard=True, hold_up=hold_up)
    with pytest.raises(Refused, match=r"gone on|within reach|only through") as refusal:
        checked(command, now)
    assert "seat" not in str(refusal.value)


def test_no_vote_is_offered_against_one_who_may_have_the_ending():
    now = replace(BO_IS_AWAY, hold_up=HoldUp(ending_with=("Bo",)))
    with pytest.raises(Refused, match="resume 01234567"):
        vote_question(now)


def test_a_relay_is_told_before_it_quits_and_cannot_hand_over():
    now = replace(NOW, hold_up=HoldUp(relayed_for=("Bo", "Cy")))
    question = quit_question(now)
    assert "Bo and Cy reach each other only through" in question.text and not question.instead
    with pytest.raises(Refused, match="firewalls"):
        checked(HandOver(), now)


def away(seat, **more):
    return replace(seat, link=Reach.AWAY, **more)


@pytest.mark.parametrize(
    ("seats", "unseated", "told"),
    [
        ((ANN, away(BO), CY), (), "for good. The bot is dealt new cards and tickets, and can't"),
        ((ANN, away(BO), away(CY, bot="easy")), (), "dealt to Bo and Cy, who can't win"),
        ((ANN, CY), (away(BO),), "agree. Nobody plays at that laptop"),
        ((ANN, away(CY, bot="easy")), (away(BO),), "agree. New cards and tickets are dealt to Cy,"),
        ((away(BO), away(CY)), (), "dealt to Bo and Cy."),
    ],
)
def test_a_vote_says_which_seats_are_dealt_anew(seats, unseated, told):
    now = replace(NOW, seats=seats, unseated=unseated, keeps_leavers_cards=True)
    assert told in vote_question(now).about


def test_a_laptop_with_no_seat_is_not_said_to_hand_one_over():
    question = hand_over_question(replace(NOW, seat=None, laptop="Di"))
    assert "seat" not in question.about + question.offer
