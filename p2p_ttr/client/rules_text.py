"""A map's rules in words, made from its data."""

from engine.board import WILD, Board, Returns, TieBreak
from engine.phrases import listing
from p2p_ttr.client.describe import counted

_RETURNED: dict[Returns, str] = {
    "bottom": "The others go under the pile.",
    "box": "The others leave the game.",
}
_TIE_BREAKS: dict[TieBreak, str] = {
    "tickets": "the most completed tickets",
    "fewest_stations": "the fewest stations built",
    "longest": "the longest path",
    "longest_bonus": "the longest path bonus",
}


def rules_text(board: Board) -> list[tuple[str, str]]:
    """Headings, each with a short paragraph. What this map lacks is left out."""
    sections = [
        ("Aim", _aim(board)),
        ("The start", _start(board)),
        ("Your turn", _turn(board)),
        ("Drawing cards", _drawing(board)),
        ("Claiming a route", _claiming(board)),
        ("Double routes", _doubles(board)),
        ("Ferries", _ferries(board)),
        ("Tunnels", _tunnels(board)),
        ("Tickets", _tickets(board)),
        ("Stations", _stations(board)),
        ("The end", _end(board)),
        ("Bonuses", _bonuses(board)),
        ("Ties", _ties(board)),
    ]
    return [(heading, " ".join(sentences)) for heading, sentences in sections if sentences]


def _aim(board: Board) -> list[str]:
    rules = board.rules
    players = f"{rules.min_players} to " if rules.min_players < rules.max_players else ""
    return [
        f"{board.title} is for {players}{rules.max_players} players.",
        "Collect cards, spend them on routes, and join the places on your secret tickets.",
        "The most points win.",
    ]


def _start(board: Board) -> list[str]:
    rules = board.rules
    offer = counted(rules.first_offer, "ticket")
    if rules.first_long:
        offer += f" and {counted(rules.first_long, 'long ticket')}"
    text = [
        f"You have {rules.pieces} {rules.piece_name} and {counted(rules.hand, 'card')}.",
        f"You are offered {offer}; keep at least {rules.first_keep}.",
        _RETURNED[rules.first_returns],
    ]
    if rules.first_long and rules.first_returns == "bottom":
        text.append("A long ticket that you don't keep leaves the game.")
    return text


def _turn(board: Board) -> list[str]:
    choices = "draw cards, claim a route or draw tickets"
    if board.rules.stations:
        choices = "draw cards, claim a route, draw tickets or build a station"
    return [f"Do one thing: {choices}.", "You may pass only if you can do none of them."]


def _drawing(board: Board) -> list[str]:
    rules = board.rules
    wilds = rules.cards.get(WILD, 0)
    counts = {rules.cards[colour] for colour in board.colours}
    if len(counts) == 1:
        kinds = [f"{counts.pop()} each of {listing(board.colours)}"]
    else:
        kinds = [f"{rules.cards[colour]} {colour}" for colour in board.colours]
    text = [
        f"Take two cards, one at a time, from the deck or the row of {rules.row} face-up cards."
    ]
    if wilds and rules.face_up_wild_is_turn:
        text.append("A face-up wild is your whole turn, so it can't be your second card.")
    elif wilds:
        text.append("A face-up wild counts as one card, like any other.")
    if wilds and rules.row_wild_limit:
        text.append(f"A row with {counted(rules.row_wild_limit, 'wild')} is dealt again.")
    return [
        *text,
        "When the deck runs out, the discards are shuffled into a new one.",
        f"The deck has {', '.join(kinds)}, and {counted(wilds, 'wild')}.",
    ]


def _claiming(board: Board) -> list[str]:
    rules = board.rules
    lengths = sorted({route.length for route in board.routes})
    points = ", ".join(f"{length} scores {rules.route_points[length]}" for length in lengths)
    text = [
        f"Pay a route's length in cards of its colour, and place that many {rules.piece_name}.",
        "A grey route takes any one colour.",
        "Wilds stand in for any card."
        if rules.wilds_pay_plain_routes
        else "Wilds pay only for tunnels and ferries, never for an ordinary route.",
        f"Length {points}.",
    ]
    special = (route for route in board.routes if route.any_cards > 1)
    return text + list(
        dict.fromkeys(f"On {route}, any {route.any_cards} cards count as one." for route in special)
    )


def _doubles(board: Board) -> list[str]:
    if not any(board.twins):
        return []
    rules = board.rules
    text = ["Nobody may own both tracks between two cities."]
    if rules.doubles_from > rules.max_players:
        text.append("Claiming one closes the other.")
    elif rules.doubles_from > rules.min_players:
        text.append(f"With fewer than {rules.doubles_from} players, claiming one closes the other.")
    return text


def _ferries(board: Board) -> list[str]:
    if not any(route.wilds for route in board.routes):
        return []
    text = ["A ferry shows how many of its cards must be wilds. Pay the rest as usual."]
    if board.rules.cards_for_ferry_wild > 1:
        text.append(f"Any {board.rules.cards_for_ferry_wild} cards may replace one of those wilds.")
    return text


def _tunnels(board: Board) -> list[str]:
    if not any(route.tunnel for route in board.routes):
        return []
    return [
        "Lay down the price of a tunnel.",
        f"The deck then turns up {counted(board.rules.tunnel_cards, 'card')}.",
        "Each that is wild, or of the colour you laid, costs one more of that colour or a wild.",
        "If you laid only wilds, only wilds count and only wilds pay.",
        "If you can't or won't pay, you take your cards back and your turn ends.",
    ]


def _tickets(board: Board) -> list[str]:
    rules = board.rules
    text = [
        "At the end a ticket scores its points if your routes join its places by any way,",
        "and loses them if not.",
        f"When you draw tickets you see {rules.offer} and keep at least {rules.keep}.",
        _RETURNED[rules.returns],
    ]
    if any(len(ticket.goals) > 1 for ticket in board.tickets):
        text.append("A ticket with several goals scores the best one met, or loses the cheapest.")
    if any(city.country for city in board.cities):
        text.append("Any of a country's border ends counts for it, but no way leads through it.")
    return text


def _stations(board: Board) -> list[str]:
    rules = board.rules
    if not rules.stations:
        return []
    return [
        f"You have {counted(rules.stations, 'station')}, to build in cities that have none.",
        "The first costs 1 card, and each later one a card more, all of one colour or wild.",
        "At the end each lends you one rival's route at its city, for your tickets only.",
        f"Each that you don't build scores {rules.station_points}.",
    ]


def _end(board: Board) -> list[str]:
    rules = board.rules
    return [
        f"When a player ends a turn with {rules.last_round_at} or fewer {rules.piece_name},",
        "everyone takes one more turn, that player too.",
        "The game also ends if all pass in a row.",
    ]


def _bonuses(board: Board) -> list[str]:
    rules = board.rules
    text = []
    if rules.longest_bonus:
        text += [
            f"The longest path scores {rules.longest_bonus}.",
            f"It is counted in {rules.piece_name}, and may pass a city twice but never a route.",
        ]
    if rules.most_tickets_bonus:
        text.append(f"The most completed tickets score {rules.most_tickets_bonus}.")
    if text:
        text.append("All who tie get the whole bonus.")
    sights = [city for city in board.cities if city.attraction]
    for points in sorted({city.attraction for city in sights}):
        names = listing([city.name for city in sights if city.attraction == points])
        text.append(f"Each of these attractions scores {points} if a route of yours touches it:")
        text.append(f"{names}.")
    if board.districts:
        text.append("A district scores if your routes join all of its places.")
    for district, points in board.districts.items():
        names = listing([city.name for city in board.cities if city.district == district])
        text.append(f"District {district} ({counted(points, 'point')}): {names}.")
    return text


def _ties(board: Board) -> list[str]:
    steps = ", then ".join(_TIE_BREAKS[step] for step in board.rules.tie_breaks)
    if not steps:
        return ["Players with equal points share the win."]
    return [f"A tie goes to the player with {steps}.", "If that is equal too, the win is shared."]
