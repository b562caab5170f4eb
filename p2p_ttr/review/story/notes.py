"""The moments that a review points out: mistakes, failed tickets and strokes of luck."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from engine import Action, Board, Claim, Draw, Keep, Station, Tickets, Tunnel
from engine.payments import cards_text
from engine.phrases import listing, phrase, sentences, term
from engine.scoring import TicketScore
from p2p_ttr.client.describe import points_text, ticket_text
from p2p_ttr.client.tickets import cities_of
from p2p_ttr.client.wording import one_card
from p2p_ttr.review.model import Chance, FailedTicket, Loss, LuckyEvent, Mistake
from p2p_ttr.review.replay import Replay


class NoteKind(StrEnum):
    MISTAKE = "mistake"
    CUT_OFF = "cut-off"  # a rival's claim cost a ticket
    FAILED = "failed"  # any other ticket that failed
    LUCK = "luck"


@dataclass(frozen=True, slots=True)
class Choice:
    """A move that was made, or that would have been better."""

    action: Action
    text: str
    site: int | str | None = None  # where it builds: a route's id, or a city
    places: frozenset[int] = frozenset()  # in the offer, of tickets that the other does not keep
    cities: frozenset[str] = frozenset()  # the ends of those, or a station's site

    @property
    def route(self) -> int | None:
        return self.site if isinstance(self.site, int) else None


@dataclass(frozen=True, slots=True)
class Note:
    key: str  # the same in every later telling of the review
    kind: NoteKind
    seat: int  # whom it befell
    moment: int  # the one to show; for a mistake, just before the move
    move: int  # its number, as the reader's replay counts
    text: str
    points: float  # what it was worth to the seat
    routes: frozenset[int] = frozenset()  # to point out
    cities: frozenset[str] = frozenset()
    played: Choice | None = None
    better: Choice | None = None

    @property
    def with_advice(self) -> str:
        return sentences([self.text, *self.choices_text[1:]])

    @property
    def choices_text(self) -> tuple[str, ...]:
        if not (self.played and self.better):
            return ()
        return (
            phrase("Played: {move}.", move=self.played.text),
            phrase("Better: {move}.", move=self.better.text),
        )


def _ends(board: Board, tickets: Iterable[int]) -> frozenset[str]:
    return frozenset(city for each in tickets for city in cities_of(board, board.tickets[each]))


def about(points: float) -> str:
    """An estimate, with no more digits than it deserves."""
    return points_text(max(1, round(abs(points))))


@dataclass(frozen=True, slots=True)
class NoteWriter:
    replay: Replay
    deal_number: int  # what the reader's replay calls the deal

    def mistake(self, found: Mistake) -> Note:
        move = self.deal_number + found.moment + 1
        text = phrase(
            "Move {move} was a mistake that cost about {points}, give or take {error}.",
            move=move,
            points=about(found.cost),
            error=max(1, round(found.error)),
        )
        return Note(
            f"mistake-{found.moment}",
            NoteKind.MISTAKE,
            found.seat,
            found.moment,
            move,
            text,
            -found.cost,
            played=self._choice(found, found.played, found.better),
            better=self._choice(found, found.better, found.played),
        )

    def failed_ticket(self, seat: int, found: FailedTicket, held: TicketScore) -> Note:
        worth = phrase("It scored -{points} instead of +{points}.", points=-held.points)
        by_rival = found.loss in (Loss.CUT_OFF, Loss.TOO_FAR) and found.by != seat
        return Note(
            f"ticket-{found.ticket}",
            NoteKind.CUT_OFF if by_rival else NoteKind.FAILED,
            seat,
            found.moment,
            self.deal_number + found.moment,
            sentences([self._loss(seat, found), worth]),
            2 * held.points,
            frozenset(found.missing if found.route is None else [found.route]),
            cities_of(self.replay.board, held.ticket).union(found.stations),
        )

    def luck(self, seat: int, event: LuckyEvent) -> Note:
        board, move = self.replay.board, self.deal_number + event.moment
        cards = listing(term("colour", card) for card in event.cards)
        drawn = listing(map(one_card, event.cards))
        if event.kind is Chance.TUNNEL:
            what = phrase("Move {move}: the tunnel showed {cards}.", move=move, cards=cards)
        elif event.kind is Chance.DRAW and event.moment:
            what = phrase("Move {move}: the deck gave {cards}.", move=move, cards=drawn)
        elif event.kind is Chance.DRAW:
            what = phrase("The starting hand was {cards}.", cards=cards)
        elif event.moment:
            what = phrase("Move {move}: new tickets were offered.", move=move)
        else:
            what = phrase("The first tickets were dealt.")
        worth = (
            phrase("That was about {points} better than expected.", points=about(event.points))
            if event.points > 0
            else phrase("That was about {points} worse than expected.", points=about(event.points))
        )
        routes = frozenset(() if event.route is None else [event.route])
        cities = _ends(board, event.tickets)
        key, text = f"luck-{seat}", sentences([what, worth])
        return Note(
            key, NoteKind.LUCK, seat, event.moment, move, text, event.points, routes, cities
        )

    def _loss(self, seat: int, found: FailedTicket) -> str:
        board, move = self.replay.board, self.deal_number + found.moment
        ticket = ticket_text(board.tickets[found.ticket])
        name = "" if found.by is None else self.replay.names[found.by]
        pieces = term("piece", board.rules.piece_name)
        match found.loss:
            case Loss.CUT_OFF if found.by == seat:
                return phrase(
                    "Move {move} left no way to finish the ticket {ticket}.",
                    move=move,
                    ticket=ticket,
                )
            case Loss.CUT_OFF:
                return phrase(
                    "{name} cut off the ticket {ticket} at move {move}.",
                    name=name,
                    ticket=ticket,
                    move=move,
                )
            case Loss.TOO_FAR:
                return phrase(
                    "After {name}'s claim at move {move}, the ticket {ticket} "
                    "needed more {pieces} than were left.",
                    name=name,
                    move=move,
                    ticket=ticket,
                    pieces=pieces,
                )
            case Loss.PIECES_SPENT:
                return phrase(
                    "Move {move} left too few {pieces} for the ticket {ticket}.",
                    move=move,
                    pieces=pieces,
                    ticket=ticket,
                )
            case Loss.HOPELESS:
                return phrase(
                    "The ticket {ticket} was out of reach when it was kept, at move {move}.",
                    ticket=ticket,
                    move=move,
                )
        return phrase("The ticket {ticket} was still open when the game ended.", ticket=ticket)

    def _choice(self, found: Mistake, action: Action, other: Action) -> Choice:
        board, before = self.replay.board, self.replay.moments[found.moment]
        match action:
            case Draw(None):
                return Choice(action, phrase("draw from the deck"))
            case Draw(int(slot)):
                card = one_card(before.state.row[slot] or "")
                return Choice(action, phrase("take {card} from the face-up row", card=card))
            case Claim(route, pay):
                text = phrase(
                    "claim {route} with {cards}", route=board.routes[route], cards=cards_text(pay)
                )
                return Choice(action, text, route)
            case Tickets():
                return Choice(action, phrase("draw new tickets"))
            case Keep(places):
                holding = before.holdings[found.seat]
                assert holding
                kept = listing(ticket_text(board.tickets[holding.offer[n]]) for n in places)
                text = phrase("keep {tickets}", tickets=kept or phrase("none"))
                shared = other.places if isinstance(other, Keep) else ()
                own = frozenset(places).difference(shared)
                ends = _ends(board, (holding.offer[place] for place in own))
                return Choice(action, text, places=own, cities=ends)
            case Tunnel(pay) if tunnel := before.state.tunnel:
                line = board.routes[tunnel.route]
                text = (
                    phrase("pay {cards} more for {route}", cards=cards_text(pay), route=line)
                    if pay
                    else phrase("give up on {route}", route=line)
                )
                return Choice(action, text, tunnel.route if pay else None)
            case Station(city, pay):
                text = phrase(
                    "build a station in {city} with {cards}",
                    city=term("city", city),
                    cards=cards_text(pay),
                )
                return Choice(action, text, city, cities=frozenset([city]))
        return Choice(action, phrase("pass"))
