import pytest

from p2p_ttr import deck
from p2p_ttr.deck import BadProof
from tests.deck.common import BAD_POINTS, CTX, OTHER_CONTEXTS, PUBLICS, SECRETS, SEEDS

SEALED = deck.seal(SECRETS[0], PUBLICS[1], SEEDS[0], CTX)


def test_a_seal_opens_to_its_recipient_alone():
    deck.check_seal(SEALED, CTX)
    opened = [deck.unseal(SEALED, deck.share(x, deck.seal_cipher(SEALED))) for x in SECRETS]
    assert [key == SECRETS[0] for key in opened] == [False, True, False]


def test_no_randomness_serves_two_seals():
    seals = [deck.seal(SECRETS[0], PUBLICS[1], SEEDS[0], ctx) for ctx in [CTX, *OTHER_CONTEXTS]]
    seals.append(deck.seal(SECRETS[0], PUBLICS[2], SEEDS[0], CTX))
    assert len({deck.seal_cipher(sealed) for sealed in seals}) == len(seals)


@pytest.mark.parametrize("ctx", OTHER_CONTEXTS)
def test_a_seal_from_elsewhere_is_refused(ctx):
    with pytest.raises(BadProof):
        deck.check_seal(SEALED, ctx)


def test_a_seal_of_another_size_or_with_another_point_is_refused():
    points = [*BAD_POINTS.values(), PUBLICS[2]]
    for sealed in b"", SEALED[:-1], SEALED + b"\0", *(point + SEALED[32:] for point in points):
        with pytest.raises(BadProof):
            deck.check_seal(sealed, CTX)
