"""The bytes of protocol 1. A game begun under it is finished under it."""

from tests.released import internals, wire
from tests.released.pins import assert_kept, load

PINNED = load("wire.json")


def test_all_that_is_sent_signed_or_hashed_has_the_same_bytes():
    assert_kept(PINNED, wire.wire_bytes(internals))


def test_the_released_messages_are_read_as_they_were_meant():
    for name, (value, shape) in wire.messages(internals).items():
        assert internals.unpack(bytes.fromhex(PINNED[name]), shape) == value


def test_a_released_listing_is_read():
    record = {
        name.removeprefix("mdns: ").encode(): bytes.fromhex(value)
        for name, value in PINNED.items()
        if name.startswith("mdns: ")
    }
    assert internals.from_text_record(record) == wire.listing(internals)
