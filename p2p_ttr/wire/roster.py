"""Who plays what: a checked header, and the signatures that name it."""

from dataclasses import dataclass
from functools import lru_cache

from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from engine import Board
from engine.phrases import phrase, reason
from maps.faults import MapError
from maps.house_rules import with_house_rules
from maps.parse import parse_map
from p2p_ttr import deck
from p2p_ttr.text import MAX_CHAT, MAX_NAME, clean, name_key
from p2p_ttr.wire.codec import pack, unpack, unpack_exactly
from p2p_ttr.wire.errors import Forged, Malformed
from p2p_ttr.wire.headers import HouseRules, read_header
from p2p_ttr.wire.identity import Identity
from p2p_ttr.wire.messages import (
    MAX_MESSAGE,
    Journalled,
    Play,
    Signed,
    StepBody,
    Vote,
)
from p2p_ttr.wire.pings import Passing

Body = Journalled | Passing


@dataclass(frozen=True, slots=True)
class Message:
    """A signed message for a step."""

    author: int
    body: StepBody
    digest: bytes  # of the body alone: its signer could make other signatures for it
    raw: bytes

    @property
    def vote(self) -> Vote | None:
        payload = self.body.payload
        return payload if isinstance(payload, Vote) else None

    def contradicts(self, other: "Message") -> bool:
        """Did one peer say two things for one step of one log?"""
        return (
            (self.author, self.body.step, self.body.previous)
            == (other.author, other.body.step, other.body.previous)
            and self.digest != other.digest
            and not (self.vote or other.vote)
        )


@lru_cache(maxsize=4)
def _parsed(map_text: str, edition: str) -> Board:
    return parse_map(map_text, edition).board


def read_board(map_text: str, edition: str, rules: HouseRules | None = None) -> Board:
    try:
        return with_house_rules(_parsed(map_text, edition), rules or {})
    except MapError as error:
        short = clean(str(error), MAX_CHAT)
        cause = reason(error) if short == str(error) else short
        raise Malformed(phrase("its map can't be used: {cause}", cause=cause)) from None


def game_id(header: bytes) -> bytes:
    return deck.commit("game", header)


def is_fit_name(name: str) -> bool:
    return bool(name) and name == clean(name, MAX_NAME)


class Roster:
    """Raises Malformed for a header that can't be played."""

    def __init__(self, raw: bytes) -> None:
        header = read_header(raw)
        self.protocol = header.protocol  # a game is finished under the one that it began with
        self.raw = raw
        self.header = header
        self.members = header.members
        self.seats = header.seats
        self.terms = header.terms
        self.board = read_board(header.map_text, header.edition, header.terms.rules)
        self._check()
        self.game = game_id(raw)
        # Proofs are bound to this, not to the names, so that a solo seed always deals alike.
        commitments = [member.seed_commitment for member in self.members]
        self.deal = deck.commit("deal", pack([len(self.seats), commitments]))
        self.names = tuple(seat.name for seat in self.seats)
        self._prefix = b"ttr-peer message %d\0%b" % (self.protocol, self.game)
        self._keys = [VerifyKey(member.sign_key) for member in self.members]

    def peer_of(self, identity: Identity) -> int | None:
        """Which member has exactly these keys and commitments?"""
        for peer, member in enumerate(self.members):
            if identity.member(member.name, member.link_key) == member:
                return peer
        return None

    def people_at(self, peer: int) -> tuple[int, ...]:
        """The seats of the people at a laptop. In protocol 1 there is exactly one."""
        return tuple(at for at, seat in enumerate(self.seats) if seat.peer == peer and not seat.bot)

    def seat_of(self, peer: int) -> int | None:
        """The seat of the person after whom the laptop is named, unless they don't play."""
        name = self.members[peer].name
        return self.names.index(name) if name in self.names else None

    def sign(self, identity: Identity, author: int, body: Body) -> bytes:
        packed = pack(body)
        signature = identity.signing_key.sign(self._prefix + bytes([author]) + packed).signature
        return pack(Signed(author, packed, signature))

    def open(self, raw: bytes) -> tuple[Signed, Body]:
        if len(raw) > MAX_MESSAGE:
            raise Malformed(phrase("it is too large"))
        signed: Signed = unpack_exactly(raw, Signed)
        if signed.author >= len(self.members):
            raise Malformed(phrase("its author is not at this table"))
        try:
            text = self._prefix + bytes([signed.author]) + signed.body
            self._keys[signed.author].verify(text, signed.signature)
        except CryptoError:
            name = self.members[signed.author].name
            raise Forged(phrase("{name}'s signature is forged", name=name)) from None
        body: Body = unpack(signed.body, Body)
        said = body.payload if isinstance(body, StepBody) else body
        moves = said.moves if isinstance(said, Play) else ()
        if any(self.protocol not in part.protocols for part in (said, *moves)):
            raise Malformed(phrase("its fields are not as expected"))
        return signed, body

    def open_step(self, raw: bytes) -> Message:
        signed, body = self.open(raw)
        if not isinstance(body, StepBody):
            raise Malformed(phrase("it is no part of a step"))
        return step_message(signed, body, raw)

    def _check(self) -> None:
        rules, members, seats = self.board.rules, self.members, self.seats
        if not rules.min_players <= len(seats) <= rules.max_players:
            raise Malformed(phrase("its map is not for {count} players", count=len(seats)))
        names = {name_key(seat.name) for seat in seats if is_fit_name(seat.name)}
        if len(names) < len(seats) or any(seat.bot != clean(seat.bot, MAX_NAME) for seat in seats):
            raise Malformed(phrase("its players' names are not plain and distinct"))
        people = [(seat.peer, seat.name) for seat in seats if not seat.bot]
        owners = [(peer, member.name) for peer, member in enumerate(members)]
        if self.protocol == 1 and sorted(people) != owners:
            raise Malformed(phrase("it does not give each laptop one seat"))
        # Notices name laptops, so no laptop may pass for somebody who sits elsewhere.
        unseated = [name for peer, name in owners if (peer, name) not in people]
        names.update(name_key(name) for name in unseated if is_fit_name(name))
        if len(names) < len(seats) + len(unseated):
            raise Malformed(phrase("its players' names are not plain and distinct"))
        colours = [seat.colour for seat in seats if seat.colour]
        if len(set(colours)) < len(colours):
            raise Malformed(phrase("two players in it have one colour"))
        first = self.header.first or 0
        if first >= len(seats) or any(seat.peer >= len(members) for seat in seats):
            raise Malformed(phrase("it names a seat or a laptop that is not there"))
        keys = {key for member in members for key in (member.sign_key, member.link_key)}
        if len(keys) < 2 * len(members):
            raise Malformed(phrase("two laptops in it share a key"))


def step_message(signed: Signed, body: StepBody, raw: bytes) -> Message:
    return Message(signed.author, body, deck.commit("message", signed.body), raw)
