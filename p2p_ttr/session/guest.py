"""A guest's side of a lobby, from the knock at the door to the game's header."""

import asyncio
import contextlib
from collections.abc import Sequence

from p2p_ttr.advice import own_command
from p2p_ttr.errors import Failure
from p2p_ttr.net import Address, NoAnswer, Welcome
from p2p_ttr.session.gathering import GatheringView, map_digest
from p2p_ttr.session.links import Links
from p2p_ttr.text import MAX_CHAT, clean
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.lobby_messages import (
    Gathering,
    Leave,
    LobbyMessage,
    MapFile,
    Request,
    Talk,
)
from p2p_ttr.wire.roster import read_board

# The host's silence is counted in rounds of our own, so that our closed lid is not held against it.
ROUND = 4.0  # seconds
KNOCK_AGAIN_AFTER = 2
HOST_PATIENCE = 5


class TurnedAway(Failure):
    """The table will not have us, so nothing of this visit is worth keeping."""

    def __init__(self, reason: str, game: bytes = b"") -> None:
        super().__init__(reason)
        self.game = game


class NameTaken(TurnedAway):
    """Another name would do."""


def unplayable(error: Malformed) -> TurnedAway:
    cause = clean(str(error), MAX_CHAT).rstrip(".")
    return TurnedAway(
        f"The host's game can't be played: {cause}. Check that you both run the same ttr-peer."
    )


class Guest:
    def __init__(self, links: Links, view: GatheringView, host: bytes = b"") -> None:
        self.host = host  # its link key
        self._view = view
        self.map_digest = b""
        self._old_friends = set(links.players)  # from the last game, who may yet ask for a rematch
        self._links = links
        self._heard = False
        self._silent_rounds = 0

    async def enter(self, doors: Sequence[Address], request: Request, expect: bytes | None) -> None:
        """Knocks, and knocks again whenever the host falls silent. Ends only by raising."""
        await self._stay(await self._knock(doors, request, expect), doors, request)

    async def come_back(self, doors: Sequence[Address], request: Request, briefly: bool) -> None:
        """As `enter`, at a table that may have gone down with us, and be on its way back too."""
        for _ in range(KNOCK_AGAIN_AFTER if briefly else HOST_PATIENCE):
            with contextlib.suppress(NoAnswer):
                await self._stay(await self._knock(doors, request, None), doors, request)
            await asyncio.sleep(ROUND)
        raise Failure(
            "The table that you last joined does not answer. If its game has begun, resume with "
            f"--peer and a player's address; for another game, see `{own_command()} games`."
        )

    def on_message(self, link: bytes, message: LobbyMessage) -> None:
        if link != self.host:
            return
        self._heard, self._silent_rounds = True, 0
        match message:
            case Gathering():
                if self._view.show(message):
                    self._meet(message)
            case MapFile():
                self._read_map(message)
            case Talk():
                self._view.hear(message)
            case Leave():
                raise TurnedAway("The host closed the table. Join again when there is a new one.")

    def chat(self, text: str) -> None:
        self._links.to_lobby([self.host], Talk("", text))

    async def _stay(self, welcome: Welcome, doors: Sequence[Address], request: Request) -> None:
        door = welcome.address
        while self._silent_rounds < HOST_PATIENCE:
            if self._silent_rounds >= KNOCK_AGAIN_AFTER:
                with contextlib.suppress(NoAnswer):
                    await self._knock([door, *doors], request, self.host)
            self._silent_rounds += 1
            await asyncio.sleep(ROUND)
        if self._heard:
            raise Failure(f"The host at {door} stopped answering. Join again when it is back.")
        raise Failure(
            f"The table at {door} let us in, but its port {welcome.mesh_port} can't be reached, "
            "nor can it reach us. Allow ttr-peer through the firewall on either laptop."
        )

    def _read_map(self, file: MapFile) -> None:
        try:
            self._view.board = read_board(file.text, file.edition)
        except Malformed as error:
            self._links.to_lobby([self.host], Leave(clean(str(error), MAX_CHAT)))
            raise unplayable(error) from None
        self.map_digest = map_digest(file)

    def _meet(self, gathering: Gathering) -> None:
        """Links made now need not be waited for in the deal."""
        keys = {place.link_key for place in gathering.places if len(place.link_key) == 32}
        if self._links.key in keys:
            self._links.keep(keys | self._old_friends)

    async def _knock(
        self, doors: Sequence[Address], request: Request, expect: bytes | None
    ) -> Welcome:
        welcome, reply = await self._links.knock(doors, request, expect)
        if reply.refusal:
            kind = NameTaken if reply.name_taken else TurnedAway
            raise kind(clean(reply.refusal, MAX_CHAT), reply.game)
        self.host = welcome.link_key
        self._links.call(welcome.link_key, welcome.address, welcome.mesh_port)
        return welcome
