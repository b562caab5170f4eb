"""msgpack in and out of typed structures."""

from collections.abc import Hashable
from functools import cache
from typing import Any, ClassVar, TypeVar, cast

import msgpack
import msgspec

from engine.phrases import phrase
from p2p_ttr.wire.errors import Malformed

T = TypeVar("T")


class Wire(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True, tag=True):
    """Travels as a list: its class's name, then its fields. Both are part of the protocol."""

    protocols: ClassVar[tuple[int, ...]] = (1, 2)  # in a game of any other, it is junk


def pack(value: object) -> bytes:
    return cast(bytes, msgpack.packb(msgspec.to_builtins(value, builtin_types=(bytes,))))


@cache
def _decoder(shape: Hashable) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(shape)


def unpack(data: bytes, shape: type[T] | Any) -> T:
    """Stops at the first byte that does not fit the shape.

    No shape is recursive and each list in one has a limit, so junk can't swell in memory.
    """
    try:
        return cast(T, _decoder(cast(Hashable, shape)).decode(data))
    except msgspec.ValidationError:
        raise Malformed(phrase("its fields are not as expected")) from None
    except (msgspec.DecodeError, ValueError):
        raise Malformed(phrase("it is not msgpack")) from None


def unpack_exactly(data: bytes, shape: type[T] | Any) -> T:
    """For what no signature covers, and others could otherwise spell in many ways."""
    value: T = unpack(data, shape)
    if pack(value) != data:
        raise Malformed(phrase("it is not written in the shortest form"))
    return value
