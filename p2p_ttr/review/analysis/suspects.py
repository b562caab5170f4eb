"""The moves that may be mistakes, each with a better one, by the quick bots and no sampling.

Playouts alone would not do. There is no time to try every move, and they go on by a plan of their
own, so they also blame good moves that merely belong to another plan.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine import Action, Claim, Draw, Keep, Tickets, View
from engine.board import WILD
from engine.state import Phase
from p2p_ttr.bots import normal
from p2p_ttr.bots.expert.candidates import candidates
from p2p_ttr.bots.hard.decision import decide
from p2p_ttr.bots.hard.plans import Plan, PlanScorer
from p2p_ttr.bots.hard.tuned import weights_for
from p2p_ttr.review.analysis.history import History, Move
from p2p_ttr.review.analysis.worth import card_gains, planned, seat_game, turn_up

_MOVES = 400  # that are looked at, on a board of the usual size
_EAGER_TURNS = 1.5  # the guess at the cost of putting off a claim that `normal` would make
_RISK_SHARE = 0.4  # of the risk that a route is lost by the end, which one more turn adds


@dataclass(frozen=True, slots=True)
class Suspect:
    move: Move
    better: Action
    guess: float  # at its cost, in points


def moves_to_look_at(history: History, effort: float = 1.0) -> list[Move]:
    """If there are too many, draws of cards are left out first, and then the earliest moves."""
    moves = [move for move in history.moves if move.seat in history.open_seats]
    moves.sort(key=lambda move: (isinstance(move.action, Draw), -move.moment))
    return sorted(moves[: int(_MOVES * effort / history.size)], key=lambda move: move.moment)


def suspects_among(history: History, moves: Sequence[Move]) -> list[Suspect]:
    found = []
    for move in moves:
        view = history.view_before(move)
        if len(view.legal) > 1:
            guesses = dict(_better_moves(view, move.action))
            found += [Suspect(move, better, guess) for better, guess in guesses.items()]
    return found


def without_repeats(history: History, suspects: Sequence[Suspect]) -> list[Suspect]:
    """A claim that is put off for turns on end is one suspect: the last of those turns."""
    turns = [m for m in history.moves if history.positions[m.moment].state.phase is Phase.TURN]
    following = dict(zip(turns, turns[history.seats :], strict=False))
    put_off = {
        suspect: (suspect.move, suspect.better.route)
        for suspect in suspects
        if isinstance(suspect.better, Claim) and isinstance(suspect.move.action, Draw)
    }
    chances = set(put_off.values())
    repeats = {
        suspect
        for suspect, (move, route) in put_off.items()
        if move in following and (following[move], route) in chances
    }
    return [suspect for suspect in suspects if suspect not in repeats]


def _better_moves(view: View, played: Action) -> Iterator[tuple[Action, float]]:
    advised = decide(view, weights_for(view.board)).action
    if isinstance(played, Keep) and isinstance(advised, Keep):
        if advised != played:
            turn = planned(view)[0].turn
            yield advised, turn + _worth_kept(view, advised) - _worth_kept(view, played)
        return
    is_alike = _card(view, played) == _card(view, advised) != "" or played == advised
    if is_alike and view.state.phase is not Phase.TURN:
        return
    scorer, plan = planned(view)
    risks = _risks(scorer, plan) if view.state.phase is Phase.TURN else {}
    links = scorer.threats.graph.link_of

    def risk(action: Action) -> float:
        return risks.get(links[action.route].id, 0.0) if isinstance(action, Claim) else 0.0

    if max(risks.values(), default=0.0) > risk(played) + scorer.turn:
        urgent = max(candidates(view), key=risk)
        if risk(urgent) > risk(played):
            yield urgent, risk(urgent) - risk(played)
    if isinstance(played, Draw) and isinstance(eager := normal.move(view), Claim):
        yield eager, _EAGER_TURNS * scorer.turn  # `hard` is apt to wait too long itself
    if not is_alike:
        yield (
            advised,
            _setback(scorer, plan, played, advised) + max(0, risk(advised) - risk(played)),
        )


def _card(view: View, action: Action) -> str:
    """The one that it takes from the row."""
    slot = action.slot if isinstance(action, Draw) else None
    return "" if slot is None else view.state.row[slot] or ""


def _risks(scorer: PlanScorer, plan: Plan) -> dict[int, float]:
    """For each link of the plan that the hand can pay for: what it may cost to wait a turn."""
    threats, network = scorer.threats, plan.draft.network
    slack = threats.open_routes.pieces - network.pieces
    links = threats.graph.link_of
    paid = {links[action.route].id for action in scorer.view.legal if isinstance(action, Claim)}
    return {
        link: _RISK_SHARE
        * threats.threats[link]
        * threats.harm(threats.detour(link, network), load, slack)
        for link, load in plan.draft.loads.items()
        if link in paid
    }


def _setback(scorer: PlanScorer, plan: Plan, played: Action, advised: Action) -> float:
    view = scorer.view
    if isinstance(played, Draw) and isinstance(advised, Draw):
        gains = card_gains(scorer, plan)
        gains[""] = sum(gains[kind] * odds for kind, odds in scorer.odds.items())
        lost = gains[_card(view, advised)] - gains[_card(view, played)]
        is_turn = view.board.rules.face_up_wild_is_turn
        return lost + gains[""] * (is_turn and _card(view, played) == WILD)
    if isinstance(played, Draw) and isinstance(advised, Tickets):
        return 0.0  # a turn later is mostly as good
    if isinstance(played, Draw | Tickets) or view.state.phase is Phase.TUNNEL:
        return 2 * scorer.turn  # plans can't tell what these cost
    lost = plan.value + scorer.turn - _worth_after(view, played)
    is_idle = isinstance(played, Claim) and (
        scorer.threats.graph.link_of[played.route].id not in plan.draft.network.links
    )
    return lost + scorer.turn * (is_idle or isinstance(advised, Tickets))


def _worth_kept(view: View, keep: Keep) -> float:
    tickets = [*view.holding.tickets, *(view.holding.offer[place] for place in keep.places)]
    return planned(View(view.state, view.seat, replace(view.holding, tickets=tickets)))[1].value


def _worth_after(view: View, action: Action) -> float:
    """Of the plan once this turn is spent, with the points that the move scores."""
    seat, game = seat_game(view)
    state = game.state
    game.apply(seat, action)
    turn_up(game, [])
    # In this phase, plans count the present turn as gone.
    state.turn, state.turns_left, state.phase = seat, view.state.turns_left, Phase.KEEP_TICKETS
    scored = state.players[seat].points - view.state.players[seat].points
    return scored + planned(game.view(seat))[1].value
