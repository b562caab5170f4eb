"""A guest's side of a lobby, from the knock at the door to the game's header."""

import asyncio
import contextlib
import time
from collections.abc import Sequence

from p2p_ttr.errors import Failure
from p2p_ttr.net import Address, NoAnswer
from p2p_ttr.session.gathering import GatheringView, map_digest
from p2p_ttr.session.links import Links
from p2p_ttr.session.lobby_messages import (
    Gathering,
    Leave,
    LobbyMessage,
    MapFile,
    Request,
    Talk,
)
from p2p_ttr.table.errors import Malformed
from p2p_ttr.table.roster import read_board
from p2p_ttr.text import MAX_CHAT, clean

KNOCK_AGAIN_AFTER = 8.0
HOST_PATIENCE = 25.0


class TurnedAway(Failure):
    """The table will not have us, so nothing of this visit is worth keeping."""

    def __init__(self, reason: str, game: bytes = b"") -> None:
        super().__init__(clean(reason, MAX_CHAT))
        self.game = game


class Guest:
    def __init__(self, links: Links, view: GatheringView, host: bytes = b"") -> None:
        self.host = host  # its link key
        self.view = view
        self.map_digest = b""
        self.old_friends = set(links.players)  # from the game before, who may yet ask for a rematch
        self._links = links
        self._heard: float | None = None

    async def enter(self, doors: Sequence[Address], request: Request, expect: bytes | None) -> None:
        """Knocks, and knocks again whenever the host falls silent. Ends only by raising."""
        door, mesh_port = await self._knock(doors, request, expect)
        since = time.monotonic()
        while True:
            await asyncio.sleep(KNOCK_AGAIN_AFTER / 2)
            silence = time.monotonic() - (self._heard or since)
            if silence > HOST_PATIENCE and self._heard is None:
                raise Failure(
                    f"The table at {door} let us in, but its port {mesh_port} can't be reached, "
                    "nor can it reach us. Allow ttr-peer through the firewall on either laptop."
                )
            if silence > HOST_PATIENCE:
                raise Failure(f"The host at {door} stopped answering. Join again when it is back.")
            if silence > KNOCK_AGAIN_AFTER:
                with contextlib.suppress(NoAnswer):
                    await self._knock([door, *doors], request, self.host)

    def on_message(self, link: bytes, message: LobbyMessage) -> None:
        if link != self.host:
            return
        self._heard = time.monotonic()
        match message:
            case Gathering():
                if self.view.show(message):
                    self._meet(message)
            case MapFile():
                try:
                    self.view.board = read_board(message.text, message.edition)
                except Malformed as error:
                    raise TurnedAway(f"The host's game can't be played: {error}") from None
                self.map_digest = map_digest(message.text, message.edition)
            case Talk():
                self.view.hear(message)
            case Leave():
                raise TurnedAway("The host closed the table.")

    def chat(self, text: str) -> None:
        self._links.to_lobby([self.host], Talk("", text))

    def _meet(self, gathering: Gathering) -> None:
        """Links made now need not be waited for in the deal."""
        keys = {place.link_key for place in gathering.places if len(place.link_key) == 32}
        if self._links.key in keys:
            self._links.keep(keys | self.old_friends)

    async def _knock(
        self, doors: Sequence[Address], request: Request, expect: bytes | None
    ) -> tuple[Address, int]:
        welcome, reply = await self._links.knock(doors, request, expect)
        if reply.refusal:
            raise TurnedAway(reply.refusal, reply.game)
        self.host = welcome.link_key
        self._links.call(welcome.link_key, welcome.address, welcome.mesh_port)
        return welcome.address, welcome.mesh_port
