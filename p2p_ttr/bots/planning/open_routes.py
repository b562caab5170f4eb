"""The board as it stands for one seat: what is its own, what is open and what is gone."""

from dataclasses import dataclass
from functools import lru_cache

from engine.board import Board, Route
from engine.state import Player, State
from p2p_ttr.bots.planning.graph import Graph, graph_of


@dataclass(frozen=True, eq=False)
class OpenRoutes:
    """Shared for as long as nothing is built, so its identity can key a cache."""

    graph: Graph
    pieces: int
    own: tuple[int, ...]  # links
    tracks: tuple[tuple[Route, ...], ...]  # by link: those that the seat could claim
    rivals: tuple[int, ...]  # links that only a station could use
    stations: tuple[int, ...]  # cities
    stations_left: int
    occupied: frozenset[int]  # cities with anyone's station


def open_routes_of(state: State, seat: int) -> OpenRoutes:
    players = tuple((player.pieces, player.stations) for player in state.players)
    return _open_routes(state.board, tuple(state.owners), players, seat)


@lru_cache(maxsize=32)
def _open_routes(
    board: Board,
    owners: tuple[int | None, ...],
    players: tuple[tuple[int, tuple[str, ...]], ...],
    seat: int,
) -> OpenRoutes:
    graph = graph_of(board)
    state = State(board, [Player(0) for _ in players], seat, list(owners), [], 0, 0)
    pieces, stations = players[seat]
    tracks = [link.tracks if link.length <= pieces else () for link in graph.links]
    own: list[int] = []
    taken: list[int] = []
    for route, owner in enumerate(owners):
        if owner is not None:
            (own if owner == seat else taken).append(graph.link_of[route].id)
            for twin in (route, *board.twins[route]):
                link = graph.link_of[twin].id
                tracks[link] = tuple(t for t in tracks[link] if state.is_open(t.id, seat))
    return OpenRoutes(
        graph,
        pieces,
        tuple(own),
        tuple(tracks),
        tuple(link for link in taken if not tracks[link] and link not in own),
        tuple(graph.city[city] for city in stations),
        board.rules.stations - len(stations),
        frozenset(graph.city[city] for _, built in players for city in built),
    )
