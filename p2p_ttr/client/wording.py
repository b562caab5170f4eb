"""The game's events as whole sentences. `name` is None for the player who reads them."""

from engine import Board, Claim, Draw, Keep, Station, Tickets, Tunnel
from engine.board import Route
from engine.events import Event, LastRound, Moved, Reshuffled, RowWiped, TunnelTried
from engine.payments import cards_text
from engine.phrases import listing, phrase, plural, term


def event_text(
    board: Board, event: Event, name: str | None, card: str, tunnel: Route | None
) -> str:
    """`card` is a drawn card, if the reader may know it; `tunnel` the last that was tried."""
    match event:
        case Moved(action=Draw()):
            return _draw(name, card, blind=not event.card)
        case Moved():
            return _move(board, event, name, tunnel)
        case TunnelTried():
            return _tunnel_tried(event, name)
        case RowWiped():
            return phrase("Too many wilds: the face-up cards were replaced.")
        case Reshuffled():
            return phrase("The {count} discards were shuffled into a new deck.", count=event.count)
        case LastRound():
            pieces = term("piece", board.rules.piece_name)
            if name is None:
                return phrase(
                    "Last round! You ran low on {pieces}: everyone has one more turn.",
                    pieces=pieces,
                )
            return phrase(
                "Last round! {name} ran low on {pieces}: everyone has one more turn.",
                name=name,
                pieces=pieces,
            )


def two_draws(name: str | None, cards: tuple[str, str], blind: tuple[bool, bool]) -> str:
    """Both cards of a turn in one sentence. A card is empty if the reader may not know it."""
    if blind[0] == blind[1]:
        same = phrase("{count} {colour}", count=2, colour=term("colour", cards[0]))
        both = same if cards[0] == cards[1] else listing(map(one_card, cards))
        if cards[0]:
            return _known_draw(name, both, blind[0])
        return (
            phrase("You drew 2 from the deck.")
            if name is None
            else phrase("{name} drew 2 from the deck.", name=name)
        )
    drawn, taken = map(one_card, cards if blind[0] else reversed(cards))
    if name is None and blind[0]:
        return phrase("You drew {drawn} from the deck and took {taken}.", drawn=drawn, taken=taken)
    if name is None:
        return phrase("You took {taken} and drew {drawn} from the deck.", drawn=drawn, taken=taken)
    if drawn and blind[0]:
        return phrase(
            "{name} drew {drawn} from the deck and took {taken}.",
            name=name,
            drawn=drawn,
            taken=taken,
        )
    if drawn:
        return phrase(
            "{name} took {taken} and drew {drawn} from the deck.",
            name=name,
            drawn=drawn,
            taken=taken,
        )
    if blind[0]:
        return phrase("{name} drew from the deck and took {taken}.", name=name, taken=taken)
    return phrase("{name} took {taken} and drew from the deck.", name=name, taken=taken)


def one_card(card: str) -> str:
    """'a red', 'an orange'."""
    return card and term("one card", f"{'an' if card[0] in 'aeiou' else 'a'} {card}")


def _draw(name: str | None, card: str, *, blind: bool) -> str:
    if card:
        return _known_draw(name, one_card(card), blind)
    return (
        phrase("You drew from the deck.")
        if name is None
        else phrase("{name} drew from the deck.", name=name)
    )


def _known_draw(name: str | None, cards: str, blind: bool) -> str:
    if name is None and blind:
        return phrase("You drew {cards} from the deck.", cards=cards)
    if name is None:
        return phrase("You took {cards}.", cards=cards)
    if blind:
        return phrase("{name} drew {cards} from the deck.", name=name, cards=cards)
    return phrase("{name} took {cards}.", name=name, cards=cards)


def _tunnel_tried(event: TunnelTried, name: str | None) -> str:
    cards = listing(term("colour", card) for card in event.revealed) or phrase("no cards")
    if event.extra:
        return phrase(
            "The tunnel shows {cards}: {count} more to pay.", cards=cards, count=event.extra
        )
    if name is None:
        return phrase("The tunnel shows {cards}. You built it.", cards=cards)
    return phrase("The tunnel shows {cards}. {name} built it.", cards=cards, name=name)


def _move(board: Board, move: Moved, name: str | None, tunnel: Route | None) -> str:
    action = move.action
    cards = cards_text(action.pay) if isinstance(action, Claim | Tunnel | Station) else ""
    route = board.routes[action.route] if isinstance(action, Claim) else tunnel
    match action:
        case Claim() if route and route.tunnel:
            mine = phrase("You tried the tunnel {route} with {cards}.", route=route, cards=cards)
            theirs = phrase(
                "{name} tried the tunnel {route} with {cards}.", name=name, route=route, cards=cards
            )
        case Claim():
            mine = phrase("You claimed {route} with {cards}.", route=route, cards=cards)
            theirs = phrase(
                "{name} claimed {route} with {cards}.", name=name, route=route, cards=cards
            )
        case Tickets():
            mine, theirs = phrase("You drew tickets."), phrase("{name} drew tickets.", name=name)
        case Keep():
            count = len(action.places)
            mine = plural("You kept {count} ticket.", "You kept {count} tickets.", count)
            theirs = plural(
                "{name} kept {count} ticket.", "{name} kept {count} tickets.", count, name=name
            )
        case Tunnel() if action.pay:
            mine = phrase("You paid {cards} more and built {route}.", route=route, cards=cards)
            theirs = phrase(
                "{name} paid {cards} more and built {route}.", name=name, route=route, cards=cards
            )
        case Tunnel():
            mine = phrase("You gave up on {route}.", route=route)
            theirs = phrase("{name} gave up on {route}.", name=name, route=route)
        case Station():
            city = term("city", action.city)
            mine = phrase("You built a station in {city} with {cards}.", city=city, cards=cards)
            theirs = phrase(
                "{name} built a station in {city} with {cards}.", name=name, city=city, cards=cards
            )
        case _:
            mine, theirs = phrase("You passed."), phrase("{name} passed.", name=name)
    return mine if name is None else theirs
