import asyncio
import contextlib
import random
import subprocess
import sys

import pytest

from p2p_ttr.net import MAX_FRAME, Address, link_public, mesh, new_loop
from p2p_ttr.net.link import DEAD_AFTER
from p2p_ttr.net.sockets import PIECE
from tests.net.laptop import ROOT
from tests.net.support import LOCAL, Node, closed_port, key_of, on_loop, silent_port, until


@pytest.fixture
def quick_ticks(monkeypatch):
    monkeypatch.setattr(mesh, "TICK_SECONDS", 0.1)


@pytest.fixture
def no_ticks(monkeypatch):
    """Whatever then happens owes nothing to a timeout."""
    monkeypatch.setattr(mesh, "TICK_SECONDS", 3600)


def test_the_link_key_is_the_x25519_public_key():
    # RFC 7748, section 6.1.
    secret = bytes.fromhex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a")
    public = "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"
    assert link_public(secret).hex() == public


@on_loop
async def test_frames_of_every_size_arrive_whole_once_and_in_order_both_ways(no_ticks):
    sizes = [0, 1, PIECE - 1, PIECE, PIECE + 1, 2 * PIECE, MAX_FRAME, *range(500)]
    frames = [random.Random(size).randbytes(size) for size in sizes]
    async with Node("ann") as ann, Node("bob") as bob:
        ann.mesh.dial(bob.key, [bob.address])
        await bob.call(ann)
        for frame in frames:
            ann.mesh.send(bob.key, frame)
            bob.mesh.send(ann.key, frame)
        await until(lambda: min(len(ann.heard), len(bob.heard)) >= len(frames))
        assert ann.heard == [(bob.key, frame) for frame in frames]
        assert bob.heard == [(ann.key, frame) for frame in frames]
        assert (ann.links, bob.links) == ([bob.key], [ann.key])
        with pytest.raises(ValueError, match="at most"):
            ann.mesh.send(bob.key, bytes(MAX_FRAME + 1))


@on_loop
async def test_no_wake_up_is_lost_when_replies_are_sent_from_the_callback(no_ticks):
    class Echo(list):
        def __init__(self, node):
            self.node = node

        def append(self, news):
            super().append(news)
            if len(self) < 1000:
                self.node.mesh.send(*news)

    async with Node("ann") as ann, Node("bob") as bob:
        ann.heard, bob.heard = Echo(ann), Echo(bob)
        await ann.call(bob)
        ann.mesh.send(bob.key, b"ball")
        await until(lambda: len(bob.heard) == 1000)
        assert len(ann.heard) == 999


@on_loop
async def test_a_key_is_refused_until_admitted_and_again_once_dropped(quick_ticks):
    async with Node("ann") as ann, Node("bob") as bob, Node("cy") as cy:
        bob.mesh.dial(ann.key, [ann.address])
        await cy.call(ann)
        for _ in range(20):
            bob.mesh.send(ann.key, b"early")
            await asyncio.sleep(0.02)
        assert not bob.mesh.linked(ann.key)
        assert ann.heard == []

        ann.mesh.admit(bob.key)
        await bob.tell(ann, b"admitted")
        ann.mesh.send(bob.key, b"goodbye")
        ann.mesh.drop(bob.key)
        bob.mesh.send(ann.key, b"late")
        await until(lambda: not bob.mesh.linked(ann.key))
        assert bob.heard == [(ann.key, b"goodbye")]
        assert (bob.key, b"late") not in ann.heard
        assert list(ann.mesh.known()) == [cy.key]


@on_loop
async def test_dead_addresses_and_other_peers_do_not_stall_a_dial(no_ticks):
    async with Node("ann") as ann, Node("bob") as bob, Node("cy") as cy:
        cy.mesh.admit(ann.key)
        with silent_port() as silent, closed_port() as closed:
            await ann.call(bob, silent, closed, cy.address, Address("localhost", bob.mesh.port))
        assert ann.mesh.known()[bob.key][0] == bob.address
        assert not cy.mesh.linked(ann.key)


@on_loop
async def test_a_peer_that_was_called_calls_back_when_the_link_is_lost(quick_ticks):
    async with Node("ann") as ann:
        async with Node("bob") as bob:
            await bob.call(ann)
            assert ann.mesh.known() == {bob.key: [bob.address]}
        await until(lambda: not ann.mesh.linked(bob.key))
        async with Node("bob", port=bob.mesh.port) as bob:
            bob.mesh.admit(ann.key)
            await ann.tell(bob, b"there you are")


@on_loop
async def test_the_newest_run_of_a_peer_takes_over_at_once(no_ticks):
    async with Node("ann") as ann, Node("bob") as old, Node("bob") as new:
        await old.call(ann)
        await new.call(ann)
        await until(lambda: len(ann.links) == 2)
        ann.mesh.send(new.key, b"yours")
        await until(lambda: new.heard)
        assert old.heard == []


@on_loop
async def test_an_idle_link_stays_up(monkeypatch):
    monkeypatch.setattr(mesh, "TICK_SECONDS", 0.25)
    async with Node("ann") as ann, Node("bob") as bob:
        await ann.call(bob)
        await asyncio.sleep(2 * DEAD_AFTER * mesh.TICK_SECONDS)
        assert (ann.links, bob.links) == ([bob.key], [ann.key])
        assert ann.mesh.linked(bob.key)


@on_loop
async def test_a_taken_mesh_port_gives_way_to_a_free_one():
    with silent_port() as taken:
        async with Node("ann", port=taken.port) as ann, Node("bob") as bob:
            assert ann.mesh.port != taken.port
            await bob.call(ann)


@on_loop
async def test_malformed_addresses_and_useless_keys_are_harmless():
    bad = [("", 1), ("a;b", 1), ("*", 1), (LOCAL, 0), (LOCAL, 70000), ("127.0.0.1:1;", 2)]
    async with Node("ann") as ann, Node("bob") as bob:
        ann.mesh.dial(key_of("cy"), [Address(*each) for each in bad])
        ann.mesh.dial(ann.key, [ann.address])
        ann.mesh.send(key_of("nobody"), b"lost")
        assert ann.mesh.known() == {}
        ann.mesh.dial(bytes(32), [bob.address])
        await ann.call(bob)
        assert not ann.mesh.linked(bytes(32))


@pytest.mark.parametrize("caller_leaves", [True, False])
@on_loop
async def test_frames_sent_just_before_closing_arrive(caller_leaves, no_ticks):
    async with Node("ann") as ann, Node("bob") as bob:
        await ann.call(bob)
        leaver, stayer = (ann, bob) if caller_leaves else (bob, ann)
        for number in range(200):
            leaver.mesh.send(stayer.key, bytes([number]))
        await leaver.mesh.close()
        await until(lambda: len(stayer.heard) == 200)
        await until(lambda: not stayer.mesh.linked(leaver.key))


@pytest.mark.parametrize("caller_leaves", [True, False])
def test_last_frames_wait_for_a_peer_that_was_busy_while_the_sender_left(caller_leaves):
    async def start(name):
        return Node(name)

    with (
        asyncio.Runner(loop_factory=new_loop) as busy,
        asyncio.Runner(loop_factory=new_loop) as own,
    ):
        leaver, stayer = own.run(start("ann")), busy.run(start("bob"))
        runner, caller, called = (own, leaver, stayer) if caller_leaves else (busy, stayer, leaver)
        called.mesh.admit(caller.key)
        runner.get_loop().call_soon(caller.mesh.dial, called.key, [called.address])
        while not (leaver.links and stayer.links):
            own.run(asyncio.sleep(0.01))
            busy.run(asyncio.sleep(0.01))
        leaver.mesh.send(stayer.key, b"my seed")
        own.run(leaver.mesh.close())
        busy.run(until(lambda: stayer.heard and not stayer.mesh.linked(leaver.key)))
        busy.run(stayer.mesh.close())
    assert stayer.heard == [(leaver.key, b"my seed")]


@on_loop
async def test_six_peers_that_all_dial_at_once_form_a_mesh():
    async with contextlib.AsyncExitStack() as stack:
        nodes = [await stack.enter_async_context(Node(f"peer {n}")) for n in range(6)]
        pairs = [(one, other) for one in nodes for other in nodes if one is not other]
        for one, other in pairs:
            one.mesh.dial(other.key, [other.address])
        await asyncio.gather(*(one.tell(other, b"hello") for one, other in pairs))
        assert all(len(node.mesh.known()) == 5 for node in nodes)


def test_the_loop_can_watch_sockets_and_needs_no_policy():
    loop = new_loop()
    loop.close()
    assert isinstance(loop, asyncio.SelectorEventLoop)


_QUIT_WITH_FULL_QUEUES = """
import asyncio, sys
from p2p_ttr.net import MAX_FRAME, new_loop
from tests.net.support import Node

async def start(name):
    return Node(name)

async def meet(bob, cy):
    bob.mesh.admit(ann.key)
    cy.mesh.dial(ann.key, [ann.address])

async def flood_and_quit():
    for _ in range(12):
        ann.mesh.send(bob.key, bytes(MAX_FRAME))
        ann.mesh.send(cy.key, bytes(MAX_FRAME))
    await ann.mesh.close()

with asyncio.Runner(loop_factory=new_loop) as theirs, asyncio.Runner(loop_factory=new_loop) as ours:
    ann, bob, cy = ours.run(start("ann")), theirs.run(start("bob")), theirs.run(start("cy"))
    theirs.run(meet(bob, cy))
    ann.mesh.admit(cy.key)
    ours.get_loop().call_soon(ann.mesh.dial, bob.key, [bob.address])
    while not (ann.mesh.linked(bob.key) and ann.mesh.linked(cy.key)):
        ours.run(asyncio.sleep(0.01))
        theirs.run(asyncio.sleep(0.01))
    ours.run(flood_and_quit())  # Their loop stands still, as under a closed lid.
    theirs.run(bob.mesh.close())
    theirs.run(cy.mesh.close())
print("loaded:", *(name for name in ("zeroconf", "spake2") if name in sys.modules))
"""


def test_a_process_with_frames_queued_for_frozen_peers_exits_without_a_warning():
    command = [sys.executable, "-W", "error", "-c", _QUIT_WITH_FULL_QUEUES]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=90)
    assert (done.returncode, done.stdout, done.stderr) == (0, "loaded:\n", "")
