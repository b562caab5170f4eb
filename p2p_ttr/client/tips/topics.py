"""What there is to explain, and the words for it. Each text fits two lines of a small terminal."""

from enum import StrEnum

from engine import Board
from engine.phrases import phrase, plural, sentences, term


class Topic(StrEnum):
    """The values are stored in the settings. Of those that are due, the earliest here is shown."""

    GOAL = "goal"
    TICKETS = "tickets"
    LAST_ROUND = "last-round"
    TURN = "turn"
    CARDS = "cards"
    CLAIMING = "claiming"
    BLOCKED = "blocked"
    COUNTRIES = "countries"
    TUNNELS = "tunnels"
    FERRIES = "ferries"
    LIMITED_WILDS = "limited-wilds"
    MORE_TICKETS = "more-tickets"
    GREY = "grey"
    DOUBLES = "doubles"
    WILDS = "wilds"
    STATIONS = "stations"
    ATTRACTIONS = "attractions"
    DISTRICTS = "districts"
    MANDALA = "mandala"
    LONGEST = "longest"
    MOST_TICKETS = "most-tickets"
    ENDING = "ending"
    SCORE = "score"
    FRIENDS = "friends"


# What the first game always explains, whatever is played in it.
BASICS = (
    Topic.GOAL,
    Topic.TICKETS,
    Topic.TURN,
    Topic.CARDS,
    Topic.WILDS,
    Topic.CLAIMING,
    Topic.GREY,
    Topic.DOUBLES,
    Topic.BLOCKED,
    Topic.MORE_TICKETS,
    Topic.ENDING,
    Topic.SCORE,
)
TITLES = {
    Topic.GOAL: phrase("The goal"),
    Topic.TICKETS: term("rule", "Tickets"),
    Topic.LAST_ROUND: phrase("The last round"),
    Topic.TURN: phrase("Your turn"),
    Topic.CARDS: phrase("Taking cards"),
    Topic.CLAIMING: phrase("Claiming a route"),
    Topic.BLOCKED: phrase("Blocked"),
    Topic.COUNTRIES: phrase("Country tickets"),
    Topic.TUNNELS: phrase("Tunnels"),
    Topic.FERRIES: phrase("Ferries"),
    Topic.LIMITED_WILDS: phrase("Wilds here"),
    Topic.MORE_TICKETS: phrase("More tickets"),
    Topic.GREY: phrase("Grey routes"),
    Topic.DOUBLES: phrase("Double routes"),
    Topic.WILDS: phrase("Wilds"),
    Topic.STATIONS: phrase("Stations"),
    Topic.ATTRACTIONS: phrase("Attractions"),
    Topic.DISTRICTS: phrase("Districts"),
    Topic.MANDALA: phrase("The Mandala"),
    Topic.LONGEST: phrase("The longest path"),
    Topic.MOST_TICKETS: phrase("The most tickets"),
    Topic.ENDING: phrase("The end"),
    Topic.SCORE: phrase("The score"),
    Topic.FRIENDS: phrase("Play with friends"),
}
_TEXTS = {
    Topic.GOAL: phrase(
        "Collect coloured cards, and spend them on routes between cities. "
        "Routes and tickets score points, and the most points win."
    ),
    Topic.TICKETS: phrase(
        "Join a ticket's two cities with your own routes, by any way, and you win its points. "
        "Fail, and you lose them."
    ),
    Topic.LAST_ROUND: phrase(
        "This is your last turn. Cards in hand score nothing, so claim a route if you can."
    ),
    Topic.TURN: phrase(
        "Take cards, claim a route or draw tickets: one of these each turn. "
        "A route costs cards of its colour."
    ),
    Topic.CARDS: phrase(
        "You take two cards in a turn, each either face up or unseen from the deck. "
        "Your hand has no limit."
    ),
    Topic.CLAIMING: phrase(
        "Pay as many cards of its colour as the route is long. "
        "It is then yours alone, and scores at once."
    ),
    Topic.BLOCKED: phrase(
        "A rival's route is of no use to you. If one is in your way, go round it: "
        "any chain of your own routes will do."
    ),
    Topic.COUNTRIES: phrase(
        "Any border end of a country counts. A ticket with several goals scores the best one met, "
        "or loses the cheapest."
    ),
    Topic.FERRIES: phrase(
        "A ferry shows how many of its cards must be wilds. Pay the rest as usual."
    ),
    Topic.GREY: phrase("A grey route takes any colour you like, but all its cards must match."),
    Topic.ATTRACTIONS: phrase(
        "An attraction adds its points at the end if any route of yours touches it."
    ),
    Topic.DISTRICTS: phrase(
        "Places with the same sign make a district, which scores if you join them all."
    ),
    Topic.MANDALA: phrase(
        "Join a ticket's cities by two ways that share no route, and it earns a bonus. "
        "More such tickets earn more."
    ),
    Topic.SCORE: phrase(
        "Routes score by length. Then each ticket is added if it is done, and taken off if not."
    ),
    Topic.FRIENDS: phrase(
        "You are ready! On the same Wi-Fi, one of you hosts a table and reads out its code. "
        "The others join it, and type that code."
    ),
}


def explanation(topic: Topic, board: Board) -> str:
    rules, pieces = board.rules, term("piece", board.rules.piece_name)
    match topic:
        case Topic.WILDS | Topic.LIMITED_WILDS:
            return _wilds(board)
        case Topic.DOUBLES:
            return _doubles(board)
        case Topic.TUNNELS:
            return plural(
                "When you claim a tunnel, {count} card is turned up. If it is wild or of your "
                "colour, pay one more, or lose the turn.",
                "When you claim a tunnel, {count} cards are turned up. For each wild or card of "
                "your colour, pay one more, or lose the turn.",
                rules.tunnel_cards,
            )
        case Topic.MORE_TICKETS:
            return phrase(
                "You may spend a turn on drawing new tickets, and must keep at least {count}. "
                "That is wise once yours are done.",
                count=rules.keep,
            )
        case Topic.STATIONS:
            return phrase(
                "A station lends you one rival's route at its city, for tickets. "
                "It costs a turn, cards and {points} points.",
                points=rules.station_points,
            )
        case Topic.LONGEST:
            return phrase(
                "At the end, the longest unbroken line of routes scores {points}. "
                "So build on from your own.",
                points=rules.longest_bonus,
            )
        case Topic.MOST_TICKETS:
            return phrase(
                "At the end, whoever has done the most tickets scores {points} more.",
                points=rules.most_tickets_bonus,
            )
        case Topic.ENDING:
            return phrase(
                "Routes use up your {pieces}. Once anyone has {count} or fewer left, "
                "everyone gets one last turn.",
                pieces=pieces,
                count=rules.last_round_at,
            )
    return _TEXTS[topic]


def _wilds(board: Board) -> str:
    rules = board.rules
    use = phrase("A wild pays as any colour.")
    if not rules.wilds_pay_plain_routes:
        use = phrase("Wilds pay only for tunnels and ferries, never for an ordinary route.")
    if rules.face_up_wild_is_turn:
        return sentences([use, phrase("Taking a face-up wild is your whole turn.")])
    return sentences([use, phrase("A face-up wild counts as one card, like any other.")])


def _doubles(board: Board) -> str:
    rules = board.rules
    text = phrase("Of two tracks side by side, you need only one, and can't have both.")
    if rules.doubles_from <= rules.min_players:
        return text
    closing = phrase(
        "With fewer than {players} players, claiming one closes the other.",
        players=rules.doubles_from,
    )
    return sentences([text, closing])
