"""Hidden cards: Barnett and Smart's mental poker, with a proof for every step.

The package is pure: all randomness comes from the caller's seeds. A peer's data can raise only
BadProof.
"""

from p2p_ttr.deck.batch import Spread
from p2p_ttr.deck.blinding import blind, check_blind
from p2p_ttr.deck.cipher import (
    MAX_CARDS,
    Cipher,
    Pile,
    add_piles,
    fresh_pile,
    pile_bytes,
    read_pile,
)
from p2p_ttr.deck.errors import BadProof
from p2p_ttr.deck.group import IDENTITY, Point, Scalar
from p2p_ttr.deck.hashing import Context, commit, derive
from p2p_ttr.deck.keys import check_key, joint_key, prove_key, public_key, secret_key
from p2p_ttr.deck.points import card_point, prepare
from p2p_ttr.deck.sealing import check_seal, seal, seal_cipher, unseal
from p2p_ttr.deck.shares import check_shares, give_shares, read_shares, share, strip, summed
from p2p_ttr.deck.shuffle import mix, mix_order
from p2p_ttr.deck.shuffle_proof import check_mix, prove_mix

__all__ = [
    "IDENTITY",
    "MAX_CARDS",
    "BadProof",
    "Cipher",
    "Context",
    "Pile",
    "Point",
    "Scalar",
    "Spread",
    "add_piles",
    "blind",
    "card_point",
    "check_blind",
    "check_key",
    "check_mix",
    "check_seal",
    "check_shares",
    "commit",
    "derive",
    "fresh_pile",
    "give_shares",
    "joint_key",
    "mix",
    "mix_order",
    "pile_bytes",
    "prepare",
    "prove_key",
    "prove_mix",
    "public_key",
    "read_pile",
    "read_shares",
    "seal",
    "seal_cipher",
    "secret_key",
    "share",
    "strip",
    "summed",
    "unseal",
]
