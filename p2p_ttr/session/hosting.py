"""The host's side of a lobby. Once the game begins, the host is a peer like any other."""

import time
from collections import defaultdict

import msgspec

from maps import GameMap
from p2p_ttr.allowance import Allowance
from p2p_ttr.session.gathering import GatheringView, map_digest
from p2p_ttr.session.links import Links
from p2p_ttr.session.lobby_messages import (
    Gathering,
    Here,
    Leave,
    LobbyMessage,
    MapFile,
    Place,
    Reply,
    Request,
    Talk,
)
from p2p_ttr.session.seating import Chair, Seating, seat_trouble
from p2p_ttr.table.messages import Member
from p2p_ttr.table.presence import PING_EVERY, SLOW_AFTER
from p2p_ttr.table.roster import is_fit_name
from p2p_ttr.table.table import CHAT_BURST, CHAT_RATE

GUEST_PATIENCE = 15.0


class Hosting:
    def __init__(
        self, seating: Seating, starts_at: int | None, links: Links, view: GatheringView
    ) -> None:
        self.seating = seating
        self.starts_at = starts_at
        self.wants_to_begin = False
        self.view = view
        self._links = links
        self._heard: dict[bytes, float] = {}  # over a link, not just at the door
        self._knocked: dict[bytes, float] = {}
        self._chat_limits = defaultdict[bytes, Allowance](
            lambda: Allowance(2 * CHAT_BURST, CHAT_RATE)
        )
        self._map_limits = defaultdict[bytes, Allowance](lambda: Allowance(5, 0.5))
        self._next_news = 0.0

    @property
    def capacity(self) -> int:
        most = self.seating.game_map.board.rules.max_players
        return min(most, self.starts_at or most)

    def work(self) -> bytes | None:
        """The game's header, when it is time to begin."""
        seating, now = self.seating, time.monotonic()
        for member in seating.members[1:]:
            key = member.link_key
            if now - max(self._heard.get(key, 0), self._knocked[key]) > GUEST_PATIENCE:
                self._unseat(key)
        places = tuple(self._place(chair, now) for chair in seating.chairs)
        gathering = Gathering(places, self.starts_at or 0, seating.first)
        self.view.board = seating.game_map.board
        if self.view.show(gathering) or now >= self._next_news:
            self._next_news = now + PING_EVERY
            self._links.to_lobby(self._audience, gathering)
        if seat_trouble(seating.game_map.board, len(places)):
            self.wants_to_begin = False
        elif (self.wants_to_begin or (self.starts_at and len(places) == self.capacity)) and all(
            p.here for p in places
        ):
            return seating.header()
        return None

    def on_request(self, request: Request) -> Reply:
        return Reply("" if request.watch else self._seat(request.member, request.any_name))

    def on_message(self, link: bytes, message: LobbyMessage) -> None:
        now = time.monotonic()
        match message:
            case Here():
                if (
                    message.after
                    and link in self._links.players
                    and message.member.link_key == link
                ):
                    self._seat(message.member, any_name=True)
                if self._chair_of(link):
                    self._heard[link] = now
                text, edition = self.seating.game_map.text, self.seating.game_map.board.edition
                if message.map_digest != map_digest(text, edition) and self._map_limits[link].take(
                    now
                ):
                    self._links.to_lobby([link], MapFile(text, edition))
            case Talk():
                if (chair := self._chair_of(link)) and self._chat_limits[link].take(now):
                    self._talk(Talk(chair.name, message.text))
            case Leave():
                self._unseat(link)

    def add_bot(self, level: str) -> None:
        if len(self.seating.chairs) < self.capacity:
            self.seating.add_bot(level)

    def set_map(self, game_map: GameMap) -> None:
        if not seat_trouble(game_map.board, len(self.seating.chairs), beginning=False):
            self.seating.game_map = game_map
            self._links.to_lobby(self._audience, MapFile(game_map.text, game_map.board.edition))

    def set_first(self, name: str) -> None:
        self.seating.first = name

    def begin(self) -> None:
        """As soon as everyone who is seated can be reached."""
        self.wants_to_begin = True

    def chat(self, text: str) -> None:
        self._talk(Talk(self.seating.chairs[0].name, text))

    @property
    def _audience(self) -> list[bytes]:
        return [member.link_key for member in self.seating.members[1:]] + [*self._links.watchers]

    def _talk(self, talk: Talk) -> None:
        self.view.hear(talk)
        self._links.to_lobby(self._audience, talk)

    def _place(self, chair: Chair, now: float) -> Place:
        key = chair.member.link_key if chair.member else b""
        here = key in (b"", self._links.key) or now - self._heard.get(key, -SLOW_AFTER) < SLOW_AFTER
        return Place(chair.name, chair.bot, key, here)

    def _chair_of(self, link: bytes) -> Chair | None:
        chairs = self.seating.chairs
        return next((c for c in chairs if c.member and c.member.link_key == link), None)

    def _seat(self, member: Member, any_name: bool) -> str:
        """Why not, if not. A guest that is already seated may ask again."""
        seating, key = self.seating, member.link_key
        if key != self._links.key and self._chair_of(key):
            self._knocked[key] = time.monotonic()
            return ""
        keys = {key for other in seating.members for key in (other.link_key, other.sign_key)}
        if not is_fit_name(member.name) or len(keys | {key, member.sign_key}) < len(keys) + 2:
            return "The table can't use that name or those keys."
        if len(seating.chairs) >= self.capacity:
            return f"The table is full ({self.capacity} seats). To watch it, join with --watch."
        if any_name:
            member = msgspec.structs.replace(member, name=seating.free_name(member.name))
        if (place := seating.place_of(member.name)) is not None and not seating.chairs[place].bot:
            return f"The name {member.name} is already taken at this table. Choose another."
        seating.add_person(member)
        self._knocked[key] = time.monotonic()
        self._links.keep(self._links.players | {key})
        return ""

    def _unseat(self, link: bytes) -> None:
        if chair := self._chair_of(link):
            self.seating.chairs.remove(chair)
            self.wants_to_begin = False
            for by_link in (self._heard, self._knocked, self._chat_limits, self._map_limits):
                by_link.pop(link, None)
            self._links.keep(self._links.players - {link})
