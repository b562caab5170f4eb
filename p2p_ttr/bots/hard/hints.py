"""Puts the reason for a move of `hard` into one line."""

from engine import Claim, Draw, Keep, Station, Tickets, View
from engine.board import GREY, WILD
from engine.payments import cards_text
from engine.phrases import listing, phrase, term
from p2p_ttr.bots.hard.decision import Decision, Motive
from p2p_ttr.bots.planning.graph import graph_of

_REASONS = {
    Motive.FORCED: phrase("there is no other move"),
    Motive.KEEP: phrase("that scores best for the pieces and turns left"),
    Motive.SURCHARGE: phrase("taking the cards back would lose the turn"),
    Motive.LAST_TURN: phrase("nothing promises more points on your last turn"),
    Motive.CONTESTED: phrase("your tickets need it, and a rival may take it first"),
    Motive.TICKET_ROUTE: phrase("it is on the best way for your tickets"),
    Motive.LOOP: phrase("it is on a second way for your tickets, for the Mandala"),
    Motive.BLOCK: phrase("a rival seems to need it"),
    Motive.POINTS: phrase("it is the best use of your spare cards and pieces"),
    Motive.STATION: phrase("borrowing a rival's route there is the best way for your tickets"),
    Motive.MORE_TICKETS: phrase("you have the time and the pieces for more"),
    Motive.CARDS: phrase("more cards keep your choices open"),
}


def explain(view: View, decision: Decision) -> str:
    return phrase("{move}: {why}.", move=_move(view, decision), why=_reason(view, decision))


def _move(view: View, decision: Decision) -> str:
    match action := decision.action:
        case Draw(slot=None):
            return phrase("Draw from the deck")
        case Draw(slot=int(slot)):
            return phrase(
                "Take the face-up {card}", card=term("colour", view.state.row[slot] or "")
            )
        case Claim():
            route = view.board.routes[action.route]
            return phrase("Claim {route} with {cards}", route=route, cards=cards_text(action.pay))
        case Tickets():
            return phrase("Draw tickets")
        case Keep():
            kept = listing(view.offer[place] for place in action.places)
            return phrase("Keep {tickets}", tickets=kept) if kept else phrase("Keep none")
        case Station():
            return phrase("Build a station in {city}", city=term("city", action.city))
    if view.state.tunnel is None:
        return phrase("Pass")
    return (
        phrase("Pay the surcharge")
        if decision.motive is Motive.SURCHARGE
        else phrase("Take your cards back")
    )


def _reason(view: View, decision: Decision) -> str:
    action = decision.action
    if decision.motive is not Motive.CARDS or not isinstance(action, Draw):
        return _REASONS[decision.motive]
    if action.slot is None:
        return phrase("no face-up card is worth more to you than a blind one")
    card, links = view.state.row[action.slot], graph_of(view.board).links
    routes = [route for link in decision.links for route in links[link].tracks]
    for colour in (card, GREY):
        for route in routes:
            if card == WILD or route.colour == colour:
                return phrase("it helps to pay for {route}", route=route)
    return _REASONS[Motive.CARDS]
