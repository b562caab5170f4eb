"""What is said at a table's door. Each message is msgpack after a four-byte length.

door     DoorSign   its protocol version, link key and mesh port
visitor  Opening    its protocol version and SPAKE2 share
door     Share      its SPAKE2 share
visitor  Sealed     the request, which also proves that it holds the key
door     Sealed     the reply, which proves the same

The door may send a Refusal in place of either answer. The visitor proves itself first, so a guess
teaches it nothing until the door has counted that guess.
"""

import asyncio
from hashlib import blake2b
from typing import Annotated, Literal

import msgspec
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from p2p_ttr.net.addresses import MAX_PORT

MAX_REQUEST = 4 * 1024
MAX_REPLY = 64 * 1024
PAIRING_SECONDS = 15.0
_ENVELOPE = 256
_LENGTH_BYTES = 4
_SHARE_BYTES = 33

Version = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class DoorSign(msgspec.Struct, frozen=True, tag="ttr-peer"):
    """What a door tells anyone. Pairing proves it; until then it is only a claim."""

    protocol: Version
    link_key: Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]
    mesh_port: Annotated[int, msgspec.Meta(ge=0, le=MAX_PORT)]


class Opening(msgspec.Struct, tag="opening"):
    protocol: Version
    share: bytes = b""


class Share(msgspec.Struct, tag="share"):
    share: bytes


class Sealed(msgspec.Struct, tag="sealed"):
    box: bytes


class DoorRefusal(msgspec.Struct, tag="refusal"):
    reason: Literal["code", "wait"]
    seconds: Annotated[int, msgspec.Meta(ge=0, le=3600)] = 0


Message = DoorSign | Opening | Share | Sealed | DoorRefusal
_DECODER: "msgspec.msgpack.Decoder[Message]" = msgspec.msgpack.Decoder(Message)


class Garbled(Exception):
    """The other side does not follow this protocol."""


BROKEN_OFF = (Garbled, OSError, EOFError)


def write(writer: asyncio.StreamWriter, message: Message) -> None:
    data = msgspec.msgpack.encode(message)
    writer.write(len(data).to_bytes(_LENGTH_BYTES) + data)


async def read(reader: asyncio.StreamReader, payload_limit: int = 0) -> Message:
    length = int.from_bytes(await reader.readexactly(_LENGTH_BYTES))
    if length > payload_limit + _ENVELOPE:
        raise Garbled
    try:
        return _DECODER.decode(await reader.readexactly(length))
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Garbled from error


class KeyExchange:
    """One side of SPAKE2, bound to the door's sign, and the two keys that come of it."""

    def __init__(self, code: str, sign: DoorSign, *, at_door: bool) -> None:
        from spake2 import SPAKE2_A, SPAKE2_B  # Slow to load, and solo play never needs it.

        side = SPAKE2_B if at_door else SPAKE2_A
        self._spake = side(code.encode(), b"ttr-peer visitor", msgspec.msgpack.encode(sign))
        self._purposes = (b"reply", b"request") if at_door else (b"request", b"reply")
        self.share: bytes = self._spake.start()

    def finish(self, their_share: bytes) -> None:
        if len(their_share) != _SHARE_BYTES:
            raise Garbled
        try:
            key = self._spake.finish(their_share)
        except Exception as error:  # spake2's errors for a bad point share no narrower base.
            raise Garbled from error
        self._outgoing, self._incoming = (
            SecretBox(blake2b(purpose, key=key, digest_size=SecretBox.KEY_SIZE).digest())
            for purpose in self._purposes
        )

    def seal(self, payload: bytes) -> Sealed:
        return Sealed(bytes(self._outgoing.encrypt(payload)))

    def unseal(self, message: Sealed) -> bytes | None:
        """None if the other side holds another key, and so another code."""
        try:
            return self._incoming.decrypt(message.box)
        except CryptoError:
            return None
