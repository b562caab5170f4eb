"""Proof of knowing one x with `public` = xG and image = x * source for every pair.

With no pairs this is Schnorr's proof. Otherwise it is Chaum and Pedersen's, on a combination of
the pairs whose weights are hashed over all of them (as in RFC 9497), so errors can't cancel.
The proof is the challenge and the response; the checker recomputes the commitments.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.phrases import phrase
from p2p_ttr.deck import group
from p2p_ttr.deck.batch import Spread, combine
from p2p_ttr.deck.encoding import expect_size, read_scalars, refuse_identity, scalar_bytes
from p2p_ttr.deck.errors import BadProof
from p2p_ttr.deck.group import SIZE, Point, Scalar
from p2p_ttr.deck.hashing import CHALLENGE_SIZE, Context, challenges, digest, scalars

PROOF_SIZE = CHALLENGE_SIZE + SIZE
_NAMES = {
    "key": (phrase("the key proof"), phrase("the key message")),
    "share": (phrase("the share proof"), phrase("the share message")),
    "blinding": (phrase("the blinding proof"), phrase("the blinding message")),
}


@dataclass(frozen=True)
class Statement:
    kind: str
    ctx: Context
    public: Point
    sources: Sequence[Point] = ()
    images: Sequence[Point] = ()

    def digest(self) -> bytes:
        pairs = b"".join(self.sources), b"".join(self.images)
        return digest(f"{self.kind} statement", bytes(self.ctx), self.public, *pairs)


def _weights(claim: Statement, statement: bytes) -> list[Scalar]:
    return challenges(f"{claim.kind} weights", statement, count=len(claim.sources))


def _challenge(claim: Statement, statement: bytes, on_base: Point, on_sources: Point) -> bytes:
    return digest(f"{claim.kind} challenge", statement, on_base, on_sources, size=CHALLENGE_SIZE)


def prove(claim: Statement, secret: Scalar, spread: Spread = map) -> bytes:
    statement = claim.digest()
    [nonce] = scalars(f"{claim.kind} nonce", scalar_bytes([secret]), statement, count=1)
    weighted = zip(_weights(claim, statement), claim.sources, strict=True)
    on_sources = combine(((nonce * weight, source) for weight, source in weighted), spread)
    challenge = _challenge(claim, statement, group.mul_base(nonce), on_sources)
    return challenge + scalar_bytes([nonce + int.from_bytes(challenge, "little") * secret])


def check(claim: Statement, proof: bytes, spread: Spread = map) -> None:
    """Raise BadProof unless the proof holds and `public` and the images are valid points."""
    what, message = _NAMES[claim.kind]
    expect_size(proof, PROOF_SIZE, what)
    refuse_identity([claim.public, *claim.images], message)
    challenge = int.from_bytes(proof[:CHALLENGE_SIZE], "little")
    [response] = read_scalars(proof[CHALLENGE_SIZE:], what)
    on_base = group.sub(group.mul_base(response), group.mul(challenge, claim.public))
    statement = claim.digest()
    terms = []
    weights = _weights(claim, statement)
    for weight, source, image in zip(weights, claim.sources, claim.images, strict=True):
        terms += [(weight * response, source), (-weight * challenge, image)]
    if _challenge(claim, statement, on_base, combine(terms, spread)) != proof[:CHALLENGE_SIZE]:
        raise BadProof(phrase("{what} does not hold", what=what))
