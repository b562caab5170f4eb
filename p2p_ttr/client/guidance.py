"""What a player can do now, and what keeps them from a route, each in a sentence."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from engine import Board, Claim, Draw, Station, Tickets, View
from engine.actions import Cards
from engine.board import Route
from engine.legal import long_limit_text, route_prices
from engine.payments import Price, cards_text, price_text, useful_cards
from engine.phrases import alternatives, listing, phrase, plural, sentences, series, term
from engine.state import Phase
from p2p_ttr.client.advice import Advice, StationOffer, Track
from p2p_ttr.client.describe import pieces_text, points_text
from p2p_ttr.client.prompt import Prompt, Task
from p2p_ttr.client.seats import awaited_text
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.client.standings import winners_brief

_MOVES = {
    Draw: phrase("take cards"),
    Claim: phrase("claim a route"),
    Tickets: phrase("draw tickets"),
    Station: phrase("build a station"),
}
_TASKS = {
    Task.SECOND_CARD: phrase("Take one more card."),
    Task.PAY_TUNNEL: phrase("Pay the extra cards, or take yours back."),
    Task.PASS: phrase("There is nothing that you can do, so you must pass."),
}
_OTHERS_TASKS = {
    Phase.FIRST_TICKETS: phrase("Tickets are being chosen."),
    Phase.KEEP_TICKETS: phrase("Tickets are being chosen."),
    Phase.SECOND_CARD: phrase("A second card is being chosen."),
    Phase.TUNNEL: phrase("A tunnel costs extra."),
}


def instruction(now: Snapshot, prompt: Prompt) -> str:
    """What goes with the `headline`."""
    if now.result:
        return winners_brief(now.result, now.names)
    if now.progress or now.waiting_for:
        return awaited_text(now)
    if prompt.task is Task.KEEP_TICKETS:
        least = prompt.least_kept
        keep = plural("Keep at least {count} ticket.", "Keep at least {count} tickets.", least)
        return sentences([keep, long_limit_text(now.view.state) if now.view else ""])
    if prompt.task is Task.TAKE_TURN:
        *others, last = (text for kind, text in _MOVES.items() if kind in prompt.moves)
        if not others:
            return phrase("You can only {move}.", move=last)
        return phrase("You can {moves} or {last}.", moves=series(others), last=last)
    if prompt.task is Task.WAIT_FOR_OTHERS and now.view:
        watching = phrase("You are watching.") if not now.takes_part else ""
        return sentences([watching, _OTHERS_TASKS.get(now.view.state.phase, "")])
    return _TASKS.get(prompt.task, "")


def last_round_text(prompt: Prompt) -> str:
    names = listing(prompt.still_to_play)
    return names and phrase("Last round! Still to play: {names}", names=names)


def route_note(advice: Advice, route: Route, names: Sequence[str]) -> str:
    """Whose it is, or what it lacks. It is the same for all free routes of one price."""
    view, track = advice.view, advice.track(route.id)
    if (owner := view.state.owners[route.id]) is not None:
        return phrase("Claimed by {name}.", name=names[owner])
    if track is Track.CLOSED_TO_ME:
        return phrase("Closed to you, since you have the other track. Others may claim it.")
    if track is Track.CLOSED:
        return phrase("Closed, since the other track is claimed.")
    if view.seat is None or view.state.phase is Phase.OVER:
        return ""
    if (pieces := view.state.players[view.seat].pieces) < route.length:
        return phrase("You have only {pieces} left.", pieces=pieces_text(view.board, pieces))
    if route.id in advice.payable:
        return phrase("You can pay for this.")
    price = route_prices(view.board)[route.id]
    return _lack_text(price, useful_cards(price, view.hand))


@lru_cache(maxsize=512)
def _lack_text(price: Price, held: Cards) -> str:
    return phrase(
        "It needs {price}; you have {held}.", price=price_text(price), held=cards_text(held)
    )


def all_ticked(view: View, ticked: Collection[int]) -> set[int]:
    """As much of an offer as may be kept. Of its long tickets, those that are ticked come first."""
    places: set[int] = set()
    for place in (*sorted(ticked), *range(len(view.offer))):
        if not view.state.too_many_long(places | {place}):
            places.add(place)
    return places


def station_note(board: Board, offer: StationOffer) -> str:
    cost = phrase("It costs {points} at the end.", points=points_text(board.rules.station_points))
    if not offer.reach:
        return sentences([cost, phrase("There is no rival's route to borrow yet.")])
    cities = alternatives(term("city", city) for city in offer.reach)
    return sentences([cost, phrase("It borrows the route to {cities}.", cities=cities)])
