"""Checks a plan, and makes or finds the folder of the seat that it leads to."""

from pathlib import Path

import msgspec

from engine.phrases import phrase, sentences
from p2p_ttr import deck, net
from p2p_ttr.errors import BadInput
from p2p_ttr.lobby.seating import seat_trouble
from p2p_ttr.session.plans import Host, Join, Plan, Resume, Setup, Solo
from p2p_ttr.store.games import open_seat, remove_old_lobbies, unfinished_seats
from p2p_ttr.store.seat_folder import Notes, SeatFolder, Secrets, read_notes
from p2p_ttr.store.settings import remembered_name
from p2p_ttr.table import Identity
from p2p_ttr.text import MAX_NAME, clean, name_key
from p2p_ttr.wire.messages import Member


def open_folder(plan: Plan, setup: Setup) -> SeatFolder:
    remove_old_lobbies()
    if isinstance(plan, Resume):
        return open_seat(plan.game, setup.name)
    notes = Notes(name=clean(setup.name, MAX_NAME) or remembered_name())
    match plan:
        case Solo():
            _check_seats(plan, 1 + plan.bots, beginning=True)
            seed = b"" if plan.seed is None else deck.derive("solo", ascii(plan.seed).encode())
            secrets = Secrets.new("", seed=seed)
        case Host():
            fixed = plan.players is not None
            _check_seats(plan, plan.players or (0 if fixed else 1 + plan.bots), beginning=fixed)
            if plan.players and plan.bots >= plan.players:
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


def folder_for_rematch(old: SeatFolder, name: str) -> SeatFolder:
    """New keys and a new seed, since the old seed is public now. The links stay as they are."""
    notes = msgspec.structs.replace(
        old.notes, name=name, title="", finished=False, doubtful=False, doors=(), agreed=()
    )
    return SeatFolder.create(Secrets.new(old.secrets.code, link=old.secrets.link), notes)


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


def _check_seats(plan: Host | Solo, seats: int, *, beginning: bool) -> None:
    if trouble := seat_trouble(plan.game_map.board, seats, beginning=beginning):
        advice = phrase("Choose another number of seats, or another map.")
        raise BadInput(sentences([trouble, advice]))


def _checked_code(code: str) -> str:
    net.normal_code(code)
    net.normal_code(shown := clean(code, len(code)))
    return shown
