"""Several front ends follow one session."""

import pytest

from engine import Draw, IllegalAction
from maps import load_map
from p2p_ttr.client.commands import MakeMove, Refused, SendChat
from p2p_ttr.session import Solo
from tests.processes import TINY_MAP


@pytest.fixture
def ann(seats):
    ann = seats.open(Solo(load_map(str(TINY_MAP)), seed="1"), "Ann", auto="")
    ann.until(lambda now: now.asked is not None)
    return ann


def test_either_front_end_may_answer_but_only_once(ann):
    other, first = ann.subscribe(lambda _: None), ann.snapshot
    assert other.snapshot == first
    other.send(MakeMove(first.view.legal[0], first.asked))
    assert ann.snapshot.asked != first.asked
    now = ann.until(lambda now: now.asked is not None)
    with pytest.raises(IllegalAction, match="moved on"):
        ann.send(MakeMove(now.view.legal[0], first.asked))
    ann.send(MakeMove(now.view.legal[0], now.asked))


def test_a_public_subscription_gets_no_secret_and_no_say(ann):
    seen = []
    public = ann.subscribe(seen.append, person=None)
    ann.send(MakeMove(ann.snapshot.view.legal[0]))
    ann.until(lambda now: now.asked is not None)
    with pytest.raises(IllegalAction, match="no seat"):
        public.send(MakeMove(Draw()))
    with pytest.raises(Refused, match="no seat"):
        public.send(SendChat("Hello"))
    ann.send(MakeMove(Draw()))
    drawn = ann.hears("You drew a").news[-1]
    ann.close()
    assert drawn.card in ann.snapshot.view.hand
    told = seen[-1].news[-1]
    assert (told.number, told.text, told.card) == (drawn.number, "Ann drew from the deck.", "")
    for now in seen:
        holding = now.view.holding
        assert (now.seat, now.asked, now.view.seat) == (None, None, None)
        assert not (any(holding.hand.values()) or holding.tickets or holding.offer or holding.dealt)


def test_a_front_end_that_has_gone_hears_no_more(ann):
    seen = []
    ann.unsubscribe(ann.subscribe(seen.append))
    asked = ann.snapshot.asked
    ann.send(MakeMove(ann.snapshot.view.legal[0]))
    ann.until(lambda now: now.asked is not None)
    assert all(now.asked == asked for now in seen)
