"""Carries out what a front end has asked for, on the session's thread."""

import secrets
from dataclasses import replace
from functools import partial

from engine.phrases import phrase, reason
from p2p_ttr.client.commands import (
    AskRematch,
    Command,
    GameCommand,
    PeopleCommand,
    Refused,
    SendChat,
    WatchInstead,
    checked,
)
from p2p_ttr.client.lobby_commands import Agree, ChooseColour, HostCommand
from p2p_ttr.client.people import AddPerson, MovePerson, RemovePerson
from p2p_ttr.lobby.host import LobbyHost
from p2p_ttr.lobby.rematch import same_table
from p2p_ttr.session.lobby_orders import obey_as_host
from p2p_ttr.session.loop import SessionLoop
from p2p_ttr.session.new_games import with_more_people
from p2p_ttr.session.open_seat import (
    folder_for_rematch,
    member_in,
)
from p2p_ttr.session.people import People
from p2p_ttr.session.running_game import RunningGame
from p2p_ttr.store.seat_folder import KeptPerson
from p2p_ttr.table import Roster


def obey(loop: SessionLoop, seat: int | None, command: Command) -> None:
    """It was checked against a snapshot, which may be out of date by now."""
    if isinstance(command, SendChat):
        _chat(loop, seat, command.text)
    elif isinstance(command, AskRematch):
        _ask_rematch(loop, command.with_changes)
    elif isinstance(command, WatchInstead):
        loop.watch_instead()
    elif isinstance(command, PeopleCommand):
        _change_people(loop, command)
    elif isinstance(command, GameCommand):
        if loop.game:
            loop.game.obey(seat, command)
    elif isinstance(command, ChooseColour):
        if loop.open_lobby and loop.people and command.person is not None:
            loop.people.set_colour(command.person, command.colour)
            _tell_lobby(loop)
    elif loop.lobby:
        with loop.lobby.machine() as lobby:
            if isinstance(command, Agree) and command.asked is not None:
                lobby.agree(command.asked)
            elif isinstance(command, HostCommand) and isinstance(lobby.role, LobbyHost):
                obey_as_host(lobby.role, command, loop.news)


def _chat(loop: SessionLoop, seat: int | None, text: str) -> None:
    if loop.lobby and loop.lobby.overview():
        with loop.lobby.machine() as lobby:
            if lobby.role:
                lobby.role.chat(text, "" if seat is None else lobby.view.name_at(seat))
    elif loop.game:
        loop.game.table.chat(text, seat)


def _tell_lobby(loop: SessionLoop) -> None:
    if lobby := loop.open_lobby:
        lobby.tell_of_people()


def _change_people(loop: SessionLoop, command: PeopleCommand) -> None:
    if (people := loop.people) is None:
        return
    match command:
        case AddPerson():
            _add_person(loop, people, command)
        case RemovePerson():
            if loop.open_lobby or people.came_late(command.person):
                people.remove(command.person)
        case MovePerson():
            people.change(command.person, on_device=command.on_device)
    _tell_lobby(loop)


def _add_person(loop: SessionLoop, people: People, new: AddPerson) -> None:
    game = None if loop.open_lobby else loop.game
    people.use_number(new.number)
    try:
        # Others may have come since it was checked.
        again = checked(new, replace(loop.overview().public, at_keyboard=True))
    except Refused as refusal:
        loop.news.refusal(reason(refusal))
        return
    assert isinstance(again, AddPerson)
    person = KeptPerson(new.number, new.name, new.colour, new.on_device, again.seat)
    if game and again.seat is None:
        _deal_anew(loop, game, person)
    else:
        people.add(person)


def _deal_anew(loop: SessionLoop, game: RunningGame, newcomer: KeptPerson) -> None:
    folder = folder_for_rematch(game.folder, game.folder.notes.name, game.folder.secrets.seed)
    People(folder).add(newcomer)
    loop.on_start(folder, with_more_people(game.roster, folder))
    game.folder.delete()
    loop.news.notice(phrase("The game is dealt anew, with {name}.", name=newcomer.name))


def _ask_rematch(loop: SessionLoop, with_changes: bool) -> None:
    game = loop.game
    if not (game and game.result and game.table.me is not None) or loop.open_lobby:
        return
    folder = folder_for_rematch(game.folder, game.roster.members[game.table.me].name)
    member, table_id = member_in(folder), secrets.token_bytes(32)
    # A bot that took over a seat keeps one.
    bots = [seat.bot for seat in game.overview().public.seats if seat.bot]
    people = People(folder).wishes
    seating = partial(same_table, game.table.replica, member, table_id, bots)
    if with_changes and not loop.lobby:
        loop.open_solo_lobby(game)
    if loop.lobby:
        loop.lobby.folder = folder
        loop.news.clear()
        with loop.lobby.machine() as lobby:
            lobby.ask_rematch(member, seating, people, with_changes)
        _tell_lobby(loop)
    else:
        solo, key = seating(), member.link_key
        solo.change_people(key, solo.people_at(key), people, len(game.roster.seats))
        loop.on_start(folder, Roster(solo.header()))
