"""One peer's secrets for one game, and what it publishes of them."""

from dataclasses import dataclass, field
from functools import cached_property

from nacl.signing import SigningKey

from p2p_ttr import deck
from p2p_ttr.wire.messages import Member


def coin_of(seed: bytes) -> bytes:
    return deck.derive("coin", seed)


def seed_commitment(seed: bytes) -> bytes:
    return deck.commit("seed", seed)


def coin_commitment(coin: bytes) -> bytes:
    return deck.commit("coin", coin)


@dataclass(frozen=True)
class Identity:
    """The two must be independent: the seed is revealed after the game, the other never."""

    signing: bytes = field(repr=False)
    seed: bytes = field(repr=False)

    @cached_property
    def signing_key(self) -> SigningKey:
        return SigningKey(self.signing)

    @cached_property
    def card_key(self) -> deck.Scalar:
        return deck.secret_key(self.seed)

    def member(self, name: str, link_key: bytes) -> Member:
        return Member(
            name,
            bytes(self.signing_key.verify_key),
            link_key,
            seed_commitment(self.seed),
            coin_commitment(coin_of(self.seed)),
        )
