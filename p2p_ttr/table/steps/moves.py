"""A step in which players decide. Whatever they pay, they prove to hold."""

from collections import Counter
from dataclasses import dataclass
from typing import cast

from engine import Action, Game, IllegalAction, MalformedAction
from engine.legal import check_action
from engine.notation import parse_action, public_json
from engine.payments import as_cards, cards_text
from engine.phrases import phrase, reason
from engine.state import Phase
from p2p_ttr import deck
from p2p_ttr.table.errors import Deed, Foul, Rejected
from p2p_ttr.table.steps import shuffles
from p2p_ttr.table.steps.card_reader import Applied
from p2p_ttr.table.steps.piles import Piles
from p2p_ttr.table.steps.protocol_state import ProtocolState
from p2p_ttr.table.steps.rounds import Own, Round, Script, ask
from p2p_ttr.wire.messages import Move, MoveData, Play, StandInMove


@dataclass(frozen=True, slots=True)
class _Checked:
    seat: int
    action: Action
    opened: dict[int, int]  # the card at each place of the hand
    sent: Move


def decide(protocol_state: ProtocolState, game: Game, piles: Piles) -> Script[None]:
    seats: dict[int, list[int]] = {}
    for seat in game.deciders:
        seats.setdefault(protocol_state.runners[seat], []).append(seat)

    def make(own: Own) -> Play:
        return Play(
            tuple(_make(protocol_state, game, piles, own, seat) for seat in seats[own.peer])
        )

    def read(peer: int, payload: Play, trusted: bool) -> list[_Checked]:
        if [move.seat for move in payload.moves] != seats[peer]:
            raise Rejected(phrase("It is not that seat's turn."))
        return [_read(protocol_state, game, piles, move, trusted) for move in payload.moves]

    results = yield from ask(Round(tuple(sorted(seats)), Play, make, read, Deed.FALSE_PAYMENT))
    for move in sorted((m for moves in results.values() for m in moves), key=lambda m: m.seat):
        held = piles.held[move.seat]
        held.hand = [slot for place, slot in enumerate(held.hand) if place not in move.opened]
        piles.hidden.difference_update(move.opened.values())
        _note_player(protocol_state, move.sent, game.state.phase is Phase.TURN)
        protocol_state.feed(Applied(move.seat, move.action, protocol_state.runners[move.seat]))


def _note_player(protocol_state: ProtocolState, move: Move, begins_turn: bool) -> None:
    """A name that can't be had is passed over: it changes nothing in the game."""
    seat = move.seat
    name, by_bot = (move.latecomer, move.bot) if isinstance(move, StandInMove) else ("", False)
    if name and protocol_state.admits_latecomer(seat, name):
        protocol_state.last_players[seat] = name
        protocol_state.latecomers[seat, name] = None
    else:
        protocol_state.last_players.pop(seat, None)
        name = "" if protocol_state.is_bots_seat(seat) else protocol_state.roster.names[seat]
    if by_bot and name:
        protocol_state.bots_turns[seat, name] += begins_turn


def _make(protocol_state: ProtocolState, game: Game, piles: Piles, own: Own, seat: int) -> Move:
    action, hand = own.choices[seat], piles.held[seat].hand
    owed = Counter(dict(game.state.hidden_cost(seat, action)))
    context, places = protocol_state.context("pay", own.peer), []
    # In a secret order: paying with the first red card would show that none before it is red.
    for place in deck.mix_order(tuple(slot.cipher for slot in hand), own.identity.seed, context):
        colour = protocol_state.card_numbers.colours[
            protocol_state.reader.peek(own.peer, hand[place])
        ]
        if owed[colour]:
            owed[colour] -= 1
            places.append(place)
    places.sort()
    ciphers = [hand[place].cipher for place in places]
    shares = deck.give_shares(protocol_state.reader.keys[own.peer], ciphers, context)
    move = seat, cast(MoveData, public_json(game.state.board, action)), tuple(places), shares
    by = own.stand_ins.get(seat)
    return StandInMove(*move, by.latecomer, by.bot) if by else Move(*move)


def _read(
    protocol_state: ProtocolState, game: Game, piles: Piles, move: Move, trusted: bool
) -> _Checked:
    try:
        action = parse_action(move.action)
        # Not with the hand, even where we know it: every peer must judge alike.
        check_action(game.state, move.seat, action, None)
    except (IllegalAction, MalformedAction) as error:
        raise Rejected(reason(error)) from None
    hand = piles.held[move.seat].hand
    if len(set(move.slots)) < len(move.slots):
        raise Foul(Deed.CARD_TWICE)
    if any(place >= len(hand) for place in move.slots):
        raise Foul(Deed.NO_SUCH_CARD)
    ciphers = [hand[place].cipher for place in move.slots]
    peer = protocol_state.runners[move.seat]
    shares = shuffles.read_shares(protocol_state, peer, "pay", ciphers, move.shares, trusted)
    opened = {
        place: protocol_state.card_numbers.read(hand[place], [share])
        for place, share in zip(move.slots, shares, strict=True)
    }
    shown = as_cards(
        Counter(protocol_state.card_numbers.colours[number] for number in opened.values())
    )
    owed = game.state.hidden_cost(move.seat, action)
    if shown != owed:
        raise Foul(Deed.OTHER_CARDS, owed=cards_text(owed), shown=cards_text(shown))
    return _Checked(move.seat, action, opened, move)
