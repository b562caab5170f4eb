"""Opens every pile and hand with all the keys, and counts the cards and tickets."""

from collections import Counter

from p2p_ttr import deck
from p2p_ttr.table.steps.piles import Kind, Slot
from tests.sim.violation import require


def card_key(replica, peer, card_keys):
    """Of a live peer, with those that leavers handed to it."""
    inherited = [seal.leaver for seal in replica.protocol_state.inherited.get(peer, ())]
    return sum(card_keys[each] for each in (peer, *inherited)) % deck.group.ORDER


def check_stock(replica, card_keys):
    """For a replica that waits for a move, or has finished."""
    protocol_state = replica.protocol_state
    key = sum(card_key(replica, peer, card_keys) for peer in replica.live) % deck.group.ORDER

    def opened(slots):
        bare = (Slot(slot.kind, slot.cipher) for slot in slots)
        return [
            protocol_state.card_numbers.read(slot, [deck.share(key, slot.cipher)]) for slot in bare
        ]

    _check_cards(replica, opened)
    _check_tickets(replica, opened)


def _check_cards(replica, opened):
    game, piles, colours = (
        replica.game,
        replica.protocol_state.piles,
        replica.protocol_state.card_numbers.colours,
    )
    state, hidden = game.state, opened(piles.draw[Kind.CARD])
    require(len(hidden) == state.deck, "stock", "the deck has the wrong size")
    cards = Counter(colours[number] for number in hidden) + Counter(state.discards)
    cards.update([*filter(None, state.row), *(state.tunnel.revealed if state.tunnel else ())])
    for held, player, holding in zip(piles.held, state.players, game.holdings, strict=True):
        numbers = opened(held.hand)
        hand = Counter(colours[number] for number in numbers) + Counter(player.shown)
        require(hand.total() == player.cards, "stock", "a hand has the wrong size")
        require(not holding or +Counter(holding.hand) == hand, "stock", "a player sees other cards")
        cards += hand
        hidden += numbers
    require(sorted(hidden) == sorted(piles.hidden), "stock", "a hidden card is doubled or lost")
    require(cards == Counter(state.board.rules.cards), "stock", f"the cards are {cards}")


def _check_tickets(replica, opened):
    game, piles = replica.game, replica.protocol_state.piles
    state, rules = game.state, game.state.board.rules
    sizes = (len(piles.draw[Kind.TICKET]), len(piles.under))
    require(sizes == (state.ticket_pile, state.tickets_under), "stock", "ticket piles' sizes")
    tickets = opened(piles.draw[Kind.TICKET] + piles.draw[Kind.LONG] + piles.under)
    for seat, (held, holding) in enumerate(zip(piles.held, game.holdings, strict=True)):
        kept, offer, player = opened(held.tickets), opened(held.offer), state.players[seat]
        runs_it = replica.protocol_state.runners[seat] == replica.me
        require(runs_it == bool(holding), "stock", f"who knows seat {seat} is wrong")
        require((len(kept), len(offer)) == (player.tickets, player.offered), "stock", "offers")
        same = not holding or (holding.tickets, holding.offer) == (kept, offer)
        require(same, "stock", "a player sees other tickets")
        tickets += kept + offer + opened(held.boxed)
    require(len(set(tickets)) == len(tickets), "stock", "a ticket is doubled")
    # The tickets that a leaver put out of the game have no slots after a rebuild.
    if not (replica.gone and (rules.first_long or "box" in (rules.first_returns, rules.returns))):
        require(len(tickets) == len(state.board.tickets), "stock", "a ticket is lost")
