"""Whatever a peer sends in place of a true message is refused with BadProof and nothing else."""

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from p2p_ttr import deck
from p2p_ttr.deck.cipher import pair_up
from p2p_ttr.deck.encoding import split
from tests.deck.common import BAD_POINTS, CTX, KEY, OFFSET, PUBLICS, SECRETS, mixed_pile, put

PILE = mixed_pile(2)
AFTER = deck.mix(PILE, KEY, b"seed", CTX)
PROOF = deck.prove_mix(PILE, AFTER, KEY, b"seed", CTX)
KEY_PROOF = deck.prove_key(SECRETS[0], CTX)
CHECKS = {
    "key": (PUBLICS[0], lambda data: deck.check_key(data, KEY_PROOF, CTX)),
    "key proof": (KEY_PROOF, lambda data: deck.check_key(PUBLICS[0], data, CTX)),
    "pile": (
        deck.pile_bytes(AFTER),
        lambda data: deck.check_mix(PILE, deck.read_pile(data, 2), KEY, PROOF, CTX),
    ),
    "unread pile": (
        deck.pile_bytes(AFTER),
        lambda data: deck.check_mix(
            PILE, pair_up((data[:32], *split(data[32:96].ljust(64)), data[96:])), KEY, PROOF, CTX
        ),
    ),
    "shuffle proof": (PROOF, lambda data: deck.check_mix(PILE, AFTER, KEY, data, CTX)),
    "shares": (
        deck.give_shares(SECRETS[0], PILE, CTX),
        lambda data: deck.check_shares(PUBLICS[0], PILE, data, CTX),
    ),
    "blinding": (deck.blind(PILE, b"seed", CTX), lambda data: deck.check_blind(PILE, data, CTX)),
}


def junk(true):
    fields = st.sampled_from([*BAD_POINTS.values(), OFFSET, KEY, b"\xff" * 32, *split(true)])
    return st.one_of(
        st.binary(max_size=200),
        st.binary(min_size=len(true), max_size=len(true)),
        st.builds(put, st.just(true), st.integers(0, len(true)), st.binary(min_size=1, max_size=4)),
        st.builds(put, st.just(true), st.sampled_from(range(0, len(true), 32)), fields),
        st.integers(0, len(true)).map(lambda end: true[:end]),
    )


@pytest.mark.parametrize("name", CHECKS)
@settings(
    max_examples=200,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(source=st.data())
def test_junk_raises_only_bad_proof(name, source):
    true, check = CHECKS[name]
    data = source.draw(junk(true))
    assume(data != true)
    with pytest.raises(deck.BadProof):
        check(data)


@pytest.mark.parametrize(("true", "check"), CHECKS.values(), ids=CHECKS)
def test_the_true_message_passes(true, check):
    check(true)
