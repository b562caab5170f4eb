"""Passes a host's commands on to the lobby."""

from p2p_ttr.client.lobby_commands import (
    AddBot,
    ChooseFirst,
    ChooseMap,
    ChooseTerms,
    HostCommand,
    OrderSeats,
    RemoveBot,
    RemoveSeat,
    StartGame,
)
from p2p_ttr.lobby.host import LobbyHost


def obey_as_host(host: LobbyHost, command: HostCommand) -> None:
    match command:
        case AddBot():
            host.add_bot(command.level)
        case RemoveBot():
            host.seating.remove_bot()
        case RemoveSeat():
            host.remove(command.name)
        case OrderSeats():
            host.seating.put_in_order(command.names)
        case ChooseMap():
            host.set_map(command.game_map)
        case ChooseTerms():
            host.set_terms(command.terms)
        case ChooseFirst():
            host.seating.first, host.seating.next_to_begin = command.name, ()
        case StartGame():
            host.begin()
