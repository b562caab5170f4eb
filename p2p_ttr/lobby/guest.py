"""A guest's side of a lobby, from the knock at the door to the game's header."""

import math

import msgspec

from engine.phrases import phrase
from p2p_ttr.errors import Failure
from p2p_ttr.lobby.effects import AskForSeat, GiveUp, LobbyContext
from p2p_ttr.lobby.refusals import Code, TurnedAway, turned_away
from p2p_ttr.lobby.view import LobbyView, map_digest
from p2p_ttr.text import MAX_CHAT, clean
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.headers import Header2
from p2p_ttr.wire.lobby_messages import (
    Here,
    Leave,
    LobbyMessage,
    LobbyState,
    MapFile,
    Refusal,
    Reply,
    Talk,
)
from p2p_ttr.wire.roster import read_board

# The host's silence is counted in rounds. A round does not run while we wait at its door.
ROUND = 4.0  # seconds
KNOCK_AGAIN_AFTER = 2
HOST_PATIENCE = 5


def unplayable(error: Malformed) -> Refusal:
    return Refusal(Code.UNPLAYABLE.value, clean(str(error), MAX_CHAT))


class LobbyGuest:
    """In a rematch its host is known, and it needs no door."""

    def __init__(self, context: LobbyContext, view: LobbyView, host: bytes = b"") -> None:
        self.host = host  # its link key
        self.map_digest = b""
        self.revision = 0
        self.offer: Header2 | None = None  # as that revision is shown, once its map is here too
        self._map: MapFile | None = None
        self._state: LobbyState | None = None
        self._context = context
        self._view = view
        self._old_friends = context.players  # from the last game, who may yet ask for a rematch
        self._door = ("", 0)  # its address and its mesh's port, for advice
        self._tries = 0  # at a door that has not answered yet
        self._heard = False
        self._silent_rounds = 0
        self._round_began = math.inf

    def knock(self, tries: int) -> None:
        """More than one try is for a table that may have gone down with us."""
        self._tries, self._round_began = tries - 1, math.inf
        self._context.ask(AskForSeat(self.host))

    def work(self) -> None:
        if self._context.now < self._round_began + ROUND:
            return
        if self.host and self._silent_rounds >= HOST_PATIENCE:
            self._round_began = math.inf
            self._context.ask(GiveUp(self._silence()))
        elif not self.host or self._silent_rounds >= KNOCK_AGAIN_AFTER:
            self.knock(self._tries)
        else:
            self._next_round()

    def on_reply(self, host: bytes, door: str, mesh_port: int, reply: Reply) -> None:
        if reply.refusal:
            self._context.ask(GiveUp(turned_away(reply.refusal, reply.game)))
            return
        self.host, self._door = host, (door, mesh_port)
        self._context.keep(self._context.players | {host})
        self._next_round()

    def on_no_answer(self, failure: Failure) -> None:
        if self.host:
            self._next_round()
        elif self._tries > 0:
            self._round_began = self._context.now
        else:
            self._context.ask(GiveUp(failure))

    def on_message(self, link: bytes, message: LobbyMessage) -> None:
        if link != self.host or isinstance(message, Here):
            return  # a rematch's host who has stepped down still says Here
        self._heard, self._silent_rounds = True, 0
        match message:
            case LobbyState() if self._is_news(message):
                self._state = message
                self._view.show(message)
                self._meet(message)
                self._read_offer()
            case MapFile():
                self._map, self.map_digest = message, map_digest(message)
                self._read_offer()
            case Talk():
                self._view.hear(message)
            case Leave(Refusal(Code.REMOVED) as refusal):
                self._context.ask(GiveUp(turned_away(refusal)))
            case Leave():
                closed = phrase("The host closed the table. Join again when there is a new one.")
                self._context.ask(GiveUp(TurnedAway(closed)))

    def chat(self, text: str, name: str = "") -> None:
        self._context.send([self.host], Talk(name, text))

    def _next_round(self) -> None:
        self._silent_rounds += 1
        self._round_began = self._context.now

    def _silence(self) -> Failure:
        door, port = self._door
        if self._heard:
            text = phrase(
                "The host at {door} stopped answering. Join again when it is back.", door=door
            )
        else:
            text = phrase(
                "The table at {door} let us in, but its port {port} can't be reached, "
                "nor can it reach us. Allow ttr-peer through the firewall on either laptop.",
                door=door,
                port=port,
            )
        return Failure(text)

    def _is_news(self, state: LobbyState) -> bool:
        header, last = state.header, self._state
        peers = [*(seat.peer for seat in header.seats), 0]
        if max(peers) >= len(header.members) or header.first not in (None, *range(len(peers) - 1)):
            return False
        overtaken = last and last.header.table == header.table and last.revision > state.revision
        return state != last and not overtaken

    def _read_offer(self) -> None:
        state, file, self.offer = self._state, self._map, None
        if file is None:
            return
        # Protocol 1 names no map in its state.
        fits = state is not None and state.map_digest in (b"", self.map_digest)
        try:
            rules = state.header.terms.rules if state and fits else None
            self._view.board = read_board(file.text, file.edition, rules)
            self._view.printed = read_board(file.text, file.edition)
        except Malformed as error:
            self._context.send([self.host], Leave(unplayable(error)))
            self._context.ask(GiveUp(turned_away(unplayable(error))))
            return
        if state and fits:
            self.revision = state.revision
            self.offer = msgspec.structs.replace(
                state.header, map_text=file.text, edition=file.edition
            )

    def _meet(self, state: LobbyState) -> None:
        """Links made now need not be waited for in the deal."""
        keys = {member.link_key for member in state.header.members}
        if self._context.key in keys:
            self._context.keep(keys | self._old_friends | {self.host})
