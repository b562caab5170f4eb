"""Writes and reads the lobby's messages in a table's protocol. The lobby knows only the latest."""

from engine.phrases import phrase
from p2p_ttr.lobby.refusals import Code, refuse, sentence
from p2p_ttr.lobby.seating import place_of
from p2p_ttr.wire import lobby_messages_1 as old
from p2p_ttr.wire.codec import pack, unpack
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.headers import Header2, Player
from p2p_ttr.wire.lobby_messages import (
    Here,
    Leave,
    LobbyMessage,
    LobbyState,
    Person,
    Refusal,
    Reply,
    Request,
)
from p2p_ttr.wire.messages import Member


def write(message: LobbyMessage | Request | Reply, protocol: int) -> bytes:
    return pack(_as_old(message) if protocol == 1 else message)


def fits_protocol_1(request: Request) -> bool:
    """There each laptop seats its owner, and nobody else."""
    return request.watch or [person.name for person in request.people] == [request.member.name]


def read_request(data: bytes, protocol: int) -> Request:
    if protocol != 1:
        return unpack(data, Request)
    said: old.Request = unpack(data, old.Request)
    people = (Person(said.member.name),)
    return Request(said.member, people, said.mesh_port, said.watch, said.any_name)


def read_reply(data: bytes, protocol: int, request: Request) -> Reply:
    if protocol != 1:
        return unpack(data, Reply)
    said: old.Reply = unpack(data, old.Reply)
    if not said.refusal:
        return Reply()
    if said.name_taken:
        return refuse(Code.NAME_TAKEN, request.member.name)
    return refuse(Code.STARTED if said.game else Code.OTHER, said.refusal, game=said.game)


def read_message(data: bytes, protocol: int) -> LobbyMessage:
    if protocol != 1:
        return unpack(data, LobbyMessage)
    said: old.LobbyMessage = unpack(data, old.LobbyMessage)
    match said:
        case old.Here():
            return Here(said.member, (Person(said.member.name),), said.map_digest, said.after)
        case old.LobbyState():
            return _new_state(said)
        case old.Leave():
            return Leave(Refusal(Code.UNPLAYABLE.value, said.trouble) if said.trouble else None)
    return said


def _as_old(message: LobbyMessage | Request | Reply) -> object:
    match message:
        case Request():
            return old.Request(message.member, message.mesh_port, message.watch, message.any_name)
        case Reply(None):
            return old.Reply()
        case Reply(Refusal() as refusal):
            text = str(sentence(refusal))
            return old.Reply(text, message.game, refusal.code == Code.NAME_TAKEN)
        case Here():
            return old.Here(message.member, message.map_digest, message.after)
        case LobbyState():
            places = tuple(_old_seat(message, seat) for seat in message.header.seats)
            return old.LobbyState(places, message.starts_at, message.first)
        case Leave():
            return old.Leave(message.refusal.detail if message.refusal else "")
    return message


def _old_seat(state: LobbyState, seat: Player) -> old.LobbySeat:
    link_key = b"" if seat.bot else state.header.members[seat.peer].link_key
    return old.LobbySeat(seat.name, seat.bot, link_key, seat.peer not in state.absent)


def _new_state(said: old.LobbyState) -> LobbyState:
    """It tells no keys but the links', and names no map."""
    people = [place for place in said.places if place.link_key]
    if not people or any(len(place.link_key) != 32 for place in people):
        raise Malformed(phrase("its fields are not as expected"))
    members = tuple(Member(place.name, b"", place.link_key, b"", b"") for place in people)
    seats = tuple(Player(p.name, people.index(p) if p.link_key else 0, p.bot) for p in said.places)
    absent = tuple(peer for peer, place in enumerate(people) if not place.here)
    header = Header2(1, b"", "", "", members, seats, place_of(said.first, seats))
    return LobbyState(0, header, b"", absent, said.starts_at, said.first)
