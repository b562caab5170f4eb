"""From typed words to a move, or to the question that is still open."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from engine import Action, Claim, Draw, IllegalAction, Keep, Station, Tickets, Tunnel, View
from engine.actions import Cards
from engine.board import GREY, WILD, Route
from engine.legal import check_moment
from engine.payments import KINDS, as_cards, cards_text
from engine.phrases import listing, phrase, sentences, series, term
from maps.names import colour_word
from p2p_ttr.client.advice import Track, advice_for
from p2p_ttr.client.describe import route_text
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.search import ranked_cities, ranked_routes
from p2p_ttr.ui.plain.questions import FollowUp, NotUnderstood, Step, choice, folded, number_in

DECK = "deck"
_PAYMENT = phrase("Name cards like this: 2 red 1 wild.")
_WITH = re.compile(r"\b(?:with|pay|using)\b")
_COUNT_LAST = re.compile(r"([^\W\d]+) ?(\d+)[장枚]")  # as Korean and Japanese show cards

Paid = Claim | Station | Tunnel


def card_word(word: str) -> str | None:
    """A kind of card, or DECK. It may be typed in English, or as it is shown."""
    as_shown = {folded(shown(term("colour", kind))): kind for kind in KINDS}
    word = (as_shown | {folded(tr("deck")): DECK}).get(folded(word)) or colour_word(word)
    if word in (DECK, "blind"):
        return DECK
    return next((kind for kind in KINDS if word in (kind, f"{kind}s")), None)


def draw(view: View, text: str) -> Step:
    if folded(text) in ("ticket", "tickets"):
        return Tickets()
    _check_moment(view, Draw)
    if not text:
        return which_card(view, tr("Which one?"))
    card = card_word(text)
    if card is None:
        raise NotUnderstood(
            tr("Type draw deck, draw tickets, or draw and a face-up card's colour.")
        )
    if card == DECK:
        return Draw()
    if card not in view.state.row:
        raise IllegalAction(tr("There is no face-up {colour} card.", colour=term("colour", card)))
    return Draw(view.state.row.index(card))


def which_card(view: View, asking: str) -> FollowUp:
    slots = [action.slot for action in view.legal if isinstance(action, Draw)]
    if not slots:
        raise IllegalAction(tr("There are no cards left to draw."))
    words = dict.fromkeys(DECK if slot is None else view.state.row[slot] or "" for slot in slots)
    advice = tr("Type one of: {words}.", words=series(words))
    return FollowUp([sentences([asking, advice])], partial(draw, view))


def claim(view: View, text: str) -> Step:
    _check_moment(view, Claim)
    names, paying = _split_payment(text)
    if not names:
        raise NotUnderstood(tr("Name two cities, as in: {command}.", command=claim_example(view)))
    tracks = find_tracks(view, names)
    pairs: dict[frozenset[str], list[Route]] = {}
    for route in tracks:
        pairs.setdefault(frozenset((route.a, route.b)), []).append(route)
    if len(pairs) == 1:
        return _claim_one_of(view, tracks, paying)
    return choice(
        tr("Which one?"),
        {ends: pair[0].phrase for ends, pair in pairs.items()},
        lambda ends: _claim_one_of(view, pairs[ends], paying),
        tr("Type a number, or cancel."),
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
        raise NotUnderstood(
            tr(
                "No such track is {colour}. To choose cards, add: with {word}.",
                colour=term("colour", colour),
                word=colour,
            )
        )
    raise NotUnderstood(
        tr(
            "No route matches '{text}'. A route joins two neighbours; "
            "type routes and a city to hear its neighbours, or cities for all names.",
            text=names[:60],
        )
    )


def station(view: View, text: str) -> Step:
    _check_moment(view, Station)
    name, paying = _split_payment(text)
    if not view.board.rules.stations:
        raise IllegalAction(tr("This map has no stations."))
    found = ranked_cities(view.board, name)
    if not name or not found:
        raise NotUnderstood(tr("Type station and a city; cities lists them."))
    if len(found[0]) == 1:
        return _station_in(view, found[0][0].name, paying)
    options = {city.name: term("city", city.name) for city in found[0]}
    build = partial(_station_in, view, paying=paying)
    return choice(
        tr("Which one?"), options, build, tr("Type a number, or cancel."), partial(station, view)
    )


def keep(view: View, text: str) -> Keep:
    _check_moment(view, Keep)
    count = len(view.offer)
    if folded(text) in ("all", "both", "none"):
        return Keep(() if folded(text) == "none" else tuple(range(count)))
    words = [word for word in re.split(r"[\s,、]+", folded(text)) if word not in ("", "and")]
    places = [number_in(word, count) for word in words]
    if not places or None in places:
        raise NotUnderstood(tr("Type the numbers of the tickets to keep, or all."))
    return Keep(tuple(sorted({place for place in places if place is not None})))


def surcharge(view: View, text: str) -> Step:
    _check_moment(view, Tunnel)
    return _surcharges(view).as_typed(text) if text else which_surcharge(view)


def which_surcharge(view: View) -> FollowUp:
    if advice_for(view).surcharges:
        return _surcharges(view).question()
    return FollowUp(
        [tr("You can't pay that. Type decline to take your cards back.")], _only_decline
    )


def _only_decline(_: str) -> Step:
    raise NotUnderstood(tr("Type decline."))


def _check_moment(view: View, kind: type[Action]) -> None:
    assert view.seat is not None
    check_moment(view.state, view.seat, kind)


def _split_payment(text: str) -> tuple[str, str]:
    names, *paying = _WITH.split(folded(text), maxsplit=1)
    return names.strip(), "".join(paying).strip()


def _claim_one_of(view: View, tracks: Sequence[Route], paying: str) -> Step:
    """Chooses among the tracks between two cities, and then among payments."""
    advice = advice_for(view)
    offers = advice.ranked_routes(tracks)
    claims = advice.claims(tracks)
    if not claims:
        free = [offer for offer in offers if offer.track is Track.FREE]
        raise IllegalAction(sentences(dict.fromkeys(o.obstacle for o in free or offers[:1])))

    def paid_with(pay: Cards) -> Claim:
        fitting = (claim for way in claims if _allowed(view, claim := Claim(way.route, pay)))
        return next(fitting, Claim(claims[0].route, pay))

    def label(way: Claim) -> str:
        route = route_text(view.board.routes[way.route])
        return tr("{cards}, for {route}", cards=cards_text(way.pay), route=route)

    return _Payments({way: label(way) for way in claims}, paid_with).choose(paying)


def _allowed(view: View, action: Action) -> bool:
    try:
        view.check(action)
    except IllegalAction:
        return False
    return True


def _station_in(view: View, city: str, paying: str) -> Step:
    offer, place = advice_for(view).station(city), term("city", city)
    if offer.obstacle:
        raise IllegalAction(offer.obstacle)
    ways: dict[Paid, str] = {
        Station(city, pay): tr(
            "{cards}, for a station in {city}", cards=cards_text(pay), city=place
        )
        for pay in offer.payments
    }
    return _Payments(ways, partial(Station, city)).choose(paying)


def _surcharges(view: View) -> "_Payments":
    ways = advice_for(view).surcharges
    return _Payments({Tunnel(pay): cards_text(pay) for pay in ways}, Tunnel, "decline")


@dataclass(frozen=True)
class _Payments:
    ways: Mapping[Paid, str]  # with their labels, the best first
    make: Callable[[Cards], Action]
    way_out: str = "cancel"

    def choose(self, text: str) -> Step:
        """Nothing is chosen for the player, and no wild is spent unasked."""
        if text:
            return self.as_typed(text)
        first, *others = self.ways
        return self.question() if others or len(first.pay) > 1 or WILD in dict(first.pay) else first

    def question(self) -> FollowUp:
        advice = tr("Type a number, the cards, or {word}.", word=self.way_out)
        return choice(
            tr("Pay with which cards?"), self.ways, lambda way: way, advice, self.as_typed
        )

    def as_typed(self, text: str) -> Step:
        """'2 red 1 wild' is exact. 'red' or 'red wild' names the kinds, and spares wilds."""
        counts = _read_cards(text)
        if all(counts.values()):
            return self.make(as_cards(counts))
        fitting = {
            way: label
            for way, label in self.ways.items()
            if all((paid := dict(way.pay).get(k)) and n in (0, paid) for k, n in counts.items())
        }
        if not fitting:
            kinds = listing(term("colour", kind) for kind in counts)
            raise IllegalAction(tr("You can't pay for that with {kinds}.", kinds=kinds))
        exact = (way for way in fitting if len(way.pay) == len(counts))
        return next(exact, None) or replace(self, ways=fitting).question()


def _read_cards(text: str) -> dict[str, int]:
    """Counts by kind; 0 where only the kind was named."""
    counts: dict[str, int] = {}
    count = 0
    for word in re.findall(r"-?\d+|[^\W\d]+", _COUNT_LAST.sub(r" \2 \1 ", folded(text))):
        if word.isdecimal() and int(word) and not count:
            count = int(word)
        elif (kind := card_word(word)) in KINDS:
            counts[kind], count = counts.get(kind, 0) + count, 0
        elif word not in ("and", "with", "card", "cards"):
            raise NotUnderstood(_PAYMENT)
    if count or not counts:
        raise NotUnderstood(_PAYMENT)
    return counts
