"""Tables for benchmarks that need no network."""

import secrets

from maps import GameMap
from p2p_ttr.lobby.seating import Seating
from p2p_ttr.table import Identity, Replica, Roster, Table


def new_tables(game_map: GameMap, peers: int) -> tuple[list[Table], list[Identity]]:
    identities = [Identity(secrets.token_bytes(32), secrets.token_bytes(32)) for _ in range(peers)]
    host, *guests = (
        identity.member(f"Player {peer}", bytes([peer]) * 32)
        for peer, identity in enumerate(identities)
    )
    seating = Seating(game_map, host, secrets.token_bytes(32))
    for guest in guests:
        seating.add_laptop(guest)
    roster = Roster(seating.header())
    return [Table(Replica(roster, each), each, 0.0, 0) for each in identities], identities
