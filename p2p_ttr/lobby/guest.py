"""A guest's side of a lobby, from the knock at the door to the game's header."""

import math

from engine.phrases import phrase
from p2p_ttr.errors import Failure
from p2p_ttr.lobby.effects import Context, GiveUp, Knock
from p2p_ttr.lobby.view import LobbyView, map_digest
from p2p_ttr.text import MAX_CHAT, clean
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.lobby_messages import Here, Leave, LobbyMessage, LobbyState, MapFile, Reply, Talk
from p2p_ttr.wire.roster import read_board

# The host's silence is counted in rounds. A round does not run while we wait at its door.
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
    return TurnedAway(
        phrase(
            "The host's game can't be played: {cause}. Check that you both run the same ttr-peer.",
            cause=clean(str(error), MAX_CHAT).rstrip("."),
        )
    )


class LobbyGuest:
    """In a rematch its host is known, and it needs no door."""

    def __init__(self, context: Context, view: LobbyView, host: bytes = b"") -> None:
        self.host = host  # its link key
        self.map_digest = b""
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
        self._context.ask(Knock(self.host))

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
            kind = NameTaken if reply.name_taken else TurnedAway
            self._context.ask(GiveUp(kind(clean(reply.refusal, MAX_CHAT), reply.game)))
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
            case LobbyState():
                if self._view.show(message):
                    self._meet(message)
            case MapFile():
                self._read_map(message)
            case Talk():
                self._view.hear(message)
            case Leave():
                closed = phrase("The host closed the table. Join again when there is a new one.")
                self._context.ask(GiveUp(TurnedAway(closed)))

    def chat(self, text: str) -> None:
        self._context.send([self.host], Talk("", text))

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

    def _read_map(self, file: MapFile) -> None:
        try:
            self._view.board = read_board(file.text, file.edition)
        except Malformed as error:
            self._context.send([self.host], Leave(clean(str(error), MAX_CHAT)))
            self._context.ask(GiveUp(unplayable(error)))
        else:
            self.map_digest = map_digest(file)

    def _meet(self, state: LobbyState) -> None:
        """Links made now need not be waited for in the deal."""
        keys = {place.link_key for place in state.places if len(place.link_key) == 32}
        if self._context.key in keys:
            self._context.keep(keys | self._old_friends)
