"""A peer at the table can send anything. It costs little memory, and little of the screen."""

import gc
import tracemalloc

import msgpack
import pytest
from msgspec.structs import replace

from engine import Draw
from p2p_ttr.net.link import MAX_FRAME
from p2p_ttr.table import Roster
from p2p_ttr.table.chat import CHAT_BURST
from p2p_ttr.table.inbox import EARLY_BYTES, EARLY_MESSAGES, EARLY_STEPS
from p2p_ttr.text import MAX_CHAT, MAX_NAME
from p2p_ttr.wire.codec import pack, unpack
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.messages import (
    MAX_BATCH,
    MAX_MESSAGE,
    Batch,
    Frame,
    Shares,
    Vote,
)
from p2p_ttr.wire.pings import Chat, Ping
from tests.table.party import Party, header_for, identity_of

pytestmark = pytest.mark.usefixtures("fast")


@pytest.fixture
def traced():
    tracemalloc.start()
    yield
    tracemalloc.stop()


def give(party, *messages):
    """From Eve to Ann, with no copy kept."""
    party.ann.table.receive(party.eve.link, pack(Batch(party.roster.game, messages)))
    while party.ann.work():
        pass
    party.wire.clear()


_BATCH = b"\x94" + msgpack.packb("Batch") + msgpack.packb(bytes(32))
BOMBS = {
    "deep lists": b"\x91" * MAX_FRAME,
    "deep maps": b"\x81\xa1k" * (MAX_FRAME // 3),
    "wide lists": b"\xdc\x07\xd0" + (b"\xdc\x07\xd0" + b"\x90" * 2000) * 2000,
    "a list that claims much": _BATCH + b"\xdd\xff\xff\xff\xff",
    "bytes that claim much": _BATCH + b"\x91\xc6\xff\xff\xff\xff",
    "a million messages": _BATCH + msgpack.packb([b"ab"] * 1_000_000) + b"\xc2",
    "deep messages": _BATCH + b"\x91" * 100_000,
}


@pytest.mark.parametrize("name", BOMBS)
def test_nesting_and_length_are_refused_before_they_cost_memory(name, traced):
    with pytest.raises(Malformed):
        unpack(BOMBS[name], Frame)
    assert tracemalloc.get_traced_memory()[1] < 200_000


def test_a_batch_and_a_message_have_a_largest_size():
    party = Party()
    assert unpack(pack(Batch(bytes(32), (b"",) * MAX_BATCH)), Frame)
    with pytest.raises(Malformed):
        unpack(pack(Batch(bytes(32), (b"",) * (MAX_BATCH + 1))), Frame)
    give(party, party.eve.step_message(Shares(bytes(MAX_MESSAGE)), step=5))
    assert party.ann.notices == ["Eve sent junk, which was ignored: it is too large."]


@pytest.mark.parametrize(
    "name", ["", " Eve", "E" * (MAX_NAME + 1), "E\x1b[2Jve", "Eve\u202e", "E\nve", "ann", "Ａｎｎ"]
)
def test_a_header_with_an_unfit_name_is_refused(name):
    header = header_for([identity_of("Ann"), identity_of("Eve")])
    members = (header.members[0], replace(header.members[1], name=name))
    seat = replace(header.seats[1], name=name)
    with pytest.raises(Malformed, match="names are not plain and distinct"):
        Roster(pack(replace(header, members=members, seats=(header.seats[0], seat))))


def test_chat_is_cleaned_cut_and_slowed():
    party = Party()
    give(party, party.eve.sign(Chat(1, 0, "\x1b[31mred\u202e\n" + "x" * 380)))
    assert party.ann.chat == [("[31mred " + "x" * 380)[:MAX_CHAT]]
    give(party, *(party.eve.sign(Chat(1, number, "spam")) for number in range(1, 200)))
    assert len(party.ann.chat) == 2 * CHAT_BURST
    party.now += 2
    party.ann.work()
    give(party, party.eve.sign(Chat(1, 200, "later")))
    assert party.ann.chat[-1] == "later"


def test_early_messages_are_kept_up_to_a_limit_and_crowd_out_nobody():
    party = Party()
    eve = party.pause_at_turn(party.bob).eve
    inbox, step = party.ann.table.turns.inbox, party.ann.replica.step

    def early(number, size, ahead):
        return eve.step_message(
            Shares(bytes(size)), step=step + ahead, previous=number.to_bytes(32)
        )

    give(party, early(0, 1, EARLY_STEPS), early(1, 1, 2**61))
    assert len(inbox) == 0
    for number in range(10):
        give(party, early(number, 1_000_000, 9))
    assert len(inbox) == EARLY_BYTES // 1_000_000 - 1
    give(party, *(early(number, 1, 10) for number in range(3 * EARLY_MESSAGES)))
    assert len(inbox) == EARLY_MESSAGES
    party.bob.plays = True
    assert party.finish().ann.result.audit == "ok"


FLOODS = {
    "junk": lambda eve, n: n.to_bytes(500),
    "forgeries": lambda eve, n: eve.sign(Chat(1, n, "x"))[:-8] + bytes(8),
    "chat": lambda eve, n: eve.sign(Chat(2, n, "x" * 300)),
    "pings": lambda eve, n: eve.sign(Ping(n, n, n % 9, n.to_bytes(32), (), (), (), (), (b"x",))),
    "illegal moves": lambda eve, n: eve.move_message(Draw(n + 9)),
    "votes": lambda eve, n: eve.step_message(Vote((n % 3,), (n.to_bytes(200),))),
    "other logs": lambda eve, n: eve.step_message(Shares(b""), previous=n.to_bytes(32)),
    "early": lambda eve, n: eve.step_message(
        Shares(bytes(99)), step=20 + n % 30, state=n.to_bytes(32)
    ),
}


@pytest.mark.parametrize("name", FLOODS)
def test_memory_stays_flat_under_a_flood(name):
    party = Party()
    eve = party.pause_at_turn(party.eve).eve
    messages = [FLOODS[name](eve, number) for number in range(700)]
    for raw in messages[:200]:
        give(party, raw)
    tracemalloc.start()
    try:
        for raw in messages[200:]:
            give(party, raw)
        gc.collect()
        grown, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert grown < 20_000
    assert len(party.ann.notices) <= 3 and not party.ann.halted
