from dataclasses import replace
from itertools import combinations

import pytest

from p2p_ttr import deck
from p2p_ttr.deck import BadProof, group, same_secret
from p2p_ttr.deck.hashing import challenges
from p2p_ttr.deck.same_secret import Statement
from tests.deck import common
from tests.deck.common import CTX, OFFSET, PUBLICS, SECRETS, cards, mixed_pile, open_pile

X, PUBLIC = SECRETS[0], PUBLICS[0]
PILE = mixed_pile(3)
FIRSTS = [a for a, _ in PILE]
SHARES = [deck.share(X, cipher) for cipher in PILE]

# The three messages that are points followed by a proof of one secret, and their checks.
MESSAGES = {
    "key": (
        PUBLIC + deck.prove_key(X, CTX),
        lambda data, ctx: deck.check_key(data[:32], data[32:], ctx),
    ),
    "shares": (
        deck.give_shares(X, PILE, CTX),
        lambda data, ctx: deck.check_shares(PUBLIC, PILE, data, ctx),
    ),
    "blinding": (
        deck.blind(PILE, b"seed", CTX),
        lambda data, ctx: deck.check_blind(PILE, data, ctx),
    ),
}
each_message = pytest.mark.parametrize(("data", "check"), MESSAGES.values(), ids=MESSAGES)


@each_message
def test_a_message_holds_only_in_its_own_context(data, check):
    check(data, CTX)
    for ctx in common.OTHER_CONTEXTS:
        with pytest.raises(BadProof, match="does not hold"):
            check(data, ctx)


@each_message
def test_each_point_altered(data, check):
    for at in range(0, len(data) - same_secret.PROOF_SIZE, 32):
        with pytest.raises(BadProof, match="does not hold"):
            check(common.shift_point(data, at), CTX)
        for point in common.BAD_POINTS.values():
            with pytest.raises(BadProof, match=r"valid point|identity"):
                check(common.put(data, at, point), CTX)


@each_message
def test_each_byte_of_the_proof_altered(data, check):
    for at in range(len(data) - same_secret.PROOF_SIZE, len(data)):
        with pytest.raises(BadProof):
            check(common.put(data, at, bytes([data[at] ^ 1])), CTX)


@each_message
def test_zero_and_non_canonical_scalars_and_wrong_sizes(data, check):
    for altered, reason in [
        (data[:-48] + bytes(48), "does not hold"),
        (data[:-48] + bytes(16) + data[-32:], "does not hold"),
        (data[:-32] + bytes(32), "does not hold"),
        (common.shift_scalar(data, len(data) - 32, group.ORDER), "order"),
        (data[:-1], "bytes"),
        (data + bytes(32), "bytes"),
        (b"", "bytes"),
    ]:
        with pytest.raises(BadProof, match=reason):
            check(altered, CTX)


def test_a_copied_key():
    with pytest.raises(BadProof, match="does not hold"):
        deck.check_key(PUBLIC, deck.prove_key(X, CTX), replace(CTX, author=2))


def test_a_rogue_key():
    rogue = group.sub(PUBLIC, deck.joint_key(PUBLICS[1:]))
    assert deck.joint_key([rogue, *PUBLICS[1:]]) == PUBLIC
    for proof in deck.prove_key(X, CTX), same_secret.prove(Statement("key", CTX, rogue), X):
        with pytest.raises(BadProof, match="does not hold"):
            deck.check_key(rogue, proof, CTX)


def test_keys_that_hide_nothing():
    with pytest.raises(BadProof, match="identity"):
        deck.check_key(deck.public_key(0), deck.prove_key(0, CTX), CTX)
    for publics in [], [PUBLIC, deck.public_key(-X)]:
        with pytest.raises(BadProof, match="cancel"):
            deck.joint_key(publics)


@pytest.mark.parametrize("count", [0, 1, 2, 40])
def test_proved_shares_open_the_cards(count):
    pile = mixed_pile(count)
    given = []
    for x, public in zip(SECRETS, PUBLICS, strict=True):
        data = deck.give_shares(x, pile, CTX)
        assert len(data) == (32 * count + 48 if count else 0)
        given.append(deck.check_shares(public, pile, data, CTX))
        assert given[-1] == deck.read_shares(data, count)
    opened = [deck.strip(cipher, shares) for cipher, *shares in zip(pile, *given, strict=True)]
    assert sorted(opened) == sorted(cards(count))


def test_one_missing_share_keeps_every_card_hidden():
    for secrets in combinations(SECRETS, 2):
        assert not set(open_pile(PILE, secrets)) & set(cards(3))


def test_shares_of_another_peer_or_other_cards():
    data = deck.give_shares(X, PILE, CTX)
    for public, ciphers in (PUBLICS[1], PILE), (PUBLIC, PILE[::-1]), (PUBLIC, ()):
        with pytest.raises(BadProof):
            deck.check_shares(public, ciphers, data, CTX)


def refuse_shares(shares, secret=X, match="does not hold"):
    proof = same_secret.prove(Statement("share", CTX, PUBLIC, FIRSTS, shares), secret)
    with pytest.raises(BadProof, match=match):
        deck.check_shares(PUBLIC, PILE, b"".join(shares) + proof, CTX)


def test_shares_from_another_secret():
    for secret in X, X + 1:
        refuse_shares([deck.share(X + 1, cipher) for cipher in PILE], secret)


def test_two_wrong_shares_that_cancel():
    honest = Statement("share", CTX, PUBLIC, FIRSTS, SHARES)
    for first, second in (1, 1), challenges("share weights", honest.digest(), count=2):
        more = group.add(SHARES[0], group.mul(second, OFFSET))
        less = group.sub(SHARES[1], group.mul(first, OFFSET))
        refuse_shares([more, less, SHARES[2]])


@pytest.mark.parametrize("point", common.SMALL_ORDER.values(), ids=common.SMALL_ORDER)
def test_a_share_with_a_small_part(point):
    refuse_shares([group.add(SHARES[0], point), *SHARES[1:]], match="valid point")


def test_no_nonce_meets_two_statements():
    messages = [deck.prove_key(X, ctx) for ctx in [CTX, *common.OTHER_CONTEXTS]]
    messages += [deck.give_shares(X, ciphers, CTX) for ciphers in (PILE, PILE[:1], PILE[1:2])]
    nonces = {
        (int.from_bytes(data[-32:], "little") - int.from_bytes(data[-48:-32], "little") * X)
        % group.ORDER
        for data in messages
    }
    assert len(nonces) == len(messages)
