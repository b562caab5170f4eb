"""A watcher is fed by one player's laptop, and turns to another when that one goes."""

import asyncio
import itertools
from contextlib import suppress

from p2p_ttr.errors import Failure
from p2p_ttr.session.links import Links
from p2p_ttr.session.lobby_messages import Request
from p2p_ttr.table import Table

_CHECK_EVERY = 1.0


async def keep_fed(table: Table, links: Links, request: Request) -> None:
    keys = [member.link_key for member in table.roster.members]
    in_turn = itertools.cycle(keys)
    while table.replica.round:
        live = [keys[peer] for peer in table.replica.live]
        if not (table.feeder and table.feeder in live and links.mesh.linked(table.feeder)):
            key = next(key for key in in_turn if key in live)
            with suppress(Failure):
                welcome, reply = await links.knock(links.doors_of(key), request, key)
                if not reply.refusal:
                    links.call(key, welcome.address, welcome.mesh_port)
                    links.keep([key])
                    table.feeder = key
        await asyncio.sleep(_CHECK_EVERY)
    links.keep([])  # the feeder stays on until it sees us go
