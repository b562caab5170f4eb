import asyncio
import contextlib
import random

import pytest

from p2p_ttr.errors import BadInput, Failure
from p2p_ttr.net import (
    MAX_REPLY,
    MAX_REQUEST,
    Address,
    DoorSign,
    Knock,
    NoAnswer,
    OtherVersion,
    TooManyGuesses,
    Welcome,
    WrongCode,
    ask_door,
    knock,
    pairing,
    visitor,
)
from p2p_ttr.net import door as door_module
from p2p_ttr.net.door import MAX_VISITORS_A_HOST, WRONG_CODES
from p2p_ttr.net.host_limits import MAX_HOSTS, HostLimits, Rate
from tests.net.support import (
    CODE,
    LOCAL,
    PROTOCOL,
    closed_port,
    hung_up,
    key_of,
    on_loop,
    open_door,
    silent_port,
    until,
)


@contextlib.asynccontextmanager
async def tap(target, alter=lambda data: data):
    """Stands between a visitor and a door. Gives its address, and all that passes."""
    seen = bytearray()
    copies = []

    async def copy(reader, writer):
        with contextlib.suppress(ConnectionError), contextlib.closing(writer):
            while data := await reader.read(65536):
                seen.extend(data)
                writer.write(alter(data))

    async def join(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(*target)
        copies.append(asyncio.gather(copy(reader, far_writer), copy(far_reader, writer)))

    async with await asyncio.start_server(join, LOCAL, 0) as server:
        yield Address(*server.sockets[0].getsockname()), seen
        await asyncio.gather(*copies)


@on_loop
async def test_the_code_trades_the_largest_request_for_the_largest_reply():
    request, reply = b"q" * MAX_REQUEST, b"r" * MAX_REPLY
    async with open_door(reply=reply) as door:
        by_name = Address("localhost", door.port)
        welcome = await knock([by_name], " TIGER maple–Wagon ", PROTOCOL, request)
        assert welcome == Welcome(door.address, 4242, key_of("host"), reply, PROTOCOL)
        assert (door.knocks, door.refused) == ([Knock(LOCAL, request)], [])
        assert await ask_door(door.address) == DoorSign(PROTOCOL, key_of("host"), 4242)


@on_loop
async def test_an_onlooker_sees_no_code_request_or_reply_and_cannot_replay():
    async with open_door(reply=b"the map") as door:
        async with tap(door.address) as (address, seen):
            await knock([address], CODE, PROTOCOL, b"my name")
        assert not any(secret in seen for secret in (b"tiger", b"my name", b"the map"))
        messages = []
        while seen:
            size = 4 + int.from_bytes(seen[:4])
            messages.append(bytes(seen[:size]))
            del seen[:size]
        _, writer = await asyncio.open_connection(*door.address)
        writer.write(messages[1] + messages[3])
        await until(lambda: door.refused)
        writer.close()
        assert len(door.knocks) == 1


@on_loop
async def test_a_link_key_swapped_on_the_way_fails_the_pairing():
    def swap(data):
        return data.replace(key_of("host"), key_of("eve"))

    async with open_door() as door, tap(door.address, swap) as (address, _):
        with pytest.raises(WrongCode):
            await knock([address], CODE, PROTOCOL, b"")
        assert door.knocks == []


@on_loop
async def test_a_wrong_code_costs_one_guess_however_many_addresses_the_door_has():
    async with open_door() as door:
        with pytest.raises(WrongCode, match=f"not the code of the table at {door.address}"):
            await knock([door.address, Address("localhost", door.port)], "other", PROTOCOL, b"")
        assert door.knocks == []
        assert door.refused == [f"Someone at {LOCAL} tried to join with a wrong code."]


@on_loop
async def test_guesses_made_side_by_side_are_limited_too(monkeypatch):
    burst = WRONG_CODES[0].burst
    monkeypatch.setattr(door_module, "WRONG_CODES", (Rate(burst, 600), WRONG_CODES[1]))
    async with open_door() as door:
        guesses = [knock([door.address], f"guess {n}", PROTOCOL, b"") for n in range(12)]
        results = await asyncio.gather(*guesses, return_exceptions=True)
        kinds = [type(result) for result in results]
        assert (kinds.count(WrongCode), kinds.count(TooManyGuesses)) == (burst, 12 - burst)
        with pytest.raises(TooManyGuesses, match=r"wait \d+ s"):
            await knock([door.address], CODE, PROTOCOL, b"")
        try:
            welcome = await knock([door.address], CODE, PROTOCOL, b"", bind="127.0.0.2")
        except BadInput:
            pytest.skip("this system has only one loopback address")
        assert (welcome.reply, door.knocks) == (b"welcome", [Knock("127.0.0.2", b"")])


def test_one_address_never_uses_up_the_shared_allowance_and_many_get_no_more_than_it():
    now = 0.0
    lone, crowd = (HostLimits(*WRONG_CODES, clock=lambda: now) for _ in range(2))
    lone_guesses = crowd_guesses = 0
    for step in range(36_000):
        now = step / 10
        if not lone.wait("stranger"):
            lone.spend("stranger")
            lone_guesses += 1
        if not crowd.wait(str(step)):
            crowd.spend(str(step))
            crowd_guesses += 1
        assert lone.wait("newcomer") == crowd.wait("player", friend=True) == 0
    assert (lone_guesses, crowd_guesses) == (5 + 359, 30 + 1799)
    assert len(crowd._hosts) == MAX_HOSTS


@on_loop
async def test_dead_addresses_and_another_table_do_not_stall_a_knock(monkeypatch):
    monkeypatch.setattr(visitor, "CONNECT_SECONDS", 3600)
    async with open_door() as door, open_door("neighbour") as other:
        with silent_port() as silent, closed_port() as closed:
            addresses = [silent, closed, other.address, door.address]
            welcome = await knock(addresses, CODE, PROTOCOL, b"", expect=key_of("host"))
            with pytest.raises(WrongCode):
                await knock(addresses, "other", PROTOCOL, b"", expect=key_of("host"))
        assert welcome.address == door.address
        with pytest.raises(NoAnswer, match=f"another table is at {other.address}"):
            await knock([other.address], CODE, PROTOCOL, b"", expect=key_of("host"))
        assert (other.knocks, other.refused) == ([], [])


@on_loop
async def test_silence_names_the_address_and_the_likely_causes(monkeypatch):
    monkeypatch.setattr(visitor, "CONNECT_SECONDS", 0.2)
    with silent_port() as silent, pytest.raises(NoAnswer) as caught:
        await knock([silent], CODE, PROTOCOL, b"")
    assert all(word in str(caught.value) for word in (str(silent), "firewall", "VPN", "isolation"))


@on_loop
async def test_a_taken_port_is_given_up_unless_it_was_asked_for():
    with silent_port() as taken:
        async with open_door(port=None, prefer=taken.port) as door:
            assert door.port != taken.port
            await knock([door.address], CODE, PROTOCOL, b"")
        with pytest.raises(Failure, match=rf"^Port {taken.port} is in use\. [^\n]*$"):
            async with open_door(port=taken.port):
                pass
    async with open_door(port=None, prefer=door.port) as again:
        assert again.port == door.port


@pytest.mark.parametrize("options", [{"bind": "nonsense"}, {"port": 65536}, {"code": " - "}])
@on_loop
async def test_bad_settings_are_bad_input(options):
    with pytest.raises(BadInput):
        async with open_door(**options):
            pass


@on_loop
async def test_both_sides_see_both_protocol_versions():
    async with open_door() as door:
        with pytest.raises(OtherVersion, match=r"version 3 and you have 4\. They need"):
            await knock([door.address], CODE, 4, b"")
        await until(lambda: door.refused)
        assert "version 4 and this table has 3. You need" in door.refused[0]
        assert door.knocks == []


def framed(data):
    return len(data).to_bytes(4) + data


JUNK = [
    b"GET / HTTP/1.1\r\n\r\n",
    b"\xff" * 4,
    framed(b""),
    framed(b"\x91" * 250),
    framed(b"\x81\xa4type\xa2\xff\xfe"),
    *(framed(random.Random(seed).randbytes(seed)) for seed in range(1, 40)),
]


@on_loop
async def test_junk_at_the_door_is_hung_up_on():
    shares = [b"", b"A", b"B" * 33, b"A\x01" + bytes(31), b"A" + b"\xff" * 32, b"A\x02" + bytes(31)]
    wrong = [pairing.Opening(PROTOCOL, share) for share in shares] + [pairing.Sealed(b"x")]
    async with open_door() as door:
        for junk in JUNK + wrong:
            reader, writer = await asyncio.open_connection(*door.address)
            writer.write(junk) if isinstance(junk, bytes) else pairing.write(writer, junk)
            assert await hung_up(reader)
            writer.close()
        await knock([door.address], CODE, PROTOCOL, b"")
        assert (len(door.knocks), door.refused) == (1, [])


@on_loop
async def test_junk_from_a_false_door_is_no_answer():
    def answer(_, writer):
        if with_sign:
            pairing.write(writer, DoorSign(PROTOCOL, key_of("eve"), 1))
        writer.write(junk)
        writer.close()

    async with await asyncio.start_server(answer, LOCAL, 0) as server:
        for with_sign, junk in [(False, j) for j in JUNK] + [(True, j) for j in JUNK[:5]]:  # noqa: B007
            with pytest.raises(NoAnswer):
                await knock([Address(*server.sockets[0].getsockname())], CODE, PROTOCOL, b"")


@on_loop
async def test_idle_visitors_give_way_and_do_not_hold_up_closing(monkeypatch):
    monkeypatch.setattr(pairing, "PAIRING_SECONDS", 3600)
    async with open_door() as door:
        crowd = [await asyncio.open_connection(*door.address) for _ in range(MAX_VISITORS_A_HOST)]
        await knock([door.address], CODE, PROTOCOL, b"")
        assert await hung_up(crowd[0][0])
    for reader, writer in crowd:
        assert await hung_up(reader)
        writer.close()


@on_loop
async def test_a_visitor_who_says_nothing_is_shown_out(monkeypatch):
    monkeypatch.setattr(pairing, "PAIRING_SECONDS", 0.1)
    async with open_door() as door:
        reader, writer = await asyncio.open_connection(*door.address)
        assert await hung_up(reader)
        writer.close()
