"""A game in progress: moves go in, and so does chance."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial

from engine.actions import (
    Action,
    Cards,
    Claim,
    Draw,
    IllegalAction,
    Keep,
    Pass,
    Station,
    Tickets,
    Tunnel,
)
from engine.board import WILD, Board
from engine.events import LastRound, Moved, Reshuffled, RowWiped, TunnelTried
from engine.legal import check_action, draws, legal_actions, route_prices
from engine.needs import (
    DealCards,
    Need,
    OfferTickets,
    OpenTickets,
    SettleOffer,
    ShuffleCards,
    ShuffleTickets,
    TurnUp,
)
from engine.payments import as_cards, paid_colour, size
from engine.phrases import phrase
from engine.scoring import Outcome, Position, score_game
from engine.state import Holding, Phase, Player, State, TunnelAttempt
from engine.view import View

MAX_WIPES = 3  # nobody knows the deck, so only a cap can end a run of wild rows


class _Next(Enum):
    """What follows once the cards that a move asked for have come."""

    WAIT = auto()
    SECOND_CARD = auto()
    TUNNEL = auto()
    END_TURN = auto()


@dataclass
class Game:
    """While `needs` is not empty, `supply` its first item. Then `apply` a move.

    A holding is None where this game may not know it, as a rival's in a replica.
    """

    state: State
    holdings: list[Holding | None]
    needs: deque[Need] = field(default_factory=deque)
    outcome: Outcome | None = None
    _next: _Next = _Next.WAIT
    _wipes: int = 0
    _row_refilled: bool = False
    _first_choices: dict[int, SettleOffer] = field(default_factory=dict)
    _opened: list[tuple[int, ...]] = field(default_factory=list)

    @classmethod
    def new(
        cls, board: Board, seats: int, first: int = 0, known: Collection[int] | None = None
    ) -> "Game":
        """`known` lists the seats whose secrets will be supplied; by default, all."""
        rules = board.rules
        state = State(
            board,
            [Player(rules.pieces) for _ in range(seats)],
            turn=first,
            owners=[None] * len(board.routes),
            row=[None] * rules.row,
            deck=sum(rules.cards.values()),
            ticket_pile=sum(not ticket.long for ticket in board.tickets),
        )
        game = cls(
            state, [Holding() if known is None or s in known else None for s in range(seats)]
        )
        for seat in range(seats):
            game._take_cards(rules.hand, partial(DealCards, seat))
            if rules.first_long:
                game.needs.append(OfferTickets(seat, rules.first_long, long=True))
            game._take_tickets(seat, rules.first_offer)
        game._take_cards(rules.row, TurnUp)
        return game

    @property
    def deciders(self) -> list[int]:
        """The seats that owe a move: all at once for the first tickets, and later one."""
        seats = range(len(self.holdings))
        return [] if self.needs else [seat for seat in seats if self.state.decides(seat)]

    def view(self, seat: int | None) -> View:
        holding = Holding() if seat is None else self._holding(seat).copy()
        return View(self.state.copy(), seat, holding, ready=not self.needs)

    def legal(self, seat: int) -> list[Action]:
        return [] if self.needs else legal_actions(self.state, seat, self._holding(seat).hand)

    def check(self, seat: int, action: Action) -> None:
        if self.needs:
            raise IllegalAction(phrase("Cards are still being dealt."))
        holding = self.holdings[seat]
        check_action(self.state, seat, action, holding.hand if holding else None)

    def apply(self, seat: int, action: Action, *, checked: bool = False) -> None:
        """Raises IllegalAction, and then changes nothing. A move once `checked` always stands."""
        if not checked:
            self.check(seat, action)
        state = self.state
        taken = (
            state.row[action.slot] if isinstance(action, Draw) and action.slot is not None else ""
        )
        state.log.append(Moved(seat, action, taken or ""))
        state.passes = state.passes + 1 if isinstance(action, Pass) else 0
        self._next = _Next.END_TURN
        self._show(seat, state.hidden_cost(seat, action))
        match action:
            case Draw():
                self._draw(seat, action.slot)
            case Claim():
                self._claim(seat, action)
            case Tickets():
                self._take_tickets(seat, state.board.rules.offer)
                state.phase, self._next = Phase.KEEP_TICKETS, _Next.WAIT
            case Keep():
                self._keep(seat, action.places)
            case Tunnel():
                self._end_tunnel(state.cost(action))
            case Station():
                self._spend(seat, action.pay)
                state.players[seat].stations += (action.city,)
        self._settle()

    def supply(self, cards: Sequence[str] = (), tickets: Sequence[int] = ()) -> None:
        """Meets the first need. What goes to a seat that is not known is left out."""
        state = self.state
        match need := self.needs.popleft():
            case DealCards():
                state.players[need.seat].hidden += need.count
                if holding := self.holdings[need.seat]:
                    _count_in(holding.hand, cards)
                    holding.dealt += cards
            case TurnUp() if state.tunnel:
                state.tunnel = replace(state.tunnel, revealed=(*state.tunnel.revealed, *cards))
            case TurnUp():
                for card in cards:
                    state.row[state.row.index(None)] = card
                self._row_refilled = True
            case OfferTickets():
                state.players[need.seat].offered += need.count
                if holding := self.holdings[need.seat]:
                    holding.offer += tickets
            case OpenTickets():
                self._opened.append(tuple(tickets))
                if not self.needs:
                    self.outcome = self._score()
        self._settle()

    def _holding(self, seat: int) -> Holding:
        holding = self.holdings[seat]
        assert holding is not None, "this game does not know that seat's secrets"
        return holding

    def _draw(self, seat: int, slot: int | None) -> None:
        state = self.state
        whole_turn = False
        if slot is None:
            self._take_cards(1, partial(DealCards, seat))
        else:
            card, state.row[slot] = state.row[slot], None
            assert card is not None
            _count_in(state.players[seat].shown, [card])
            if holding := self.holdings[seat]:
                _count_in(holding.hand, [card])
            whole_turn = card == WILD and state.board.rules.face_up_wild_is_turn
        if state.phase is Phase.TURN and not whole_turn:
            self._next = _Next.SECOND_CARD

    def _claim(self, seat: int, claim: Claim) -> None:
        board = self.state.board
        if not board.routes[claim.route].tunnel:
            self._build(seat, claim.route, claim.pay)
            return
        colour = paid_colour(route_prices(board)[claim.route], claim.pay)
        assert colour is not None
        self.state.tunnel = TunnelAttempt(claim.route, claim.pay, colour)
        self._take_cards(board.rules.tunnel_cards, TurnUp)
        self._next = _Next.TUNNEL

    def _price_tunnel(self, tunnel: TunnelAttempt) -> None:
        state = self.state
        extra = sum(card in (tunnel.colour, WILD) for card in tunnel.revealed)
        state.log.append(TunnelTried(state.turn, tunnel.route, tunnel.revealed, extra))
        if extra:
            state.tunnel = replace(tunnel, extra=extra)
            state.phase, self._next = Phase.TUNNEL, _Next.WAIT
        else:
            self._end_tunnel(tunnel.laid)
            self._next = _Next.END_TURN

    def _end_tunnel(self, pay: Cards) -> None:
        state = self.state
        tunnel, state.tunnel = state.tunnel, None
        assert tunnel is not None
        _count_in(state.discards, tunnel.revealed)
        if pay:
            self._build(state.turn, tunnel.route, pay)

    def _build(self, seat: int, route: int, pay: Cards) -> None:
        state = self.state
        length, player = state.board.routes[route].length, state.players[seat]
        self._spend(seat, pay)
        state.owners[route] = seat
        player.pieces -= length
        player.points += state.board.rules.route_points[length]

    def _show(self, seat: int, cards: Cards) -> None:
        player = self.state.players[seat]
        for kind, count in cards:
            player.hidden -= count
            player.shown[kind] = player.shown.get(kind, 0) + count

    def _spend(self, seat: int, cards: Cards) -> None:
        state, holding = self.state, self.holdings[seat]
        for kind, count in cards:
            state.players[seat].shown[kind] -= count
            state.discards[kind] = state.discards.get(kind, 0) + count
            if holding:
                holding.hand[kind] -= count

    def _keep(self, seat: int, places: tuple[int, ...]) -> None:
        state = self.state
        rules, player = state.board.rules, state.players[seat]
        first = state.phase is Phase.FIRST_TICKETS
        returnable = range(rules.first_long if first else 0, player.offered)
        boxed = (rules.first_returns if first else rules.returns) == "box"
        under = () if boxed else tuple(place for place in returnable if place not in places)
        state.tickets_under += len(under)
        player.tickets += len(places)
        player.offered = 0
        if holding := self.holdings[seat]:
            holding.tickets += [holding.offer[place] for place in places]
            holding.offer = []
        if not first:
            self.needs.append(SettleOffer(seat, places, under))
            return
        self._next = _Next.WAIT
        self._first_choices[seat] = SettleOffer(seat, places, under)
        if not any(other.offered for other in state.players):
            self.needs += [choice for _, choice in sorted(self._first_choices.items())]
            state.phase = Phase.TURN

    def _take_cards(self, count: int, need: Callable[[int], Need]) -> None:
        """Asks for up to `count` cards, with a reshuffle where the deck runs out."""
        state = self.state
        while count and state.can_draw_blind:
            if not state.deck:
                cards, state.discards = as_cards(state.discards), {}
                state.deck = size(cards)
                state.log.append(Reshuffled(state.deck))
                self.needs.append(ShuffleCards(cards))
            batch = min(count, state.deck)
            self.needs.append(need(batch))
            state.deck -= batch
            count -= batch

    def _take_tickets(self, seat: int, count: int) -> None:
        state = self.state
        while count and state.tickets_left:
            if not state.ticket_pile:
                state.ticket_pile, state.tickets_under = state.tickets_under, 0
                self.needs.append(ShuffleTickets())
            batch = min(count, state.ticket_pile)
            self.needs.append(OfferTickets(seat, batch))
            state.ticket_pile -= batch
            count -= batch

    def _settle(self) -> None:
        """Goes on until chance or a player is needed."""
        state = self.state
        if self.needs or state.phase is Phase.OVER:
            return
        if self._next is _Next.TUNNEL and state.tunnel:
            self._price_tunnel(state.tunnel)
        self._tend_row()
        if self.needs:
            return
        following, self._next = self._next, _Next.WAIT
        if following is _Next.SECOND_CARD and any(draws(state, second=True)):
            state.phase = Phase.SECOND_CARD
        elif following is not _Next.WAIT:
            self._end_turn()

    def _tend_row(self) -> None:
        state = self.state
        limit = state.board.rules.row_wild_limit
        refilled, self._row_refilled = self._row_refilled, False
        if refilled and 0 < limit <= state.row.count(WILD) and self._wipes < MAX_WIPES:
            self._wipes += 1
            wiped = tuple(card for card in state.row if card)
            state.log.append(RowWiped(wiped))
            _count_in(state.discards, wiped)
            state.row = [None] * len(state.row)
        else:
            self._wipes = 0
        self._take_cards(state.row.count(None), TurnUp)

    def _end_turn(self) -> None:
        state = self.state
        seats = len(state.players)
        if state.turns_left is not None:
            state.turns_left -= 1
        elif state.players[state.turn].pieces <= state.board.rules.last_round_at:
            state.turns_left = seats
            state.log.append(LastRound(state.turn))
        if state.turns_left == 0 or state.passes >= seats:
            state.phase = Phase.OVER
            self.needs += map(OpenTickets, range(seats))
        else:
            state.phase, state.turn = Phase.TURN, (state.turn + 1) % seats

    def _score(self) -> Outcome:
        state, board = self.state, self.state.board
        positions = [
            Position(
                tuple(route for route in board.routes if state.owners[route.id] == seat),
                tuple(board.tickets[ticket] for ticket in tickets),
                state.players[seat].stations,
            )
            for seat, tickets in enumerate(self._opened)
        ]
        return score_game(board, positions)


def _count_in(counts: dict[str, int], cards: Sequence[str]) -> None:
    for card in cards:
        counts[card] = counts.get(card, 0) + 1
