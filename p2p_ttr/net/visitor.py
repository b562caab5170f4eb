"""Knocking at a table's door."""

import asyncio
import contextlib
import socket
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from engine.phrases import listing, phrase
from p2p_ttr.errors import Failure
from p2p_ttr.net import pairing
from p2p_ttr.net.addresses import MAX_ADDRESSES, Address, as_ip, bound_address, may_reach
from p2p_ttr.net.codes import normal_code
from p2p_ttr.net.errors import NoAnswer, OtherVersion, TooManyGuesses, WrongCode, who_must_update
from p2p_ttr.net.pairing import DoorRefusal, DoorSign, Garbled, KeyExchange, Opening, Sealed, Share
from p2p_ttr.text import clean

CONNECT_SECONDS = 6.0
# After one door refuses us, how long another table may take to answer at another address.
_SECOND_DOOR_SECONDS = 0.5
_Result = TypeVar("_Result")


class Welcome(NamedTuple):
    address: Address  # the door that answered, by number
    mesh_port: int
    link_key: bytes
    reply: bytes
    protocol: int


class _OpenDoor(NamedTuple):
    address: Address
    sign: DoorSign
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter


async def knock(
    addresses: Sequence[Address],
    code: str,
    protocol: int,
    request: bytes,
    *,
    bind: str | None = None,
    expect: bytes | None = None,
    older: Mapping[int, bytes] | None = None,
) -> Welcome:
    """Call every address at once, and offer the code to each door only once.

    `older` has the request in each earlier protocol that will do as well.
    """
    requests = {**(older or {}), protocol: request}
    if (size := max(map(len, requests.values()))) > pairing.MAX_REQUEST:
        raise ValueError(f"a request has at most {pairing.MAX_REQUEST} bytes, not {size}")
    pair = partial(_pair_in_time, code=normal_code(code), requests=requests)
    return await _at_first_door(addresses, bind, expect, pair)


async def ask_door(address: Address, *, bind: str | None = None) -> DoorSign:
    """What a door says to anyone, which costs no guess. Raises NoAnswer."""
    door = await _reach(address, bound_address(bind))
    door.writer.close()
    return door.sign


async def reach_door(
    addresses: Sequence[Address], expect: bytes, *, bind: str | None = None
) -> Address:
    """The first address at which the door with this link key answers. Raises NoAnswer."""

    async def address_of(door: _OpenDoor) -> Address:
        return door.address

    return await _at_first_door(addresses, bind, expect, address_of)


async def takes_connections(address: Address, *, bind: str | None = None) -> bool:
    """Whether anything at all listens there."""
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            _, writer = await _connect(address, bound_address(bind))
    except (NoAnswer, OSError):
        return False
    writer.close()
    return True


async def _at_first_door(
    addresses: Sequence[Address],
    bind: str | None,
    expect: bytes | None,
    visit: Callable[[_OpenDoor], Awaitable[_Result]],
) -> _Result:
    bind = bound_address(bind)
    distinct = list(dict.fromkeys(addresses))[: 2 * MAX_ADDRESSES]
    calls = [asyncio.create_task(_reach(address, bind)) for address in distinct]
    waiting = list(calls)
    troubles: list[str] = []
    refusals: dict[bytes, Failure] = {}
    try:
        while call := await _next_done(waiting, _SECOND_DOOR_SECONDS if refusals else None):
            try:
                door = call.result()
                if expect not in (None, door.sign.link_key):
                    troubles.append(phrase("another table is at {address}", address=door.address))
                elif door.sign.link_key not in refusals:
                    return await visit(door)
            except NoAnswer as silence:
                troubles.append(silence.what_happened)
            except (WrongCode, OtherVersion, TooManyGuesses) as refusal:
                refusals[door.sign.link_key] = refusal
    finally:
        for call in calls:
            call.add_done_callback(_hang_up)
            call.cancel()
    raise next(
        iter(refusals.values()), NoAnswer(listing(troubles) or phrase("no address is known"))
    )


async def _next_done(
    waiting: list[asyncio.Task[_OpenDoor]], seconds: float | None
) -> asyncio.Task[_OpenDoor] | None:
    if waiting:
        await asyncio.wait(waiting, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    for call in waiting:
        if call.done():
            waiting.remove(call)
            return call
    return None


def _hang_up(call: asyncio.Task[_OpenDoor]) -> None:
    if not call.cancelled() and not call.exception():
        call.result().writer.close()


async def _connect(
    address: Address, bind: str | None
) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    if not may_reach(None, address):
        raise NoAnswer(phrase("{address} is not an address", address=clean(str(address), 80)))
    if not may_reach(bind, address):
        raise NoAnswer(
            phrase("{address} can't be reached with --bind {bind}", address=address, bind=bind)
        )
    try:
        return await asyncio.open_connection(
            *address,
            family=socket.AF_INET,
            local_addr=(bind, 0) if bind else None,
            happy_eyeballs_delay=None if as_ip(address.host) else 0.1,
        )
    except socket.gaierror:
        raise NoAnswer(phrase("no machine is named {host}", host=address.host)) from None


async def _reach(address: Address, bind: str | None) -> _OpenDoor:
    with contextlib.ExitStack() as on_failure:
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                reader, writer = await _connect(address, bind)
                on_failure.callback(writer.transport.abort)
                sign = await pairing.read(reader)
                if not isinstance(sign, DoorSign):
                    raise Garbled
        except TimeoutError:
            raise NoAnswer(phrase("{address} was silent", address=address)) from None
        except ConnectionRefusedError:
            raise NoAnswer(
                phrase("{address} refused the connection", address=address), machine_answered=True
            ) from None
        except (Garbled, EOFError):
            raise NoAnswer(
                phrase("what is at {address} is no table", address=address), machine_answered=True
            ) from None
        except OSError:
            raise NoAnswer(phrase("{address} can't be reached", address=address)) from None
        on_failure.pop_all()
    host = (writer.get_extra_info("peername") or address)[0]
    return _OpenDoor(Address(host, address.port), sign, reader, writer)


async def _pair_in_time(door: _OpenDoor, code: str, requests: Mapping[int, bytes]) -> Welcome:
    protocol = door.sign.protocol if door.sign.protocol in requests else max(requests)
    try:
        async with asyncio.timeout(pairing.PAIRING_SECONDS):
            reply = await _pair(door, code, protocol, requests[protocol])
    except pairing.BROKEN_OFF:
        raise NoAnswer(phrase("{address} broke off", address=door.address)) from None
    return Welcome(door.address, door.sign.mesh_port, door.sign.link_key, reply, protocol)


async def _pair(door: _OpenDoor, code: str, protocol: int, request: bytes) -> bytes:
    if (theirs := door.sign.protocol) != protocol:
        pairing.write(door.writer, Opening(protocol))  # So that the table sees it too.
        raise OtherVersion(
            phrase(
                "The table at {address} has protocol version {theirs} and you have {ours}. "
                "{advice}",
                address=door.address,
                theirs=theirs,
                ours=protocol,
                advice=who_must_update(theirs, protocol),
            ),
            theirs,
        )
    exchange = KeyExchange(code, door.sign, at_door=False)
    pairing.write(door.writer, Opening(protocol, exchange.share))
    answer = await pairing.read(door.reader)
    if isinstance(answer, Share):
        exchange.finish(answer.share)
        pairing.write(door.writer, exchange.seal(request))
        answer = await pairing.read(door.reader, pairing.MAX_REPLY)
        if isinstance(answer, Sealed) and (reply := exchange.unseal(answer)) is not None:
            return reply
    if not isinstance(answer, DoorRefusal):
        raise Garbled
    if answer.reason == "wait":
        raise TooManyGuesses(
            phrase(
                "The table at {address} has had too many tries at its code. Check the code, "
                "wait {seconds} s and try again.",
                address=door.address,
                seconds=answer.seconds,
            )
        )
    raise WrongCode(
        phrase(
            "That is not the code of the table at {address}. Ask a player there to read it "
            "out, and try again.",
            address=door.address,
        )
    )
