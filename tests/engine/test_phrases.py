import copy
import json
import pickle

import pytest

from engine import IllegalAction
from engine.board import Route
from engine.phrases import alternatives, listing, phrase, plural, reason, sentences, series, term
from tests.pseudo_language import Pseudo, untranslated

ROUTE = Route(0, "Denver", "Omaha", 4, "pink")


def test_a_phrase_is_its_english_text():
    said = phrase("{name} claimed {route}.", name="Ann", route=ROUTE)
    assert json.dumps(said) == '"Ann claimed Denver - Omaha."'
    assert [plural("{count} card", "{count} cards", n) for n in (1, 2)] == ["1 card", "2 cards"]


@pytest.mark.parametrize(
    "kept", [lambda x: x, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_all_but_names_is_translated(kept):
    error = IllegalAction(phrase("{route} is taken.", route=ROUTE))
    said = phrase(
        "{name} failed: {why} {cards}", name="Ann", why=error, cards=term("colour", "red")
    )
    assert untranslated(kept(said).translated(Pseudo())) == {"Ann"}
    assert untranslated(reason(kept(error)).translated(Pseudo())) == set()


def test_names_and_terms_are_no_templates():
    said = phrase("{name} in {city}", name="{city}", city=term("city", "{0}"))
    assert (said, said.translated(Pseudo())) == ("{city} in {0}", "{city} ｉｎ {0}")


def test_lists():
    assert [listing("ABC"[:n]) for n in range(4)] == ["", "A", "A and B", "A, B and C"]
    assert alternatives("ABC") == "A or B or C"
    assert sentences(["A.", "", "B."]) == "A. B."
    assert series(range(5000)).translated(Pseudo()) == ", ".join(map(str, range(5000)))
