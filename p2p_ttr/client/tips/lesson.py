"""The guided first game: how it is known, and a plain next move for every moment of it."""

from dataclasses import dataclass

from engine import Action, Claim, Draw, Keep, Tickets
from engine.board import GREY, WILD, Route
from engine.phrases import phrase, term
from p2p_ttr.client.advice import Advice, RouteOffer
from p2p_ttr.client.prompt import Prompt, Task
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.client.tickets import TicketProgress, TicketStatus
from p2p_ttr.client.tips.topics import Topic

INVITATION = phrase("New to Ticket to Ride? Learn it in a ten-minute game.")
_BOARD = "first-game"
_PIECES_FOR_A_TICKET = 5


@dataclass(frozen=True, slots=True)
class Step:
    move: Action  # always legal
    text: str
    route: Route | None = None  # the one that it is for


def is_lesson(now: Snapshot) -> bool:
    """By its map, so that it is still one when it is resumed."""
    return now.solo and now.board is not None and now.board.name == _BOARD


def next_step(advice: Advice, prompt: Prompt) -> Step:
    """Simpler than a bot's move, so that a beginner can see why."""
    view = advice.view
    if prompt.task is Task.KEEP_TICKETS:
        return _keep(advice, prompt.least_kept)
    wanted = [ticket for ticket in advice.tickets if ticket.status is TicketStatus.OPEN]
    if prompt.task is Task.TAKE_TURN:
        best = next(iter(advice.affordable), None)
        if best and (best.serves or prompt.still_to_play):
            return _claim(best)
        fewest = min(player.pieces for player in view.state.players)
        if not wanted and Tickets in prompt.moves and fewest >= _PIECES_FOR_A_TICKET:
            return Step(Tickets(), phrase("Draw new tickets."))
        if best and not (wanted and Draw in prompt.moves):
            return _claim(best)
    return _draw(advice, wanted) or Step(view.legal[0], phrase("Little else is left to do."))


def topics_of(step: Step, advice: Advice) -> list[Topic]:
    """What one has to know to understand it."""
    grey = [Topic.GREY] if step.route and step.route.colour == GREY else []
    match step.move:
        case Claim(_, pay):
            return [Topic.CLAIMING, *grey] + [Topic.WILDS] * (WILD in dict(pay))
        case Draw(slot) if slot is not None and advice.view.state.row[slot] == WILD:
            return [Topic.WILDS]
        case Tickets():
            return [Topic.MORE_TICKETS]
    return grey


def _keep(advice: Advice, least: int) -> Step:
    offered = advice.offered
    easiest = sorted(
        range(len(offered)), key=lambda place: (not offered[place].way, offered[place].to_go)
    )
    return Step(Keep(tuple(sorted(easiest[: max(1, least)]))), phrase("Keep the easier ticket."))


def _claim(offer: RouteOffer) -> Step:
    route = offer.route
    return Step(Claim(route.id, offer.payments[0]), phrase("Claim {route}.", route=route), route)


def _draw(advice: Advice, wanted: list[TicketProgress]) -> Step | None:
    view = advice.view
    row, hand = view.state.row, view.hand
    places = {kind: place for place, kind in enumerate(row) if Draw(place) in view.legal}
    ahead = [route for ticket in wanted for route in ticket.unbuilt]
    for route in ahead:
        tracks = [view.board.routes[track] for track in (route.id, *view.board.twins[route.id])]
        spare = set(view.board.colours) - {each.colour for each in ahead}
        colours = spare if route.colour == GREY else {track.colour for track in tracks}
        held = max((hand.get(colour, 0) for colour in colours), default=0)
        for colour in sorted(colours):
            if colour in places and hand.get(colour, 0) == held < route.length:
                text = phrase(
                    "Take {colour} for {route}.", colour=term("colour", colour), route=route
                )
                return Step(Draw(places[colour]), text, route)
    if WILD in places:
        return Step(Draw(places[WILD]), phrase("Take the wild."))
    if Draw() in view.legal:
        return Step(Draw(), phrase("Try your luck with the deck."))
    return next((Step(Draw(place), phrase("Take any card.")) for place in places.values()), None)
