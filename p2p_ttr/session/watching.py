"""A watcher is fed by one player's laptop, and turns to another when that one goes."""

import asyncio
from contextlib import suppress

from p2p_ttr.errors import Failure
from p2p_ttr.session.links import Links
from p2p_ttr.session.lobby_messages import Request
from p2p_ttr.table import Table


async def keep_fed(table: Table, links: Links, request: Request) -> None:
    keys = [member.link_key for member in table.roster.members]
    while table.replica.round:
        await asyncio.sleep(3)
        live = [keys[peer] for peer in table.replica.live]
        if table.feeder in live and table.feeder and links.mesh.linked(table.feeder):
            continue
        for key in live:
            with suppress(Failure):
                welcome, reply = await links.knock(links.doors_of(key), request, key)
                if not reply.refusal:
                    links.call(key, welcome.address, welcome.mesh_port)
                    links.keep([key])
                    table.feeder = key
                    break
