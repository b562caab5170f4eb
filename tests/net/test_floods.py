"""Strangers, and admitted peers with a changed program, against a mesh on loopback."""

import asyncio
import contextlib
import math
import random
import socket
import threading

import pytest
import zmq

from p2p_ttr.net import MAX_FRAME, Address, listener, mesh
from p2p_ttr.net.host_limits import Rate
from p2p_ttr.net.link import greeting
from p2p_ttr.net.listener import MAX_LINKS_A_PEER, MAX_UNPROVEN
from p2p_ttr.net.proxy import MAX_HELD
from p2p_ttr.net.sockets import PIECE, SEND_QUEUE
from tests.net.support import LOCAL, Node, hung_up, key_of, on_loop, secret_of, until

EVE = key_of("eve")
HELLO = b"\x04" + greeting(b"eves run", 0)
FIRST, MIDDLE, LAST, WHOLE = b"\x01", b"\x00", b"\x02", b"\x03"


@contextlib.contextmanager
def eve_calls(node):
    with zmq.Context() as context, context.socket(zmq.DEALER) as eve:
        eve.linger = eve.sndhwm = 0
        eve.curve_secretkey, eve.curve_publickey = secret_of("eve"), EVE
        eve.curve_serverkey = node.key
        eve.connect(f"tcp://{node.address}")
        eve.send(HELLO)
        yield eve


@on_loop
async def test_junk_from_strangers_is_hung_up_on():
    rng = random.Random(1)
    plain_greeting = b"\xff" + bytes(8) + b"\x7f\x03\x01" + b"NULL".ljust(52, b"\0")
    huge = plain_greeting.replace(b"NULL\0", b"CURVE") + b"\x06" + (2**40).to_bytes(8)
    async with Node("ann") as ann, Node("bob") as bob:
        for junk in (b"GET / HTTP/1.1\r\n\r\n", plain_greeting, huge, rng.randbytes(100_000)):
            reader, writer = await asyncio.open_connection(*ann.address)
            writer.write(junk)
            assert await hung_up(reader)
            writer.close()
        await bob.call(ann)
        await bob.tell(ann, b"still here")
        assert set(ann.heard) == {(bob.key, b"still here")}


@on_loop
async def test_idle_strangers_give_way_to_a_friend(monkeypatch):
    monkeypatch.setattr(mesh, "TICK_SECONDS", 3600)
    monkeypatch.setattr("p2p_ttr.net.sockets.HANDSHAKE_MS", 3_600_000)
    async with Node("ann") as ann, Node("bob") as bob:
        crowd = [await asyncio.open_connection(*ann.address) for _ in range(MAX_UNPROVEN + 5)]
        for reader, _ in crowd[:5]:
            assert await hung_up(reader)
        await bob.call(ann)
        for _, writer in crowd:
            writer.close()


@on_loop
async def test_junk_and_oversized_frames_from_a_peer_are_dropped():
    too_long = [FIRST, *[MIDDLE + bytes(PIECE)] * (MAX_FRAME // PIECE), LAST + b"x"]
    junk = [b"", b"\x04", b"\x05short", b"\xffwhat", LAST + b"no start", FIRST + b"no end"]
    async with Node("ann") as ann:
        ann.mesh.admit(EVE)
        with eve_calls(ann) as eve:
            for message in (*junk, *too_long, WHOLE + b"fine"):
                eve.send(message)
            await until(lambda: ann.heard)
            eve.send(WHOLE + bytes(2 * PIECE))
            await until(lambda: not ann.mesh.linked(EVE))
        assert ann.heard == [(EVE, b"fine")]


@on_loop
async def test_a_caller_that_sends_multipart_messages_is_shut_out():
    async with Node("ann") as ann, Node("bob") as bob:
        await bob.call(ann)
        ann.mesh.admit(EVE)
        with eve_calls(ann) as eve:
            await until(lambda: ann.mesh.linked(EVE))
            for _ in range(5):
                eve.send_multipart([WHOLE + b"part"] * 2000)
                eve.send(WHOLE + b"after")
            await until(lambda: not ann.mesh.linked(EVE))
            await bob.tell(ann, b"still here")
        assert {key for key, _ in ann.heard} == {bob.key}


@on_loop
async def test_a_dialled_peer_that_sends_multipart_messages_is_shut_out():
    async with Node("ann") as ann:
        with zmq.Context() as context, context.socket(zmq.DEALER) as eve:
            eve.linger, eve.curve_server, eve.curve_secretkey = 0, True, secret_of("eve")
            ann.mesh.dial(EVE, [Address(LOCAL, eve.bind_to_random_port(f"tcp://{LOCAL}"))])
            await until(lambda: eve.poll(0))
            eve.send(HELLO)
            await until(lambda: ann.mesh.linked(EVE))
            eve.send_multipart([WHOLE + b"part"] * 2000)
            await until(lambda: not ann.mesh.linked(EVE))
        assert ann.heard == []


@on_loop
async def test_a_connection_that_completes_no_message_is_cut(monkeypatch):
    """ZeroMQ holds the parts of an unfinished message for as long as its connection lives."""
    monkeypatch.setattr(mesh, "TICK_SECONDS", 0.1)
    async with Node("ann") as ann:
        ann.mesh.admit(EVE)
        with eve_calls(ann) as eve, eve.get_monitor_socket(zmq.EVENT_DISCONNECTED) as cuts:
            await until(lambda: cuts.poll(0))
            eve.disable_monitor()
            assert not ann.mesh.linked(EVE)


@on_loop
async def test_a_flooding_peer_does_not_starve_another(monkeypatch):
    monkeypatch.setattr(mesh, "TICK_SECONDS", 3600)
    flood = 20_000
    async with Node("ann") as ann, Node("bob") as bob:
        await bob.call(ann)
        ann.mesh.admit(EVE)
        with eve_calls(ann) as eve:
            await until(lambda: ann.mesh.linked(EVE))
            for _ in range(flood):
                eve.send(WHOLE + b"me")
            bob.mesh.send(ann.key, b"and me")
            await until(lambda: len(ann.heard) > flood)
        assert ann.heard.index((bob.key, b"and me")) < flood // 2


@on_loop
async def test_one_peer_can_hold_only_so_many_connections(monkeypatch):
    monkeypatch.setattr(mesh, "TICK_SECONDS", 3600)
    async with Node("ann") as ann:
        ann.mesh.admit(EVE)
        with eve_calls(ann) as first, first.get_monitor_socket(zmq.EVENT_DISCONNECTED) as cuts:
            await until(lambda: ann.mesh.linked(EVE))
            with contextlib.ExitStack() as stack:
                for _ in range(MAX_LINKS_A_PEER):
                    stack.enter_context(eve_calls(ann))
                await until(lambda: cuts.poll(0))
                first.disable_monitor()
                assert ann.mesh.linked(EVE)


@pytest.mark.parametrize("caller_sends", [True, False])
@on_loop
async def test_a_full_queue_drops_whole_frames_and_the_link_recovers(caller_sends):
    frame = random.Random(2).randbytes(MAX_FRAME - 5 * PIECE)
    count = 3 * SEND_QUEUE * PIECE // MAX_FRAME
    async with Node("ann") as ann, Node("bob") as bob:
        await ann.call(bob)
        sender, receiver = (ann, bob) if caller_sends else (bob, ann)
        for _ in range(count):  # The loop does not run meanwhile, so nothing is read.
            sender.mesh.send(receiver.key, frame)
        await sender.tell(receiver, b"end")
        arrived = [heard for _, heard in receiver.heard if heard != b"end"]
        assert 0 < len(arrived) < count
        assert all(heard == frame for heard in arrived)


@contextlib.contextmanager
def unfinished_message(node, eve_dials):
    """Eve's program sends a message of 64 MiB, whose last part the network never delivers."""
    size = 64 * 1024 * 1024
    passed = []

    def carry(source, sink, limit):
        count = 0
        with contextlib.suppress(OSError):
            while count < limit and (data := source.recv(65536)):
                sink.sendall(data)
                count += len(data)
            while source.recv(65536):
                pass
        if limit == size:
            passed.append(count)

    def splice(server, target):
        with server.accept()[0] as caller, socket.create_connection(target) as called:
            eves, ours = (caller, called) if eve_dials else (called, caller)
            ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)
            onward = threading.Thread(target=carry, args=(eves, ours, size))
            onward.start()
            carry(ours, eves, math.inf)
            for each in (eves, ours):
                with contextlib.suppress(OSError):
                    each.shutdown(socket.SHUT_RDWR)
            onward.join()

    with (
        socket.create_server((LOCAL, 0)) as server,
        zmq.Context() as context,
        context.socket(zmq.DEALER) as eve,
    ):
        eve.linger = eve.sndhwm = 0
        eve.curve_secretkey = secret_of("eve")
        between = Address(*server.getsockname())
        if eve_dials:
            eve.curve_publickey, eve.curve_serverkey = EVE, node.key
            eve.connect(f"tcp://{between}")
            node.mesh.admit(EVE)
            target = node.address
        else:
            eve.curve_server = True
            target = Address(LOCAL, eve.bind_to_random_port(f"tcp://{LOCAL}"))
            node.mesh.dial(EVE, [between])
        threading.Thread(target=splice, args=(server, target), daemon=True).start()
        yield eve, [MIDDLE + bytes(PIECE)] * (size // PIECE + 100), passed


@pytest.mark.parametrize("eve_dials", [True, False])
@on_loop
async def test_an_unfinished_message_takes_little_memory_and_is_cut(eve_dials):
    async with Node("ann") as ann:
        with unfinished_message(ann, eve_dials) as (eve, parts, passed):
            await until(lambda: eve.poll(0, zmq.POLLOUT))
            eve.send(HELLO)
            await until(lambda: ann.mesh.linked(EVE))
            eve.send_multipart(parts, copy=False)
            await until(lambda: passed)
        # The rest of what got through was in the system's buffers, which may grow to 32 MiB.
        assert MAX_HELD < passed[0] < MAX_HELD + 40 * 1024 * 1024
        assert ann.heard == []


@on_loop
async def test_calls_past_the_allowance_are_hung_up_on_unanswered(monkeypatch):
    monkeypatch.setattr(listener, "CALLS", (Rate(3, 3600), Rate(100, 3600)))
    async with Node("ann") as ann:
        answered = []
        for _ in range(5):
            reader, writer = await asyncio.open_connection(*ann.address)
            answered.append(bool(await reader.read(1)))
            writer.close()
    assert answered == [True] * 3 + [False] * 2


@on_loop
async def test_at_a_full_port_the_peer_with_the_most_connections_gives_way(monkeypatch):
    monkeypatch.setattr(mesh, "TICK_SECONDS", 3600)
    monkeypatch.setattr(listener, "MAX_CALLERS", 4)
    async with Node("ann") as ann, Node("bob") as bob, Node("cy") as cy:
        await bob.call(ann)
        ann.mesh.admit(EVE)
        with contextlib.ExitStack() as stack:
            for _ in range(3):
                eve = stack.enter_context(eve_calls(ann))
                await until(lambda eve=eve: eve.poll(0))
            await cy.call(ann)
            assert len(ann.mesh._listener.links_of(EVE)) < 3
            assert ann.links.count(bob.key) == 1 and ann.mesh.linked(bob.key)
