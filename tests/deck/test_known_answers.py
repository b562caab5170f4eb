"""Saved games hold these bytes. A change here needs a new protocol version."""

from hashlib import sha256

from p2p_ttr import deck
from tests.deck.common import CTX, KEY, SECRETS, cards


def messages():
    pile = deck.fresh_pile(cards(5), KEY)
    after = deck.mix(pile, KEY, b"seed", CTX)
    return {
        "commit": deck.commit("seed", b"secret"),
        "derive": deck.derive("seed", b"secret"),
        "card": deck.card_point("card", 0),
        "joint key": KEY,
        "key proof": deck.prove_key(SECRETS[0], CTX),
        "fresh pile": deck.pile_bytes(pile),
        "order": bytes(deck.mix_order(pile, b"seed", CTX)),
        "mixed pile": deck.pile_bytes(after),
        "shuffle proof": deck.prove_mix(pile, after, KEY, b"seed", CTX),
        "shares": deck.give_shares(SECRETS[0], after, CTX),
        "blinding": deck.blind(after, b"seed", CTX),
    }


def test_the_bytes_are_pinned():
    assert {name: sha256(data).hexdigest()[:32] for name, data in messages().items()} == {
        "commit": "26c8907308d8f817ee86431944a3e474",
        "derive": "b549e56a631793302e797b457ced8ccc",
        "card": "ee2edf3e41fd7b7ee0aef5ee6d0fed33",
        "joint key": "76497bba69b5d8e0c72498b597e5e6b4",
        "key proof": "959d15ca6a6df65e9c0e888eb0b3a604",
        "fresh pile": "35a45b9389e6f3cda2b88f3330817a72",
        "order": "c40271b40154bcee9f9ed7b36fc86450",
        "mixed pile": "92fddb6414b3c20af9d631d323830538",
        "shuffle proof": "3023a449e412e88373d489dad8f7b022",
        "shares": "acdc56bfb3fcd99130e9db7369800862",
        "blinding": "21aafed7c25e55af0e6c2fa57d428190",
    }
