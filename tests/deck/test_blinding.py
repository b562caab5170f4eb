import pytest

from p2p_ttr import deck
from p2p_ttr.deck import BadProof, group, same_secret
from p2p_ttr.deck.cipher import flatten
from p2p_ttr.deck.same_secret import Statement
from tests.deck import common
from tests.deck.common import CTX, KEY, cards, mixed_pile, open_pile

PILE = mixed_pile(2)


def message(z, factors, kind="blinding"):
    """A blinding that claims z, but multiplies each point by its own factor."""
    sources = flatten(PILE)
    claim = Statement(kind, CTX, group.mul_base(z), sources, list(map(group.mul, factors, sources)))
    return b"".join(claim.images) + claim.public + same_secret.prove(claim, z)


def test_tags_show_which_cards_are_equal_and_name_none():
    pile = mixed_pile(20)
    ciphers = pile + deck.mix(pile, KEY, b"held", CTX)[:5]
    blinded = [deck.check_blind(ciphers, deck.blind(ciphers, s, CTX), CTX) for s in common.SEEDS]
    tags, plain = open_pile(deck.add_piles(blinded)), open_pile(ciphers)
    assert [tags.index(tag) for tag in tags] == [plain.index(card) for card in plain]
    assert len(set(tags)) == 20
    assert not set(tags) & set(cards(20))


def test_the_secret_is_used_once():
    inputs = [(PILE, b"a", CTX), (PILE, b"b", CTX), (PILE[:1], b"a", CTX)]
    inputs += [(PILE, b"a", ctx) for ctx in common.OTHER_CONTEXTS]
    assert len({deck.blind(*given)[:32] for given in inputs}) == len(inputs)


def test_any_one_secret_is_accepted():
    blinded = deck.check_blind(PILE, message(5, [5] * 4), CTX)
    assert open_pile(blinded) == [group.mul(5, card) for card in open_pile(PILE)]


@pytest.mark.parametrize("factors", [[5, 5, 6, 6], [5, 6, 5, 6], [6, 5, 5, 5], [6] * 4])
def test_two_different_secrets(factors):
    with pytest.raises(BadProof, match="does not hold"):
        deck.check_blind(PILE, message(5, factors), CTX)


def test_a_secret_of_zero():
    with pytest.raises(BadProof, match="identity"):
        deck.check_blind(PILE, message(0, [0] * 4), CTX)


def test_swapped_cards_or_a_proof_of_another_kind():
    for data in deck.blind(PILE[::-1], b"a", CTX), message(5, [5] * 4, kind="share"):
        with pytest.raises(BadProof, match="does not hold"):
            deck.check_blind(PILE, data, CTX)


def test_empty_and_uneven_piles():
    assert deck.check_blind((), deck.blind((), b"a", CTX), CTX) == ()
    assert deck.add_piles([]) == deck.add_piles([(), ()]) == ()
    assert deck.add_piles([PILE]) == PILE
    with pytest.raises(BadProof, match="differ in size"):
        deck.add_piles([PILE, PILE[:1]])
