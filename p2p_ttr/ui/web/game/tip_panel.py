"""A tip on the page: what to click, and which elements are ringed."""

from markupsafe import Markup

from engine import Claim, Draw, Keep, Tickets
from engine.phrases import listing, phrase, sentences
from p2p_ttr.client.building import Claiming
from p2p_ttr.client.questions import Question
from p2p_ttr.client.tips import Step, Tip, Topic, is_lesson
from p2p_ttr.ui.web.game.model import TableModel

# What to do, and the selector of where.
_CLICKS = {
    Topic.TICKETS: (phrase("Tick those that you want, then choose Keep."), ""),
    Topic.TURN: (phrase("Tap or click a card to take it."), "#row .spread"),
    Topic.CARDS: ("", "#row .spread"),
    Topic.WILDS: ("", "#row .take:has(.card.wild), #held-wild:has(b)"),
    Topic.LIMITED_WILDS: ("", "#row .take:has(.card.wild), #held-wild:has(b)"),
    Topic.CLAIMING: (phrase("Tap or click a route that glows."), ""),
    Topic.MORE_TICKETS: (phrase("Their pile is beside the deck."), "#ticket-pile"),
    Topic.STATIONS: (phrase("Choose Station, then a city."), "#tool-station"),
    Topic.ENDING: ("", "#players"),
    Topic.SCORE: ("", "#players"),
    Topic.FRIENDS: (phrase("On the start screen, choose Host a table or Join a table."), ""),
}


def tip_html(model: TableModel, tip: Tip | None, opened: object) -> Markup:
    """`opened` is the choice or question that the player has open, if any."""
    if tip is None:
        return Markup()
    to_do, target = _CLICKS.get(tip.topic, ("", "")) if tip.topic else ("", "")
    lesson = is_lesson(model.now)
    if tip.step:
        to_do, control = _step_clicks(tip.step, opened)
        target = ", ".join(filter(None, [control, target * (tip.topic is Topic.ENDING)]))
    elif lesson and not model.now.result:
        to_do = target = ""
    return model.draw(
        "tips",
        tip=tip,
        to_do=to_do,
        target=target,
        lesson=lesson,
        last=tip.topic is Topic.FRIENDS,
    )


def _step_clicks(step: Step, opened: object) -> tuple[str, str]:
    move = step.move
    if isinstance(opened, Claiming) and isinstance(move, Claim):
        return phrase("Check the cards to pay with, then click Claim."), "#confirm"
    if isinstance(opened, Question):
        return phrase("Confirm it, or cancel."), "#confirm" * isinstance(move, Tickets)
    if opened:
        return phrase("Look around as you like. Cancel goes back."), ""
    match move:
        case Keep(places):
            numbers = listing(place + 1 for place in places)
            how = phrase("Tick number {number}, then click Keep.", number=numbers)
            target = ", ".join(f"#choice .ticket:nth-child({place + 1})" for place in places)
        case Draw(slot):
            how = phrase("Click the ringed card.")
            target = "#deck" if slot is None else f"#slot-{slot}"
        case Claim():
            how, target = phrase("Click it on the board."), ""
        case Tickets():
            how, target = phrase("Click the ringed pile."), "#ticket-pile"
        case _:
            return step.text, "#choice .primary"
    return sentences([step.text, how]), target
