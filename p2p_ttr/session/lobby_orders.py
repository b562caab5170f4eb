"""Passes a host's commands on to the lobby."""

from maps import GameMap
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
from p2p_ttr.client.news import NewsLog
from p2p_ttr.lobby.host import LobbyHost


def obey_as_host(host: LobbyHost, command: HostCommand, news: NewsLog) -> None:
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
            before = host.seating.game_map.text
            host.set_map(command.game_map)
            if host.seating.game_map.text != before:
                tell_assumed(command.game_map, news)
        case ChooseTerms():
            host.set_terms(command.applied_to(host.seating.terms))
        case ChooseFirst():
            host.seating.first, host.seating.next_to_begin = command.name, ()
        case StartGame():
            host.begin()


def tell_assumed(game_map: GameMap, news: NewsLog) -> None:
    """To the laptop that has the file, in whichever front end."""
    for sentence in reversed(game_map.assumed):  # doubts come first, and a short log shows its end
        news.notice(sentence)
