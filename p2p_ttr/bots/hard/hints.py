"""Puts the reason for a move of `hard` into one line."""

from engine import Claim, Draw, Keep, Station, Tickets, View
from engine.board import GREY, WILD
from engine.payments import cards_text
from engine.phrases import listing
from p2p_ttr.bots.hard.decision import Decision, Motive
from p2p_ttr.bots.planning.graph import graph_of

_REASONS = {
    Motive.FORCED: "there is no other move",
    Motive.KEEP: "that scores best for the pieces and turns left",
    Motive.SURCHARGE: "taking the cards back would lose the turn",
    Motive.LAST_TURN: "nothing promises more points on your last turn",
    Motive.CONTESTED: "your tickets need it, and a rival may take it first",
    Motive.TICKET_ROUTE: "it is on the best way for your tickets",
    Motive.BLOCK: "a rival seems to need it",
    Motive.POINTS: "it is the best use of your spare cards and pieces",
    Motive.STATION: "borrowing a rival's route there is the best way for your tickets",
    Motive.MORE_TICKETS: "you have the time and the pieces for more",
    Motive.CARDS: "more cards keep your choices open",
}


def explain(view: View, decision: Decision) -> str:
    return f"{_move(view, decision)}: {_reason(view, decision)}."


def _move(view: View, decision: Decision) -> str:
    match action := decision.action:
        case Draw(slot=None):
            return "Draw from the deck"
        case Draw(slot=int(slot)):
            return f"Take the face-up {view.state.row[slot]}"
        case Claim():
            return f"Claim {view.board.routes[action.route]} with {cards_text(action.pay)}"
        case Tickets():
            return "Draw tickets"
        case Keep():
            return f"Keep {listing([str(view.offer[place]) for place in action.places]) or 'none'}"
        case Station():
            return f"Build a station in {action.city}"
    if view.state.tunnel is None:
        return "Pass"
    return "Pay the surcharge" if decision.motive is Motive.SURCHARGE else "Take your cards back"


def _reason(view: View, decision: Decision) -> str:
    action = decision.action
    if decision.motive is not Motive.CARDS or not isinstance(action, Draw):
        return _REASONS[decision.motive]
    if action.slot is None:
        return "no face-up card is worth more to you than a blind one"
    card, links = view.state.row[action.slot], graph_of(view.board).links
    routes = [route for link in decision.links for route in links[link].tracks]
    for colour in (card, GREY):
        for route in routes:
            if card == WILD or route.colour == colour:
                return f"it helps to pay for {route}"
    return _REASONS[Motive.CARDS]
