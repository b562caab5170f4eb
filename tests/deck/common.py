"""A small table of three peers, and values that no check may accept."""

from dataclasses import replace

from p2p_ttr import deck
from p2p_ttr.deck import group

CTX = deck.Context(b"game", 7, "cards", 1)
OTHER_CONTEXTS = [
    replace(CTX, game=b"other"),
    replace(CTX, step=8),
    replace(CTX, purpose="tickets"),
    replace(CTX, author=2),
    replace(CTX, game=b"game7", step=0),
]
SEEDS = [bytes([seat]) * 32 for seat in range(3)]
SECRETS = [deck.secret_key(seed) for seed in SEEDS]
PUBLICS = [deck.public_key(x) for x in SECRETS]
KEY = deck.joint_key(PUBLICS)
OFFSET = deck.card_point("offset", 0)

FIELD = 2**255 - 19
SMALL_ORDER = {
    2: (FIELD - 1).to_bytes(32, "little"),
    4: bytes(32),
    8: bytes.fromhex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05"),
}
BAD_POINTS = {
    "identity": deck.IDENTITY,
    "identity with the sign set": deck.IDENTITY[:-1] + b"\x80",
    "identity past the field": (FIELD + 1).to_bytes(32, "little"),
    "past the field": (FIELD + 3).to_bytes(32, "little"),
    "off the curve": (2).to_bytes(32, "little"),
    **{f"order {order}": point for order, point in SMALL_ORDER.items()},
    **{f"mixed with order {n}": group.add(OFFSET, point) for n, point in SMALL_ORDER.items()},
}


def cards(count):
    return [deck.card_point("card", number) for number in range(count)]


def mixed_pile(count):
    return deck.mix(deck.fresh_pile(cards(count), KEY), KEY, b"first", CTX)


def open_pile(pile, secrets=SECRETS):
    return [deck.strip(cipher, [deck.share(x, cipher) for x in secrets]) for cipher in pile]


def put(data, at, field):
    return data[:at] + field + data[at + len(field) :]


def shift_point(data, at):
    """The data with another valid point at `at`."""
    return put(data, at, group.add(data[at : at + 32], OFFSET))


def shift_scalar(data, at, by):
    return put(data, at, (int.from_bytes(data[at : at + 32], "little") + by).to_bytes(32, "little"))
