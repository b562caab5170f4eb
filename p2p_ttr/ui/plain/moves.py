"""From typed words to a move, or to the question that is still open."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from engine import Action, Claim, Draw, IllegalAction, Keep, Station, Tickets, Tunnel, View
from engine.actions import Cards
from engine.board import GREY, WILD, Route
from engine.legal import check_moment, check_route, check_site
from engine.payments import KINDS, as_cards, cards_text
from maps.names import colour_word
from p2p_ttr.client.describe import route_text
from p2p_ttr.client.search import ranked_cities, ranked_routes
from p2p_ttr.ui.plain.questions import NotUnderstood, Question, Step, choice, folded, number_in

DECK = "deck"
_PAYMENT = "Name cards like this: 2 red 1 wild."
_WITH = re.compile(r"\b(?:with|pay|using)\b")

Paid = Claim | Station | Tunnel


def card_word(word: str) -> str | None:
    """A kind of card, or DECK."""
    word = colour_word(word)
    if word in (DECK, "blind"):
        return DECK
    return next((kind for kind in KINDS if word in (kind, f"{kind}s")), None)


def draw(view: View, text: str) -> Step:
    if folded(text) in ("ticket", "tickets"):
        return Tickets()
    check_moment(view.state, _seat(view), Draw)
    if not text:
        return which_card(view, "Which one?")
    card = card_word(text)
    if card is None:
        raise NotUnderstood("Type draw deck, draw tickets, or draw and a face-up card's colour.")
    if card == DECK:
        return Draw()
    if card not in view.state.row:
        raise IllegalAction(f"There is no face-up {card} card.")
    return Draw(view.state.row.index(card))


def which_card(view: View, asking: str) -> Question:
    slots = [action.slot for action in view.legal if isinstance(action, Draw)]
    if not slots:
        raise IllegalAction("There are no cards left to draw.")
    words = dict.fromkeys(DECK if slot is None else view.state.row[slot] or "" for slot in slots)
    return Question([f"{asking} Type one of: {', '.join(words)}."], partial(draw, view))


def claim(view: View, text: str) -> Step:
    check_moment(view.state, _seat(view), Claim)
    names, paying = _split_payment(text)
    if not names:
        raise NotUnderstood(f"Name two cities, as in: {claim_example(view)}.")
    tracks = find_tracks(view, names)
    pairs: dict[frozenset[str], list[Route]] = {}
    for route in tracks:
        pairs.setdefault(frozenset((route.a, route.b)), []).append(route)
    if len(pairs) == 1:
        return _claim_one_of(view, tracks, paying)
    return choice(
        "Which one?",
        [(str(pair[0]), partial(_claim_one_of, view, pair, paying)) for pair in pairs.values()],
        "Type a number, or cancel.",
        lambda more: claim(view, f"{names} {more}" + (f" with {paying}" if paying else "")),
    )


def claim_example(view: View) -> str:
    claims = (action.route for action in view.legal if isinstance(action, Claim))
    route = view.board.routes[next(claims, 0)]
    return f"claim {route.a} {route.b}".lower()


def find_tracks(view: View, names: str) -> list[Route]:
    """The best matches. A colour at the end picks a track."""
    if found := ranked_routes(view.board, names):
        return found[0]
    cities, _, last = names.rpartition(" ")
    colour = colour_word(last)
    if cities and colour in (*KINDS, GREY) and (found := ranked_routes(view.board, cities)):
        if tracks := [route for route in found[0] if route.colour == colour]:
            return tracks
        raise NotUnderstood(f"No such track is {colour}. To choose cards, add: with {colour}.")
    raise NotUnderstood(
        f"No route matches '{names[:60]}'. A route joins two neighbours; "
        "type routes and a city to hear its neighbours, or cities for all names."
    )


def station(view: View, text: str) -> Step:
    check_moment(view.state, _seat(view), Station)
    name, paying = _split_payment(text)
    if not view.board.rules.stations:
        raise IllegalAction("This map has no stations.")
    found = ranked_cities(view.board, name)
    if not name or not found:
        raise NotUnderstood("Type station and a city; cities lists them.")
    if len(found[0]) == 1:
        return _station_in(view, found[0][0].name, paying)
    options = [(city.name, partial(_station_in, view, city.name, paying)) for city in found[0]]
    return choice("Which one?", options, "Type a number, or cancel.", partial(station, view))


def keep(view: View, text: str) -> Keep:
    check_moment(view.state, _seat(view), Keep)
    count = len(view.offer)
    if folded(text) in ("all", "both", "none"):
        return Keep(() if folded(text) == "none" else tuple(range(count)))
    words = [word for word in re.split(r"[\s,、]+", folded(text)) if word not in ("", "and")]
    places = [number_in(word, count) for word in words]
    if not places or None in places:
        raise NotUnderstood("Type the numbers of the tickets to keep, or all.")
    return Keep(tuple(sorted({place for place in places if place is not None})))


def surcharge(view: View, text: str = "") -> Step:
    """With no words, the question."""
    check_moment(view.state, _seat(view), Tunnel)
    ways = [action for action in view.legal if isinstance(action, Tunnel) and action.pay]
    if text:
        return _paid_as_typed(ways, text, Tunnel, _label_payment, "decline")
    if ways:
        return _which_payment(ways, Tunnel, _label_payment, "decline")
    return Question(["You can't pay that. Type decline to take your cards back."], _only_decline)


def _only_decline(_: str) -> Step:
    raise NotUnderstood("Type decline.")


def _seat(view: View) -> int:
    assert view.seat is not None
    return view.seat


def _split_payment(text: str) -> tuple[str, str]:
    names, *paying = _WITH.split(folded(text), maxsplit=1)
    return names.strip(), "".join(paying).strip()


def _claim_one_of(view: View, tracks: Sequence[Route], paying: str) -> Step:
    """Chooses among the tracks between two cities, and then among payments."""
    state, seat = view.state, _seat(view)
    free = [route for route in tracks if state.is_open(route.id, seat)]
    alike: dict[str, int] = {}
    for route in free:
        alike.setdefault(route_text(route), route.id)
    ways = [way for way in view.legal if isinstance(way, Claim) and way.route in alike.values()]
    if not ways:
        refusals = [_refusal(view, route) for route in free or tracks[:1]]
        raise IllegalAction(" ".join(dict.fromkeys(refusals)))
    ways.sort(key=lambda way: dict(way.pay).get(WILD, 0))

    def paid_with(pay: Cards) -> Action:
        claims = [Claim(way.route, pay) for way in ways]
        return next((claim for claim in claims if _allowed(view, claim)), claims[0])

    def label(way: Paid) -> str:
        assert isinstance(way, Claim)
        return f"{cards_text(way.pay)}, for {route_text(view.board.routes[way.route])}"

    return _pay(ways, paying, paid_with, label)


def _refusal(view: View, route: Route) -> str:
    try:
        check_route(view.state, _seat(view), route.id, view.hand)
    except IllegalAction as error:
        return str(error)
    return "Cards are still being dealt."


def _allowed(view: View, action: Action) -> bool:
    try:
        view.check(action)
    except IllegalAction:
        return False
    return True


def _station_in(view: View, city: str, paying: str) -> Step:
    check_site(view.state, _seat(view), city, view.hand)
    ways = [way for way in view.legal if isinstance(way, Station) and way.city == city]
    return _pay(
        ways,
        paying,
        partial(Station, city),
        lambda way: f"{cards_text(way.pay)}, for a station in {city}",
    )


def _label_payment(way: Paid) -> str:
    return cards_text(way.pay)


def _pay(
    ways: Sequence[Paid], text: str, make: Callable[[Cards], Action], label: Callable[[Paid], str]
) -> Step:
    """Nothing is chosen for the player, and no wild is spent unasked."""
    if text:
        return _paid_as_typed(ways, text, make, label, "cancel")
    if len(ways) == 1 and [kind != WILD for kind, _ in ways[0].pay] == [True]:
        return ways[0]
    return _which_payment(ways, make, label, "cancel")


def _which_payment(
    ways: Sequence[Paid],
    make: Callable[[Cards], Action],
    label: Callable[[Paid], str],
    way_out: str,
) -> Question:
    return choice(
        "Pay with which cards?",
        [(label(way), partial(_itself, way)) for way in ways],
        f"Type a number, the cards, or {way_out}.",
        lambda text: _paid_as_typed(ways, text, make, label, way_out),
    )


def _itself(action: Action) -> Action:
    return action


def _paid_as_typed(
    ways: Sequence[Paid],
    text: str,
    make: Callable[[Cards], Action],
    label: Callable[[Paid], str],
    way_out: str,
) -> Step:
    """'2 red 1 wild' is exact. 'red' or 'red wild' names the kinds, and spares wilds."""
    counts = _read_cards(text)
    if all(counts.values()):
        return make(as_cards(counts))
    fitting = [
        way
        for way in ways
        if all(
            kind in dict(way.pay) and n in (0, dict(way.pay)[kind]) for kind, n in counts.items()
        )
    ]
    if not fitting:
        raise IllegalAction(f"You can't pay for that with {' and '.join(counts)}.")
    exact = (way for way in fitting if len(way.pay) == len(counts))
    return next(exact, None) or _which_payment(fitting, make, label, way_out)


def _read_cards(text: str) -> dict[str, int]:
    """Counts by kind; 0 where only the kind was named."""
    counts: dict[str, int] = {}
    count = 0
    for word in re.findall(r"-?\d+|[^\W\d]+", folded(text)):
        if word.isdecimal() and int(word) and not count:
            count = int(word)
        elif (kind := card_word(word)) in KINDS:
            counts[kind], count = counts.get(kind, 0) + count, 0
        elif word not in ("and", "with", "card", "cards"):
            raise NotUnderstood(_PAYMENT)
    if count or not counts:
        raise NotUnderstood(_PAYMENT)
    return counts
