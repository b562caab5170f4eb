"""In the smallest window, what a player must read is not cut short in any language."""

import pytest

from engine.payments import cards_text
from p2p_ttr.catalogues import catalogue, codes
from p2p_ttr.client.language import shown, speaking, tr
from p2p_ttr.client.tips import INVITATION
from p2p_ttr.session import Setup
from p2p_ttr.ui.screen.kit.canvas import Canvas
from p2p_ttr.ui.screen.menus import start
from tests.ui.screen.bench import Bench, my_turn


@pytest.fixture(params=codes(), autouse=True)
def language(request):
    with speaking(catalogue(request.param)):
        yield


def holds(text, sentence):
    return "".join(sentence.split()) in "".join(text.split())


@pytest.mark.parametrize("invitation", [INVITATION, f"{INVITATION} " * 2])
def test_the_offer_of_the_lesson_names_its_key(invitation, monkeypatch):
    monkeypatch.setattr(start, "is_first_start", lambda: True)
    monkeypatch.setattr(start, "INVITATION", invitation)
    start.StartPage(Bench(), Setup(name="Mina")).draw(canvas := Canvas(80, 24))
    text = "\n".join(canvas.text())
    assert holds(text, shown(invitation)) and holds(text, tr("Press {key}.", key="l"))


def test_a_route_with_long_names_says_what_it_needs_and_what_i_have():
    bench = Bench("europe", 4)
    bench.play_until(my_turn())
    bench.hold(yellow=1, wild=1)
    bench.press("c", *"constantinople sevastopol")
    held = shown(cards_text((("yellow", 1), ("wild", 1))))
    assert held in bench.canvas().text()[-2]


def test_an_empty_log_says_so():
    bench = Bench()
    bench.press("l")
    assert tr("Nothing has happened yet.") in bench.text
