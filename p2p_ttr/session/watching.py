"""A watcher is fed by one player's laptop, turns to another when that one goes, and stays on."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from engine.phrases import phrase
from p2p_ttr.errors import Failure
from p2p_ttr.session.links import Links
from p2p_ttr.table import Table
from p2p_ttr.table.presence import SLOW_AFTER
from p2p_ttr.wire.lobby_messages import Request

_CHECK_EVERY = 0.5
# In checks, so that a stall of our own is not held against a feeder.
_TIME_TO_SETTLE = 8
_SURE_OF_A_FORK = 16  # a busy feeder may hold its pings back for some seconds
_KNOCK_EVERY = 5.0  # seconds, after the game


async def keep_fed(
    table: Table, links: Links, request: Request, on_turn: Callable[[], None]
) -> None:
    """Raises Failure if the players went on from an earlier step than the one that we saw.

    `on_turn` is called before each turn to another feeder.
    """
    keys = [member.link_key for member in table.roster.members]
    replica, presence = table.replica, table.presence
    last_tried = keys.index(table.feeder) if table.feeder in keys else -1
    settling, astray = _TIME_TO_SETTLE, 0
    while replica.round:
        peer = keys.index(table.feeder) if table.feeder in keys else -1
        if peer in replica.live and peer in presence.linked:
            # Its frames arrive, but a ping counts only if it is on our log.
            astray = astray + 1 if presence.silence(peer) > SLOW_AFTER else 0
            if astray > _SURE_OF_A_FORK:
                raise Failure(
                    phrase(
                        "{name} went on from before the last move that you saw. "
                        "To follow that side of the game, join again with --watch.",
                        name=table.roster.members[peer].name,
                    )
                )
        elif peer not in replica.live or settling <= 0:
            on_turn()
            # The one that fell silent comes last: a knock at a sleeping laptop takes long.
            last_tried = next((p for p in replica.live if p > last_tried), replica.live[0])
            if await _ask_to_feed(links, keys[last_tried], request):
                links.keep([keys[last_tried]])
                table.feeder, settling, astray = keys[last_tried], _TIME_TO_SETTLE, 0
                table.ping_soon()
        settling -= 1
        await asyncio.sleep(_CHECK_EVERY)


async def stay_in_touch(table: Table, links: Links, request: Request) -> None:
    """With every player, since any of them may begin a rematch without the others."""
    table.feeder = None
    while True:
        for peer in table.replica.live:
            if not links.mesh.linked(key := table.roster.members[peer].link_key):
                await _ask_to_feed(links, key, request)
        await asyncio.sleep(_KNOCK_EVERY)


async def _ask_to_feed(links: Links, key: bytes, request: Request) -> bool:
    with suppress(Failure):
        _, reply = await links.knock(links.doors_of(key), request, key)
        return not reply.refusal
    return False
