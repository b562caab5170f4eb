"""A map's rules in words, made from its data."""

from functools import reduce

from engine.board import WILD, Board, Returns, TieBreak
from engine.payments import cards_text
from engine.phrases import listing, phrase, plural, sentences, series, term

_RETURNED: dict[Returns, str] = {
    "bottom": phrase("The others go under the pile."),
    "box": phrase("The others leave the game."),
}
_TIE_BREAKS: dict[TieBreak, str] = {
    "tickets": phrase("the most completed tickets"),
    "fewest_stations": phrase("the fewest stations built"),
    "longest": phrase("the longest path"),
    "longest_bonus": phrase("the longest path bonus"),
}

# The printed rules of other languages name the cards after the pieces.
_CARDS = {
    "trains": term("cards for trains", "cards"),
    "taxis": term("cards for taxis", "cards"),
    "buses": term("cards for buses", "cards"),
}


def rules_text(board: Board) -> list[tuple[str, str]]:
    """Headings, each with a short paragraph. What this map lacks is left out."""
    sections = [
        (phrase("Aim"), _aim(board)),
        (phrase("The start"), _start(board)),
        (phrase("Your turn"), _turn(board)),
        (phrase("Drawing cards"), _drawing(board)),
        (phrase("Claiming a route"), _claiming(board)),
        (phrase("Double routes"), _doubles(board)),
        (phrase("Ferries"), _ferries(board)),
        (phrase("Tunnels"), _tunnels(board)),
        (term("rule", "Tickets"), _tickets(board)),
        (phrase("Stations"), _stations(board)),
        (phrase("The end"), _end(board)),
        (phrase("Bonuses"), _bonuses(board)),
        (phrase("The Mandala"), _mandala(board)),
        (phrase("Ties"), _ties(board)),
    ]
    return [(heading, sentences(text)) for heading, text in sections if text]


def _aim(board: Board) -> list[str]:
    rules = board.rules
    title, least, most = term("map", board.title), rules.min_players, rules.max_players
    return [
        phrase("{map} is for {least} to {most} players.", map=title, least=least, most=most)
        if least < most
        else phrase("{map} is for {most} players.", map=title, most=most),
        phrase(
            "Collect {cards}, spend them on routes, and join the places on your secret tickets.",
            cards=_cards(board),
        ),
        phrase("The most points win."),
    ]


def _cards(board: Board) -> str:
    return _CARDS.get(board.rules.piece_name, term("cards for any pieces", "cards"))


def _start(board: Board) -> list[str]:
    rules = board.rules
    offer = plural("{count} ticket", "{count} tickets", rules.first_offer)
    long = plural("{count} long ticket", "{count} long tickets", rules.first_long)
    offered = listing([offer, long]) if rules.first_long else offer
    text: list[str] = [
        plural(
            "You have {supply} {pieces} and {count} card.",
            "You have {supply} {pieces} and {count} cards.",
            rules.hand,
            supply=rules.pieces,
            pieces=term("piece", rules.piece_name),
        ),
        phrase(
            "You are offered {offered}; keep at least {least}.",
            offered=offered,
            least=rules.first_keep,
        ),
    ]
    if 0 < rules.long_keep_limit < rules.first_long:
        text.append(phrase("Keep at most {most} of the long tickets.", most=rules.long_keep_limit))
    text.append(_RETURNED[rules.first_returns])
    if rules.first_long and rules.first_returns == "bottom":
        text.append(phrase("A long ticket that you don't keep leaves the game."))
    return text


def _turn(board: Board) -> list[str]:
    return [
        phrase("Do one thing: draw cards, claim a route, draw tickets or build a station.")
        if board.rules.stations
        else phrase("Do one thing: draw cards, claim a route or draw tickets."),
        phrase("You may pass only if you can do none of them."),
    ]


def _drawing(board: Board) -> list[str]:
    rules = board.rules
    wilds = rules.cards.get(WILD, 0)
    counts = {rules.cards[colour] for colour in board.colours}
    if len(counts) == 1:
        colours = listing(term("colour", colour) for colour in board.colours)
        kinds: str = phrase("{count} each of {colours}", count=counts.pop(), colours=colours)
    else:
        kinds = series(cards_text(((colour, rules.cards[colour]),)) for colour in board.colours)
    text: list[str] = [
        phrase(
            "Take two {cards}, one at a time, from the deck or the row of {count} face-up cards.",
            cards=_cards(board),
            count=rules.row,
        )
    ]
    if wilds and rules.face_up_wild_is_turn:
        text.append(phrase("A face-up wild is your whole turn, so it can't be your second card."))
    elif wilds:
        text.append(phrase("A face-up wild counts as one card, like any other."))
    if wilds and rules.row_wild_limit:
        text.append(
            plural(
                "A row with {count} wild is dealt again.",
                "A row with {count} wilds is dealt again.",
                rules.row_wild_limit,
            )
        )
    return [
        *text,
        phrase("When the deck runs out, the discards are shuffled into a new one."),
        plural(
            "The deck has {cards}, and {count} wild.",
            "The deck has {cards}, and {count} wilds.",
            wilds,
            cards=kinds,
        ),
    ]


def _claiming(board: Board) -> list[str]:
    rules = board.rules
    lengths = sorted({route.length for route in board.routes})
    scores = series(
        phrase("{length} scores {points}", length=length, points=rules.route_points[length])
        for length in lengths
    )
    text: list[str] = [
        phrase(
            "Pay a route's length in cards of its colour, and place that many {pieces}.",
            pieces=term("piece", rules.piece_name),
        ),
        phrase("A grey route takes any one colour."),
        phrase("Wilds stand in for any card.")
        if rules.wilds_pay_plain_routes
        else phrase("Wilds pay only for tunnels and ferries, never for an ordinary route."),
        phrase("Length {scores}.", scores=scores),
    ]
    special = (route for route in board.routes if route.any_cards > 1)
    return text + list(
        dict.fromkeys(
            phrase(
                "On {route}, any {count} cards count as one.", route=route, count=route.any_cards
            )
            for route in special
        )
    )


def _doubles(board: Board) -> list[str]:
    if not any(board.twins):
        return []
    rules = board.rules
    text: list[str] = [phrase("Nobody may own both tracks between two cities.")]
    if rules.doubles_from > rules.max_players:
        text.append(phrase("Claiming one closes the other."))
    elif rules.doubles_from > rules.min_players:
        text.append(
            phrase(
                "With fewer than {players} players, claiming one closes the other.",
                players=rules.doubles_from,
            )
        )
    return text


def _ferries(board: Board) -> list[str]:
    if not any(route.wilds for route in board.routes):
        return []
    text: list[str] = [
        phrase("A ferry shows how many of its cards must be wilds. Pay the rest as usual.")
    ]
    if board.rules.cards_for_ferry_wild > 1:
        text.append(
            phrase(
                "Any {count} cards may replace one of those wilds.",
                count=board.rules.cards_for_ferry_wild,
            )
        )
    return text


def _tunnels(board: Board) -> list[str]:
    if not any(route.tunnel for route in board.routes):
        return []
    return [
        phrase("Lay down the price of a tunnel."),
        plural(
            "The deck then turns up {count} card.",
            "The deck then turns up {count} cards.",
            board.rules.tunnel_cards,
        ),
        phrase(
            "Each that is wild, or of the colour you laid, costs one more of that colour or a wild."
        ),
        phrase("If you laid only wilds, only wilds count and only wilds pay."),
        phrase("If you can't or won't pay, you take your cards back and your turn ends."),
    ]


def _tickets(board: Board) -> list[str]:
    rules = board.rules
    text: list[str] = [
        phrase(
            "At the end a ticket scores its points if your routes join its places by any "
            "way, and loses them if not."
        ),
        phrase(
            "When you draw tickets you see {offer} and keep at least {least}.",
            offer=rules.offer,
            least=rules.keep,
        ),
        _RETURNED[rules.returns],
    ]
    if any(len(ticket.goals) > 1 for ticket in board.tickets):
        text.append(
            phrase("A ticket with several goals scores the best one met, or loses the cheapest.")
        )
    if any(city.country for city in board.cities):
        text.append(
            phrase("Any of a country's border ends counts for it, but no way leads through it.")
        )
    return text


def _stations(board: Board) -> list[str]:
    rules = board.rules
    if not rules.stations:
        return []
    return [
        plural(
            "You have {count} station, to build in cities that have none.",
            "You have {count} stations, to build in cities that have none.",
            rules.stations,
        ),
        phrase(
            "The first costs 1 card, and each later one a card more, all of one colour or wild."
        ),
        phrase("At the end each lends you one rival's route at its city, for your tickets only."),
        phrase("Each that you don't build scores {points}.", points=rules.station_points),
    ]


def _end(board: Board) -> list[str]:
    rules = board.rules
    return [
        phrase(
            "When a player ends a turn with {count} or fewer {pieces}, everyone takes one "
            "more turn, that player too.",
            count=rules.last_round_at,
            pieces=term("piece", rules.piece_name),
        ),
        phrase("The game also ends if all pass in a row."),
    ]


def _bonuses(board: Board) -> list[str]:
    rules = board.rules
    text: list[str] = []
    if rules.longest_bonus:
        text += [
            phrase("The longest path scores {points}.", points=rules.longest_bonus),
            phrase(
                "It is counted in {pieces}, and may pass a city twice but never a route.",
                pieces=term("piece", rules.piece_name),
            ),
        ]
    if rules.most_tickets_bonus:
        text.append(
            phrase("The most completed tickets score {points}.", points=rules.most_tickets_bonus)
        )
    if text:
        text.append(phrase("All who tie get the whole bonus."))
    sights = [city for city in board.cities if city.attraction]
    for points in sorted({city.attraction for city in sights}):
        names = listing([term("city", city.name) for city in sights if city.attraction == points])
        text.append(
            phrase(
                "Each of these attractions scores {points} if a route of yours touches it: "
                "{names}.",
                points=points,
                names=names,
            )
        )
    if board.districts:
        text.append(phrase("A district scores if your routes join all of its places."))
    for district, points in board.districts.items():
        names = listing(
            [term("city", city.name) for city in board.cities if city.district == district]
        )
        text.append(
            plural(
                "District {district} ({count} point): {names}.",
                "District {district} ({count} points): {names}.",
                points,
                district=district,
                names=names,
            )
        )
    return text


def _mandala(board: Board) -> list[str]:
    if not board.rules.mandala_points:
        return []
    *fewer, most = board.rules.mandala_points
    scores = [
        plural("{points} for {count} ticket", "{points} for {count} tickets", count, points=points)
        for count, points in enumerate(fewer, 1)
    ]
    scores.append(phrase("{points} for {count} or more", points=most, count=len(fewer) + 1))
    text: list[str] = [
        phrase(
            "A ticket counts for the Mandala if your routes join its places by two ways that "
            "share no route, as a loop does."
        ),
        phrase("The two ways may meet in a city, and one loop may serve several tickets."),
        phrase("Every player can score this bonus: {scores}.", scores=series(scores)),
    ]
    if board.rules.stations:
        text.append(phrase("What a station borrows is of no use for it."))
    return text


def _ties(board: Board) -> list[str]:
    steps = [_TIE_BREAKS[step] for step in board.rules.tie_breaks]
    if not steps:
        return [phrase("Players with equal points share the win.")]
    order = reduce(lambda a, b: phrase("{first}, then {second}", first=a, second=b), steps)
    return [
        phrase("A tie goes to the player with {order}.", order=order),
        phrase("If that is equal too, the win is shared."),
    ]
