"""Strangers, and admitted peers with a changed program, against a mesh on loopback."""

import asyncio
import contextlib
import random

import pytest
import zmq

from p2p_ttr.net import MAX_FRAME, Address, mesh
from p2p_ttr.net.link import greeting
from p2p_ttr.net.listener import MAX_LINKS_A_PEER, MAX_UNPROVEN
from p2p_ttr.net.sockets import PIECE, SEND_QUEUE
from tests.net.support import LOCAL, Node, hung_up, key_of, on_loop, secret_of, until

EVE = key_of("eve")
HELLO = b"\x04" + greeting(b"eves run", 0)
FIRST, MIDDLE, LAST, WHOLE = b"\x01", b"\x00", b"\x02", b"\x03"


@contextlib.contextmanager
def eve_calls(node):
    with zmq.Context() as context, context.socket(zmq.DEALER) as socket:
        socket.linger = socket.sndhwm = 0
        socket.curve_secretkey, socket.curve_publickey = secret_of("eve"), EVE
        socket.curve_serverkey = node.key
        socket.connect(f"tcp://{node.address}")
        socket.send(HELLO)
        yield socket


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
