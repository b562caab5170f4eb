"""What a card, an offer or a tunnel's surcharge is worth to a seat, in points, by `hard`'s plans.

None of these looks at what really came, so each can be averaged over the odds.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine import Claim, Game, Tunnel, View
from engine.board import WILD
from engine.needs import TurnUp
from engine.scoring import Position as FinalPosition
from engine.scoring import score_game
from engine.state import Phase
from p2p_ttr.bots.expert.known import only_own
from p2p_ttr.bots.hard.drafts import Drafter, drafter_of
from p2p_ttr.bots.hard.plans import Plan, PlanScorer
from p2p_ttr.bots.hard.tuned import weights_for
from p2p_ttr.bots.planning.network import PlannedNetwork

_KEPT_CHOICES = 3  # of each size, as tickets are added one at a time
# A plan made for one more card overrates it: games gain about this share of what it promises.
_CARD_SHARE = 0.4


def card_worths(view: View) -> dict[str, float]:
    """Of one more card of each kind."""
    colours = view.board.colours
    if view.state.turns_left is not None:  # it can never be played
        return dict.fromkeys((*colours, WILD), 0.0)
    return {kind: gain * _CARD_SHARE for kind, gain in card_gains(*planned(view)).items()}


def card_gains(scorer: PlanScorer, plan: Plan) -> dict[str, float]:
    """What one more card of each kind adds to the plan's value."""
    board, hand, gains = scorer.view.board, scorer.supply, {}
    colours = board.colours
    for kind in (*colours, WILD):
        scorer.supply = hand.plus(colours, ((kind, 1),))
        gains[kind] = max(0.0, scorer.fill(scorer.outline(plan.draft)).value - plan.value)
    scorer.supply = hand
    if board.rules.wilds_pay_plain_routes:
        gains[WILD] = max(gains.values())
    return gains


class OfferScorer:
    """For a view in which the seat is choosing from an offer. It reads nothing of that offer."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self._state, self._least = view.state, view.state.must_keep(view.seat)
        self._scorer = PlanScorer(view, weights_for(view.board))
        self._held = tuple(view.holding.tickets)
        threats = self._scorer.threats
        self._network = threats.planner.join(Drafter(threats, self._held).todo)

    def worth(self, offer: Sequence[int]) -> float:
        return self.best(offer)[0]

    def best(self, offer: Sequence[int]) -> tuple[float, list[int]]:
        """The worth of the best tickets to keep, and those."""
        planner = self._scorer.threats.planner
        choices: dict[frozenset[int], PlannedNetwork] = {frozenset(): self._network}
        found = []
        for size in range(1, len(offer) + 1):
            larger: dict[frozenset[int], PlannedNetwork] = {}
            for places, network in choices.items():
                for place, ticket in enumerate(offer):
                    more = places | {place}
                    is_new = len(more) == size and more not in larger
                    if is_new and not self._state.too_many_long(more):
                        larger[more] = planner.join([ticket], network)
            kept = {places: [offer[place] for place in sorted(places)] for places in larger}
            worths = {places: self._worth(kept[places], larger[places]) for places in larger}
            leaders = sorted(worths, key=worths.__getitem__, reverse=True)[:_KEPT_CHOICES]
            choices = {places: larger[places] for places in leaders}
            if size >= self._least:
                found += [(worths[places], kept[places]) for places in leaders]
        return max(found, default=(0.0, []))

    def _worth(self, kept: list[int], network: PlannedNetwork) -> float:
        drafter = Drafter(self._scorer.threats, (*self._held, *kept))
        # They may be given up, which is all that is left in the last round.
        ways = [drafter.draft(each) for each in (network, self._network)]
        if self._state.turns_left is not None:
            return ways[0].standing
        return max(self._scorer.outline(draft).value for draft in ways)


def undealt(view: View, tickets: Iterable[int] = ()) -> View:
    """The start of the game as it would be before any card had been seen."""
    state = view.state
    players = [replace(player, hidden=0) for player in state.players]
    deck = sum(view.board.rules.cards.values())
    state = replace(state, players=players, row=[], discards={}, deck=deck)
    return View(state, view.seat, replace(view.holding, hand={}, tickets=list(tickets), offer=[]))


def surcharge_worths(view: View, claim: Claim, colour: str, most: int) -> list[float]:
    """Of the position after a tunnel, for each surcharge up to `most`."""
    worths: list[float] = []
    failure = _worth_after(view, claim, colour, None)
    for extra in range(most + 1):
        worth = max(failure, _worth_after(view, claim, colour, extra))
        worths.append(min([worth, *worths]))  # plans are rough, but more to pay is never better
    return worths


def _worth_after(view: View, claim: Claim, colour: str, extra: int | None) -> float:
    """With None, the cards are taken back."""
    seat, game = seat_game(view)
    state = game.state
    game.apply(seat, claim)
    turn_up(game, [colour] * (1 if extra is None else extra))
    if state.phase is Phase.TUNNEL:
        game.apply(seat, Tunnel() if extra is None else game.legal(seat)[0])
    after = game.view(seat)
    if view.state.turns_left is None:
        return state.players[seat].points + planned(after)[1].value
    positions = [
        FinalPosition(tuple(after.routes_of(s)), tuple(after.tickets if s == seat else ()), built)
        for s, built in enumerate(player.stations for player in state.players)
    ]
    return score_game(view.board, positions).scores[seat].total


def seat_game(view: View) -> tuple[int, Game]:
    """The seat, and a game in which it can try a move."""
    assert view.seat is not None
    return view.seat, Game(view.state.copy(), [held and held.copy() for held in only_own(view)])


def turn_up(game: Game, cards: list[str]) -> None:
    """Gives a tunnel that is waiting for its cards these, and then blanks."""
    while game.state.tunnel and game.needs:
        count = need.count if isinstance(need := game.needs[0], TurnUp) else 0
        game.supply((cards + [""] * count)[:count])
        cards = cards[count:]


def planned(view: View) -> tuple[PlanScorer, Plan]:
    scorer = PlanScorer(view, weights_for(view.board))
    return scorer, scorer.best(drafter_of(scorer.threats, tuple(view.holding.tickets)))
