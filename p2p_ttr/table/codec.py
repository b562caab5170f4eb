"""msgpack in and out of typed structures."""

from typing import Any, TypeVar, cast

import msgpack
import msgspec

from p2p_ttr.table.errors import Malformed

MAX_LIST = 2048
MAX_KEYS = 16

T = TypeVar("T")


class Wire(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True, tag=True):
    """Travels as a list: its class's name, then its fields. Both are part of the protocol."""


def pack(value: object) -> bytes:
    return cast(bytes, msgpack.packb(msgspec.to_builtins(value, builtin_types=(bytes,))))


def unpack(data: bytes, shape: type[T] | Any) -> T:
    """No shape is recursive, so nothing nested more deeply than it gets through."""
    try:
        plain = msgpack.unpackb(data, max_array_len=MAX_LIST, max_map_len=MAX_KEYS, max_ext_len=0)
        return cast(T, msgspec.convert(plain, shape, builtin_types=(bytes,)))
    except (ValueError, TypeError, msgpack.UnpackException, msgspec.ValidationError) as error:
        cause = (
            "its fields are not as expected" if isinstance(error, msgspec.ValidationError) else ""
        )
        raise Malformed(cause or "it is not msgpack within our limits") from None
