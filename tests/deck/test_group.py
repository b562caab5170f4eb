import pytest

from p2p_ttr import deck
from p2p_ttr.deck import IDENTITY, BadProof, group
from p2p_ttr.deck.points import base, generators
from tests.deck.common import BAD_POINTS, OFFSET, SMALL_ORDER, cards

REFUSED = {name: point for name, point in BAD_POINTS.items() if point != IDENTITY}
REFUSED |= {"empty": b"", "short": OFFSET[:-1], "long": OFFSET + b"\0"}


def test_zero_and_the_identity_are_safe():
    assert group.mul(0, OFFSET) == group.mul(group.ORDER, OFFSET) == IDENTITY
    assert group.mul(5, IDENTITY) == group.mul(0, IDENTITY) == group.mul_base(0) == IDENTITY
    assert group.sub(OFFSET, OFFSET) == group.add(OFFSET, group.mul(-1, OFFSET)) == IDENTITY
    assert group.add(OFFSET, IDENTITY) == OFFSET
    assert not group.is_valid(IDENTITY)


@pytest.mark.parametrize("point", REFUSED.values(), ids=REFUSED)
def test_multiplying_validates_whatever_the_scalar(point):
    assert not group.is_valid(point)
    for scalar in 0, 1, 8:
        with pytest.raises(BadProof):
            group.mul(scalar, point)


@pytest.mark.parametrize("operation", [group.add, group.sub])
def test_adding_what_is_no_point(operation):
    for point in b"", BAD_POINTS["off the curve"]:
        with pytest.raises(BadProof):
            operation(OFFSET, point)


@pytest.mark.parametrize(("order", "point"), SMALL_ORDER.items(), ids=SMALL_ORDER)
def test_the_small_points_of_these_tests_have_their_order(order, point):
    for _ in range(order.bit_length() - 1):
        assert point != IDENTITY
        point = group.add(point, point)
    assert point == IDENTITY


def test_fixed_points_are_valid_and_all_differ():
    start, places = generators(50)
    points = [base(), start, *places, *cards(50), *(deck.card_point("place", i) for i in range(50))]
    points += [deck.card_point("card1", 0)]
    assert len(set(points)) == len(points)
    assert all(map(group.is_valid, points))


def test_prepare_leaves_no_generator_to_hash(monkeypatch):
    hashed, from_hash = [], group.from_hash
    monkeypatch.setattr(group, "from_hash", lambda data: hashed.append(data) or from_hash(data))
    deck.prepare(10)
    assert len(hashed) == 11
    generators(10)
    assert len(hashed) == 11


def test_labels_and_lengths_keep_hashes_apart():
    inputs = [("a", b"bc"), ("ab", b"c"), ("b", b"bc"), ("a", b"bd")]
    hashes = {function(*given) for function in (deck.commit, deck.derive) for given in inputs}
    assert [len(digest) for digest in hashes] == [32] * 8
