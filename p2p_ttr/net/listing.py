"""What a table says about itself over mDNS, and how that is written as a TXT record."""

from collections.abc import Mapping
from dataclasses import dataclass

from p2p_ttr.net.addresses import MAX_PORT, Address
from p2p_ttr.text import MAX_NAME, clean

MAX_ID = 128
MAX_MAP_NAME = 48
_MAX_SEATS = 99
_MAX_VALUE_BYTES = 240  # A TXT entry holds 255, with its key.


@dataclass(frozen=True)
class TableInfo:
    id: str
    host: str  # a player's name
    map: str
    players: int
    seats: int
    started: bool
    protocol: int
    link_key: bytes
    mesh_port: int


@dataclass(frozen=True)
class FoundTable:
    """One peer's announcement. The peers of one table share `info.id`."""

    info: TableInfo
    addresses: tuple[Address, ...]  # of its door


def to_text_record(info: TableInfo) -> dict[bytes, bytes]:
    values = {
        b"id": clean(info.id, MAX_ID),
        b"host": clean(info.host, MAX_NAME),
        b"map": clean(info.map, MAX_MAP_NAME),
        b"players": info.players,
        b"seats": info.seats,
        b"started": int(info.started),
        b"protocol": info.protocol,
        b"key": info.link_key.hex(),
        b"mesh": info.mesh_port,
    }
    return {key: str(value).encode()[:_MAX_VALUE_BYTES] for key, value in values.items()}


def from_text_record(record: Mapping[bytes, bytes | None]) -> TableInfo | None:
    """Anyone on the LAN can write the record. None if it is not a table's."""

    def text(key: bytes, limit: int) -> str:
        return clean((record.get(key) or b"").decode(errors="ignore"), limit)

    def number(key: bytes, most: int) -> int:
        if not 0 <= (value := int(text(key, 12))) <= most:
            raise ValueError(key)
        return value

    try:
        info = TableInfo(
            id=text(b"id", MAX_ID),
            host=text(b"host", MAX_NAME),
            map=text(b"map", MAX_MAP_NAME),
            players=number(b"players", _MAX_SEATS),
            seats=number(b"seats", _MAX_SEATS),
            started=bool(number(b"started", 1)),
            protocol=number(b"protocol", 2**31 - 1),
            link_key=bytes.fromhex(text(b"key", 66)),
            mesh_port=number(b"mesh", MAX_PORT),
        )
    except ValueError:
        return None
    return info if info.id and len(info.link_key) == 32 else None
