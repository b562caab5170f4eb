from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from p2p_ttr import deck
from p2p_ttr.deck import BadProof, group
from p2p_ttr.deck.encoding import scalar_bytes, split
from p2p_ttr.deck.hashing import challenges
from p2p_ttr.deck.shuffle import mix_masks
from p2p_ttr.deck.shuffle_proof import statement_digest
from tests.deck import common
from tests.deck.common import CTX, KEY, OFFSET, cards, mixed_pile, open_pile
from tests.deck.fast_group import fast_group
from tests.deck.forger import forge, transform

SEED = b"mixer"
BEFORE = mixed_pile(3)
AFTER = deck.mix(BEFORE, KEY, SEED, CTX)
PROOF = deck.prove_mix(BEFORE, AFTER, KEY, SEED, CTX)
POINT_FIELDS = range(0, 14 * 32, 32)
SCALAR_FIELDS = range(14 * 32, len(PROOF), 32)

MASKS = [11, 22, 33]
HALF, THIRD = pow(2, -1, group.ORDER), pow(3, -1, group.ORDER)
ROTATE = [[0, 1, 0], [0, 0, 1], [1, 0, 0]]
# Each pair is a matrix and its inverse: the first keeps sums, the second keeps products.
BLEND = [[2, -1, 0], [-1, 2, 0], [0, 0, 1]]
UNBLEND = [[2 * THIRD, THIRD, 0], [THIRD, 2 * THIRD, 0], [0, 0, 1]]
SCALE = [[2, 0, 0], [0, HALF, 0], [0, 0, 1]]
UNSCALE = [[HALF, 0, 0], [0, 2, 0], [0, 0, 1]]
ROTATED = transform(BEFORE, ROTATE, MASKS)


def refused(after=AFTER, proof=PROOF, *, before=BEFORE, key=KEY, ctx=CTX, match="same cards"):
    with pytest.raises(BadProof, match=match):
        deck.check_mix(before, after, key, proof, ctx)


@pytest.mark.parametrize("count", [0, 1, 2, 29, 110])
def test_three_proved_shuffles_keep_the_cards_in_the_stated_order(count):
    expected = cards(count)
    pile = deck.fresh_pile(expected, KEY)
    for seat, seed in enumerate(common.SEEDS):
        ctx = replace(CTX, author=seat)
        after = deck.read_pile(deck.pile_bytes(deck.mix(pile, KEY, seed, ctx)), count)
        deck.check_mix(pile, after, KEY, deck.prove_mix(pile, after, KEY, seed, ctx), ctx)
        assert not set(split(deck.pile_bytes(pile))) & set(split(deck.pile_bytes(after)))
        expected = [expected[source] for source in deck.mix_order(pile, seed, ctx)]
        pile = after
    assert open_pile(pile) == expected
    assert sorted(expected) == sorted(cards(count))


def test_the_largest_pile_works_in_a_replaced_group_and_leaves_no_trace():
    real = cards(3)
    with fast_group():
        key = deck.public_key(5)
        pile = deck.fresh_pile(cards(deck.MAX_CARDS), key)
        after = deck.mix(pile, key, SEED, CTX)
        proof = deck.prove_mix(pile, after, key, SEED, CTX)
        deck.check_mix(pile, after, key, proof, CTX)
        assert sorted(open_pile(after, [5])) == sorted(cards(deck.MAX_CARDS))
        assert cards(3) != real
        refused(after[::-1], proof, before=pile, key=key)
        refused(pile * 2, proof, before=pile * 2, key=key, match="up to 2000 cards")
    assert cards(3) == real
    deck.check_mix(BEFORE, AFTER, KEY, PROOF, CTX)


def test_threads_give_the_same_bytes_and_the_same_refusals():
    pile = mixed_pile(40)
    with ThreadPoolExecutor(3) as pool:
        after = deck.mix(pile, KEY, SEED, CTX, pool.map)
        proof = deck.prove_mix(pile, after, KEY, SEED, CTX, pool.map)
        deck.check_mix(pile, after, KEY, proof, CTX, pool.map)
        assert deck.read_pile(deck.pile_bytes(after), 40, pool.map) == after
        with pytest.raises(BadProof, match="valid point"):
            deck.check_mix(pile, after, KEY, common.put(proof, 0, bytes(32)), CTX, pool.map)
    assert after == deck.mix(pile, KEY, SEED, CTX)
    assert proof == deck.prove_mix(pile, after, KEY, SEED, CTX)


def test_every_order_is_as_likely():
    seen = Counter(tuple(deck.mix_order(BEFORE, b"%d" % i, CTX)) for i in range(6000))
    assert len(seen) == 6
    assert all(880 < times < 1120 for times in seen.values())


def test_no_randomness_meets_two_inputs():
    pile = mixed_pile(20)
    inputs = [(pile, SEED, CTX), (pile[::-1], SEED, CTX), (pile, b"other", CTX)]
    inputs += [(pile, SEED, ctx) for ctx in common.OTHER_CONTEXTS]
    assert len({tuple(deck.mix_order(*given)) for given in inputs}) == len(inputs)
    masks = [mask for p, seed, ctx in inputs for mask in mix_masks(p, KEY, seed, ctx)]
    masks += mix_masks(pile, OFFSET, SEED, CTX)
    assert len(set(masks)) == len(masks)
    assert not set(split(PROOF)) & set(split(deck.prove_mix(BEFORE, ROTATED, KEY, SEED, CTX)))


def moved(cipher, a_by=0, b_by=0):
    a, b = cipher
    return group.add(a, group.mul(a_by, OFFSET)), group.add(b, group.mul(b_by, OFFSET))


CHEATS = {
    "double a card": lambda p: (p[0], p[0], p[2]),
    "double a card under a new mask": lambda p: (*transform(p, [[0, 1, 0]], [9]), *p[1:]),
    "substitute a card": lambda p: (*deck.fresh_pile([OFFSET], KEY), *p[1:]),
    "change only A": lambda p: (moved(p[0], a_by=1), *p[1:]),
    "change only B": lambda p: (moved(p[0], b_by=1), *p[1:]),
    "keep the sum of two cards": lambda p: (moved(p[0], b_by=1), moved(p[1], b_by=-1), p[2]),
    "keep the sum of A and B": lambda p: (moved(p[0], a_by=1, b_by=-1), *p[1:]),
    "reorder": lambda p: p[::-1],
}


@pytest.mark.parametrize("cheat", CHEATS.values(), ids=CHEATS)
def test_a_changed_pile_fails_with_the_old_proof_and_with_new_ones(cheat):
    refused(cheat(AFTER))
    refused(cheat(AFTER), deck.prove_mix(BEFORE, cheat(AFTER), KEY, SEED, CTX))
    refused(cheat(ROTATED), forge(BEFORE, cheat(ROTATED), MASKS, ROTATE))


def test_a_card_dropped_or_added():
    refused(AFTER[:2], match="3 cards into 2")
    refused(AFTER + AFTER[:1], match="3 cards into 4")
    refused((), before=(), match="bytes")


def test_the_forger_is_believed_when_it_tells_the_truth():
    deck.check_mix(BEFORE, ROTATED, KEY, forge(BEFORE, ROTATED, MASKS, ROTATE), CTX)


@pytest.mark.parametrize(
    ("inverse", "matrix", "options"),
    [
        pytest.param(UNSCALE, SCALE, {}, id="sum"),
        pytest.param(UNBLEND, BLEND, {}, id="product"),
        pytest.param(UNBLEND, BLEND, {"mend_chain": True}, id="chain"),
        pytest.param(UNSCALE, SCALE, {"committed": ROTATE}, id="opening"),
    ],
)
def test_a_forgery_that_breaks_only_one_equation(inverse, matrix, options):
    after = transform(BEFORE, inverse, MASKS)
    assert sorted(open_pile(after)) != sorted(cards(3))
    refused(after, forge(BEFORE, after, MASKS, matrix, **options))


def test_errors_chosen_to_cancel_under_the_batch_weights():
    statement = statement_digest(BEFORE, AFTER, KEY, CTX)
    weights = challenges("shuffle batch weights", statement, PROOF, count=8)
    s_sum, s_product = (int.from_bytes(field, "little") for field in split(PROOF)[-4:-2])
    responses = scalar_bytes([s_sum + weights[4], s_product - weights[0]])
    refused(proof=common.put(PROOF, len(PROOF) - 4 * 32, responses))


@pytest.mark.parametrize("ctx", common.OTHER_CONTEXTS)
def test_a_proof_from_another_game_step_purpose_or_author(ctx):
    refused(ctx=ctx)


def test_a_proof_for_another_key_or_pile():
    refused(key=common.PUBLICS[0])
    refused(before=BEFORE[::-1])


@pytest.mark.parametrize("at", POINT_FIELDS)
def test_each_point_of_the_proof_altered(at):
    refused(proof=common.shift_point(PROOF, at))
    for point in common.BAD_POINTS.values():
        refused(proof=common.put(PROOF, at, point), match="valid point|identity")


@pytest.mark.parametrize("at", SCALAR_FIELDS)
def test_each_scalar_of_the_proof_altered(at):
    refused(proof=common.shift_scalar(PROOF, at, 1))
    refused(proof=common.put(PROOF, at, bytes(32)))
    refused(proof=common.shift_scalar(PROOF, at, group.ORDER), match="order")


@pytest.mark.parametrize("point", common.SMALL_ORDER.values(), ids=common.SMALL_ORDER)
def test_a_small_part_that_the_weights_could_hide(point):
    proof = forge(BEFORE, ROTATED, MASKS, ROTATE, edit=lambda p: [*p[:-1], group.add(p[-1], point)])
    refused(ROTATED, proof, match="valid point")


@pytest.mark.parametrize("point", common.BAD_POINTS.values(), ids=common.BAD_POINTS)
def test_a_bad_point_in_the_pile(point):
    for cipher in (point, AFTER[1][1]), (AFTER[1][0], point):
        after = (AFTER[0], cipher, AFTER[2])
        refused(after, match="valid point|identity")
        with pytest.raises(BadProof, match="card 2 "):
            deck.read_pile(deck.pile_bytes(after), 3)


def test_wrong_sizes():
    for proof in b"", PROOF[:-1], PROOF[:-32], PROOF + bytes(32):
        refused(proof=proof, match="bytes")
    for count in -1, 2, 4, 10**9:
        with pytest.raises(BadProof, match="pile"):
            deck.read_pile(deck.pile_bytes(AFTER), count)
