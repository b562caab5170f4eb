"""The card keys that leavers sealed in their farewells."""

from collections.abc import Iterable, MutableMapping
from dataclasses import dataclass

from p2p_ttr import deck
from p2p_ttr.deck import Context, Point, Scalar


@dataclass(frozen=True, slots=True)
class SealedKey:
    """A peer's own key, which opens to the own key of its heir.

    So whoever later gets the heir's key gets this one with it, and so does the audit.
    """

    leaver: int
    heir: int
    public: Point  # of the key that it should hold
    sealed: bytes

    def opened(self, share: Point) -> Scalar | None:
        """None if the leaver sealed something else."""
        key = deck.unseal(self.sealed, share)
        return key if deck.public_key(key) == self.public else None


def seal_context(game: bytes, step: int, leaver: int) -> Context:
    return Context(game, step, "seal", leaver)


def open_keys(keys: MutableMapping[int, Scalar], seals: Iterable[SealedKey]) -> SealedKey | None:
    """Adds to `keys` what each seal holds, up to the first false one, which it returns."""
    for seal in seals:
        key = seal.opened(deck.share(keys[seal.heir], deck.seal_cipher(seal.sealed)))
        if key is None:
            return seal
        keys[seal.leaver] = key
    return None
