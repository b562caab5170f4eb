"""What there is to say of a game that has not begun: its map, its start, and a rematch."""

from engine import Board
from engine.phrases import listing, phrase, plural, sentences, series
from p2p_ttr.client.describe import pieces_text
from p2p_ttr.client.snapshot import LobbyInfo, Reach, Snapshot, Stage

FAIR_SHUFFLE = phrase(
    "Every laptop shuffles in turn and proves that it did so fairly, so nobody knows the deck."
)


def map_facts(board: Board) -> str:
    """'2-5 players, 45 trains, 46 tickets, tunnels'."""
    rules = board.rules
    features = {
        phrase("tunnels"): any(route.tunnel for route in board.routes),
        phrase("ferries"): any(route.wilds for route in board.routes),
        phrase("stations"): rules.stations,
        phrase("Mandala bonus"): rules.mandala_points,
        phrase("attractions"): any(city.attraction for city in board.cities),
        phrase("districts"): board.districts,
        phrase("countries"): any(city.country for city in board.cities),
    }
    facts = [
        phrase("{least}-{most} players", least=rules.min_players, most=rules.max_players),
        pieces_text(board, rules.pieces),
        plural("{count} ticket", "{count} tickets", len(board.tickets)),
    ]
    return series([*facts, *(name for name, present in features.items() if present)])


def bot_counts(board: Board, people: int = 1) -> range:
    """For a solo game."""
    least, most = max(2, board.rules.min_players), board.rules.max_players
    return range(max(0, least - people), max(0, most - people) + 1)


def doing_text(now: Snapshot, joining: str = "") -> str:
    """Before there is a lobby or a game to show. `joining` is the address, for a guest."""
    if now.progress:
        return now.progress.text
    if now.stage is not Stage.CONNECTING:
        return phrase("Dealing")
    return phrase("Joining {address}", address=joining) if joining else phrase("Setting up")


def start_text(lobby: LobbyInfo) -> str:
    """For a guest."""
    when = phrase("The game starts when {name} says so.", name=lobby.host)
    if lobby.starts_at:
        when = phrase("The game starts once {count} are here.", count=lobby.starts_at)
    return sentences([when, lobby.first and phrase("{name} has the first turn.", name=lobby.first)])


def unagreed_text(lobby: LobbyInfo) -> str:
    names = listing(lobby.unagreed)
    return names and phrase("Waiting for {names} to agree.", names=names)


def rivals_have_left(now: Snapshot) -> bool:
    """Then no rematch is offered, but only the lobby, for bots and newcomers."""
    links = [seat.link for seat in (*now.seats, *now.unseated) if seat.laptop in now.other_laptops]
    return bool(now.result and now.takes_part and links) and set(links) == {Reach.AWAY}


def rematch_text(now: Snapshot) -> str:
    if rivals_have_left(now):
        return phrase("The others have left, so there is no rematch.")
    names = "" if now.solo else listing(now.rematch)
    return names and phrase("Rematch asked by {names}.", names=names)


def owes_rematch(now: Snapshot) -> bool:
    """Have others asked for one, and this laptop not yet? Its owner asks for all who play here."""
    return bool(now.rematch) and now.is_owner and now.laptop_name not in now.rematch
