"""Terelius and Wikström's proof that one pile is a shuffle of another.

It follows Haenni, Locher, Koenig and Dubuis, "Pseudo-code algorithms for verifiable re-encryption
mix-nets" (2017). The prover commits to a matrix, is given a challenge u for each card, and shows
with u' = matrix * u that:

- sum: each row of the matrix adds up to 1;
- chain, product: the u' have the same product as the u, so the matrix is a permutation;
- opening: the u' do come from the committed matrix;
- A, B: the new pile weighted by u' is a re-encryption of the old pile weighted by u.

`_equations` states each of these. All responses have the form nonce + challenge * secret.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.phrases import phrase
from p2p_ttr.deck import group
from p2p_ttr.deck.batch import Spread, Term, combine, each
from p2p_ttr.deck.cipher import Pile, check_count, flatten, pile_bytes
from p2p_ttr.deck.encoding import expect_size, read_scalars, refuse_identity, scalar_bytes, split
from p2p_ttr.deck.errors import BadProof
from p2p_ttr.deck.group import ORDER, SIZE, Point, Scalar
from p2p_ttr.deck.hashing import Context, challenges, digest, scalars
from p2p_ttr.deck.points import base, generators
from p2p_ttr.deck.shuffle import mix_masks, mix_order

_WHAT = phrase("the shuffle proof")
_FIXED_POINTS = 5
_FIXED_SCALARS = 4


@dataclass(frozen=True)
class _Proof:
    """The fields in their order on the wire, with the paper's names beside them."""

    columns: Sequence[Point]  # c
    chain: Sequence[Point]  # c-hat
    link_commitments: Sequence[Point]  # t-hat
    commitments: Sequence[Point]  # t1, t2, t3 and the two halves of t4
    link_responses: Sequence[Scalar]  # s-hat
    place_responses: Sequence[Scalar]  # s'
    responses: Sequence[Scalar]  # s1 to s4

    @classmethod
    def read(cls, data: bytes, n: int) -> "_Proof":
        """Parse. That the points are in the group is found when they are multiplied."""
        middle = (3 * n + _FIXED_POINTS) * SIZE
        expect_size(data, middle + (2 * n + _FIXED_SCALARS) * SIZE, _WHAT)
        points = split(data[:middle])
        refuse_identity(points, _WHAT)
        numbers = read_scalars(data[middle:], _WHAT)
        return cls(
            columns=points[:n],
            chain=points[n : 2 * n],
            link_commitments=points[2 * n : 3 * n],
            commitments=points[3 * n :],
            link_responses=numbers[:n],
            place_responses=numbers[n : 2 * n],
            responses=numbers[2 * n :],
        )


def statement_digest(before: Pile, after: Pile, key: Point, ctx: Context) -> bytes:
    return digest("shuffle statement", bytes(ctx), key, pile_bytes(before), pile_bytes(after))


def card_challenges(statement: bytes, columns: Sequence[Point]) -> list[Scalar]:
    return challenges("shuffle card challenges", statement, b"".join(columns), count=len(columns))


def final_challenge(statement: bytes, points: Sequence[Point]) -> Scalar:
    """The challenge over every point of the proof."""
    return challenges("shuffle challenge", statement, b"".join(points), count=1)[0]


def _dot(left: Sequence[Scalar], right: Sequence[Scalar]) -> Scalar:
    return sum(a * b for a, b in zip(left, right, strict=True))


def prove_mix(
    before: Pile, after: Pile, key: Point, seed: bytes, ctx: Context, spread: Spread = map
) -> bytes:
    """Prove that `after`, which is `mix(before, key, seed, ctx)`, hides the same cards."""
    n = len(before)
    check_count(n)
    if n == 0:
        return b""
    order, masks = mix_order(before, seed, ctx), mix_masks(before, key, seed, ctx)
    statement = statement_digest(before, after, key, ctx)
    start, places = generators(n)

    def draw(name: str, count: int = n) -> list[Scalar]:
        return scalars(f"shuffle {name}", seed, statement, count=count)

    column_blinds, link_blinds = draw("column blinds"), draw("link blinds")
    link_nonces, place_nonces = draw("link nonces"), draw("place nonces")
    nonces = draw("nonces", _FIXED_SCALARS)
    sum_nonce, product_nonce, opening_nonce, mask_nonce = nonces

    place_of = dict(zip(order, places, strict=True))
    columns = each(
        lambda j: group.add(group.mul_base(column_blinds[j]), place_of[j]), range(n), spread
    )
    u = card_challenges(statement, columns)
    moved = [u[j] for j in order]

    # Each link is blind * G + u' * the link before. Tracking its two logarithms, to G and to the
    # chain's start, frees the points from each other, so that threads can share them.
    links, link_logs = [], []
    on_base, on_start = 0, 1
    for i in range(n):
        link_logs.append((link_nonces[i] + place_nonces[i] * on_base, place_nonces[i] * on_start))
        on_base = (link_blinds[i] + moved[i] * on_base) % ORDER
        on_start = moved[i] * on_start % ORDER
        links.append((on_base, on_start))
    chain_and_commitments = each(
        lambda logs: group.add(group.mul_base(logs[0]), group.mul(logs[1], start)),
        links + link_logs,
        spread,
    )

    def commitment(scalar: Scalar, point: Point, by_place: Sequence[Point]) -> Point:
        return combine([(scalar, point), *zip(place_nonces, by_place, strict=True)], spread)

    # The same sums as over `after`, but a fresh pile's equal A points merge into one term.
    unmask = _dot(place_nonces, masks) - mask_nonce
    points = [
        *columns,
        *chain_and_commitments,
        group.mul_base(sum_nonce),
        group.mul_base(product_nonce),
        commitment(opening_nonce, base(), places),
        commitment(unmask, base(), [before[j][0] for j in order]),
        commitment(unmask, key, [before[j][1] for j in order]),
    ]
    challenge = final_challenge(statement, points)
    totals = sum(column_blinds), on_base, _dot(column_blinds, u), _dot(masks, moved)
    pairs = zip(
        [*link_nonces, *place_nonces, *nonces], [*link_blinds, *moved, *totals], strict=True
    )
    return b"".join(points) + scalar_bytes(nonce + challenge * secret for nonce, secret in pairs)


def _equations(
    before: Pile, after: Pile, key: Point, proof: _Proof, statement: bytes
) -> Iterator[list[Term]]:
    """Sums that are each the identity if the proof holds."""
    generator = base()
    start, places = generators(len(before))
    u = card_challenges(statement, proof.columns)
    c = final_challenge(
        statement, [*proof.columns, *proof.chain, *proof.link_commitments, *proof.commitments]
    )
    t_sum, t_product, t_opening, t_a, t_b = proof.commitments
    s_sum, s_product, s_opening, s_mask = proof.responses
    minus_cu = [-c * challenge for challenge in u]

    def moved(old: Sequence[Point], new: Sequence[Point]) -> list[Term]:
        return [*zip(minus_cu, old, strict=True), *zip(proof.place_responses, new, strict=True)]

    yield [
        (s_sum, generator),
        (-1, t_sum),
        *((-c, column) for column in proof.columns),
        *((c, place) for place in places),
    ]
    previous, product = start, 1
    for i, link in enumerate(proof.chain):
        yield [
            (proof.link_responses[i], generator),
            (proof.place_responses[i], previous),
            (-1, proof.link_commitments[i]),
            (-c, link),
        ]
        previous, product = link, product * u[i] % ORDER
    yield [(s_product, generator), (-1, t_product), (-c, previous), (c * product, start)]
    yield [(s_opening, generator), (-1, t_opening), *moved(proof.columns, places)]
    yield [(-s_mask, generator), (-1, t_a), *moved([a for a, _ in before], [a for a, _ in after])]
    yield [(-s_mask, key), (-1, t_b), *moved([b for _, b in before], [b for _, b in after])]


def check_mix(
    before: Pile, after: Pile, key: Point, proof: bytes, ctx: Context, spread: Spread = map
) -> None:
    """Raise BadProof unless `after` is made of valid points and hides the cards of `before`."""
    check_count(len(before))
    if len(after) != len(before):
        raise BadProof(
            phrase(
                "the shuffle turned {before} cards into {after}",
                before=len(before),
                after=len(after),
            )
        )
    if not before:
        expect_size(proof, 0, _WHAT)
        return
    refuse_identity(flatten(after), phrase("the shuffled pile"))
    statement = statement_digest(before, after, key, ctx)
    equations = list(_equations(before, after, key, _Proof.read(proof, len(before)), statement))
    # One weighted sum multiplies each point once (Bellare, Garay and Rabin's batch test). The
    # weights cover the responses too, or a prover could pick errors that cancel.
    weights = challenges("shuffle batch weights", statement, proof, count=len(equations))
    terms = (
        (weight * scalar, point)
        for weight, equation in zip(weights, equations, strict=True)
        for scalar, point in equation
    )
    if combine(terms, spread) != group.IDENTITY:
        raise BadProof(
            phrase("the shuffle proof does not show that the pile still holds the same cards")
        )
