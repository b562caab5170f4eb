"""Checks a plan, and makes or finds the folder of the seat that it leads to."""

from pathlib import Path

import msgspec

from engine.phrases import phrase, reason, sentences
from p2p_ttr import deck, net
from p2p_ttr.client.house_rules import board_under
from p2p_ttr.client.refused import Refused
from p2p_ttr.client.snapshot import OWNER
from p2p_ttr.errors import BadInput
from p2p_ttr.lobby.seating import seat_trouble
from p2p_ttr.session.plans import Host, Join, Plan, Resume, Setup, Solo
from p2p_ttr.store.games import open_seat, remove_old_lobbies, unfinished_seats
from p2p_ttr.store.seat_folder import KeptPerson, Notes, SeatFolder, Secrets, read_notes
from p2p_ttr.store.settings import remembered_name
from p2p_ttr.table import Identity
from p2p_ttr.text import MAX_NAME, clean, name_key
from p2p_ttr.wire.messages import MAX_SEATS, Member


def open_folder(plan: Plan, setup: Setup) -> SeatFolder:
    remove_old_lobbies()
    if isinstance(plan, Resume):
        return open_seat(plan.game, setup.name)
    notes = Notes(name=clean(setup.name, MAX_NAME) or remembered_name())
    if not (isinstance(plan, Join) and plan.watch):
        notes = _with_people(notes, setup)
    people = len(notes.people or ())
    match plan:
        case Solo():
            _check_seats(plan, people + plan.bots, beginning=True)
            seed = b"" if plan.seed is None else deck.derive("solo", ascii(plan.seed).encode())
            secrets = Secrets.new("", seed=seed)
        case Host():
            seats = people + plan.bots if plan.players is None else plan.players
            _check_seats(plan, seats, beginning=plan.players is not None)
            if plan.players and people + plan.bots > plan.players and people != 1:
                raise BadInput(
                    phrase(
                        "{seats} seats are too few for {people} people and {bots} bots.",
                        seats=plan.players,
                        people=people,
                        bots=plan.bots,
                    )
                )
            if plan.players and people + plan.bots > plan.players:
                raise BadInput(
                    phrase(
                        "{seats} seats leave none for you beside {bots} bots.",
                        seats=plan.players,
                        bots=plan.bots,
                    )
                )
            secrets = Secrets.new(_checked_code(plan.code or net.new_code()))
        case Join():
            secrets = Secrets.new(_checked_code(plan.code))
            notes = msgspec.structs.replace(notes, watching=plan.watch, doors=plan.addresses)
    return SeatFolder.create(secrets, notes)


def folder_for_rematch(old: SeatFolder, name: str, seed: bytes = b"") -> SeatFolder:
    """New keys, and by default a new seed, since the old one is public. The links stay."""
    people = old.notes.people and tuple(
        msgspec.structs.replace(person, bots_seat=None, autopilot="") for person in old.notes.people
    )
    notes = msgspec.structs.replace(
        old.notes, name=name, title="", finished=False, doubtful=False, doors=(), agreed=()
    )
    notes = msgspec.structs.replace(notes, people=people)
    return SeatFolder.create(Secrets.new(old.secrets.code, old.secrets.link, seed), notes)


def own_seat_in(game: bytes, plan: Join, name: str) -> str:
    """What `Resume` takes for our unfinished seat in it, if any. With no name, any seat will do."""
    if not game:
        return ""
    for saved in unfinished_seats():
        if name_key(name) in ("", name_key(saved.me)):
            if saved.id == game.hex():
                return saved.id
            if not saved.id and _waited_for(game, plan, saved.record.parent):
                return str(saved.record.parent)
    return ""


def _waited_for(game: bytes, plan: Join, folder: Path) -> bool:
    """Did this seat go down in that game's lobby? Under protocol 1 only its door can tell."""
    notes = read_notes(folder)
    if not notes.agreed:
        return not set(notes.doors).isdisjoint(plan.addresses)
    return game in dict(notes.agreed).values()


def member_in(folder: SeatFolder) -> Member:
    identity = Identity(folder.secrets.signing, folder.secrets.seed)
    return identity.member(folder.notes.name, net.link_public(folder.secrets.link))


def _with_people(notes: Notes, setup: Setup) -> Notes:
    names = [notes.name, *setup.also]
    for place, name in enumerate(names):
        if name_key(name) in map(name_key, names[:place]):
            raise BadInput(
                phrase("Two people at this laptop are called {name}. Choose another.", name=name)
            )
    if len(names) - (not setup.seated) > MAX_SEATS:
        raise BadInput(phrase("No table has more than {most} seats.", most=MAX_SEATS))
    people = tuple(
        KeptPerson(number, name, setup.colour if number == OWNER else None)
        for number, name in enumerate(names, OWNER)
    )
    return msgspec.structs.replace(
        notes, people=people if setup.seated else people[1:], last_person=people[-1].number
    )


def _check_seats(plan: Host | Solo, seats: int, *, beginning: bool) -> None:
    try:
        board = board_under(plan.game_map.board, plan.terms)
    except Refused as refusal:
        raise BadInput(reason(refusal)) from None
    if trouble := seat_trouble(board, seats, beginning=beginning):
        advice = phrase("Choose another number of seats, or another map.")
        raise BadInput(sentences([trouble, advice]))


def _checked_code(code: str) -> str:
    net.normal_code(code)
    net.normal_code(shown := clean(code, len(code)))
    return shown
