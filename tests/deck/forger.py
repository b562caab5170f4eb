"""A second prover of shuffles, which takes any matrix and so can lie in one equation at a time."""

import math
from random import Random

from p2p_ttr.deck import group
from p2p_ttr.deck.batch import combine
from p2p_ttr.deck.encoding import scalar_bytes
from p2p_ttr.deck.points import base, generators
from p2p_ttr.deck.shuffle_proof import card_challenges, final_challenge, statement_digest
from tests.deck.common import CTX, KEY


def dot(left, right):
    return sum(a * b for a, b in zip(left, right, strict=True))


def blend(scalars, points, blind, on):
    return combine([*zip(scalars, points, strict=True), (blind, on)], map)


def transform(pile, rows, masks):
    """Each new card is the combination of old cards that its row gives, masked again."""
    firsts, seconds = zip(*pile, strict=True)
    return tuple(
        (blend(row, firsts, mask, base()), blend(row, seconds, mask, KEY))
        for row, mask in zip(rows, masks, strict=True)
    )


def forge(before, after, masks, matrix, *, committed=None, mend_chain=False, edit=list):
    """A proof with u' = matrix * u. `edit` changes its points before they are challenged."""
    n, rng, g = len(before), Random(1), base()
    start, places = generators(n)
    blinds, link_blinds, link_nonces, place_nonces, nonces = (
        [rng.randrange(group.ORDER) for _ in range(count)] for count in (n, n, n, n, 4)
    )
    statement = statement_digest(before, after, KEY, CTX)
    by_column = zip(*(committed or matrix), strict=True)
    columns = [blend(column, places, r, g) for column, r in zip(by_column, blinds, strict=True)]
    u = card_challenges(statement, columns)
    moved = [dot(row, u) for row in matrix]

    chain, chain_blind = [start], 0
    for factor, blind in zip(moved, link_blinds, strict=True):
        chain.append(blend([factor], [chain[-1]], blind, g))
        chain_blind = blind + factor * chain_blind
    if mend_chain:
        chain[-1] = blend([math.prod(u)], [start], chain_blind, g)

    points = edit(
        [
            *columns,
            *chain[1:],
            *(blend([place_nonces[i]], [chain[i]], link_nonces[i], g) for i in range(n)),
            group.mul_base(nonces[0]),
            group.mul_base(nonces[1]),
            blend(place_nonces, places, nonces[2], g),
            blend(place_nonces, [a for a, _ in after], -nonces[3], g),
            blend(place_nonces, [b for _, b in after], -nonces[3], KEY),
        ]
    )
    c = final_challenge(statement, points)
    secrets = [*link_blinds, *moved, sum(blinds), chain_blind, dot(blinds, u), dot(masks, moved)]
    pairs = zip([*link_nonces, *place_nonces, *nonces], secrets, strict=True)
    return b"".join(points) + scalar_bytes(nonce + c * secret for nonce, secret in pairs)
