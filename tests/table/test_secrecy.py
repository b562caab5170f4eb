"""What can all the other peers together learn of Ann's cards and of the piles? Real group only.

A card opens to them exactly when Ann's share of it is somewhere in what they have received or
hold. The test looks for it there, at every step.
"""

import gc
from collections import Counter
from types import FunctionType, ModuleType

import pytest

from engine import Claim, Tickets, Tunnel
from engine.events import Moved, Reshuffled
from p2p_ttr import deck
from p2p_ttr.table.steps import shuffles
from p2p_ttr.table.steps.piles import Slot
from p2p_ttr.table.steps.rounds import Own
from p2p_ttr.wire.pings import Chat
from tests.table.party import ISLET, Party, any_move

SEED = 1


def everything_in(table):
    """The byte strings and large numbers that a table can reach, its paused generators' too."""
    seen, found, waiting = set(), [], [table]
    while waiting:
        item = waiting.pop()
        if id(item) in seen or isinstance(item, type | ModuleType):
            continue
        seen.add(id(item))
        if isinstance(item, bytes):
            found.append(item)
        elif isinstance(item, int) and 2**64 < item < 2**256:
            found.append(item.to_bytes(32, "little"))
        elif isinstance(item, FunctionType):
            waiting += item.__closure__ or ()
        else:
            waiting += gc.get_referents(item)
    return found


class Spies:
    """Everyone but Ann, with their keys, their processes and all that they have received."""

    def __init__(self, party):
        self.party, self.ann, self.peers = party, party.ann, party.peers[1:]
        self.leaks, self.guarded = set(), set()
        self._step = self._piles = None
        self._abandoned = []  # the piles from before a rebuild
        self._shares = {}
        self._their_returns = set()
        self._their_own = set()  # what a leaver has seen is no secret from it
        self._loot = b""
        party.on_turn = self._look

    def names(self, slots):
        """What they can read of these cards, if anything."""
        protocol_state = self.ann.replica.protocol_state
        keys = [peer.identity.card_key for peer in self.peers if peer.number in protocol_state.live]
        return [
            protocol_state.card_numbers.read(
                Slot(slot.kind, slot.cipher),
                [self._share(slot), *(deck.share(key, slot.cipher) for key in keys)],
            )
            for slot in slots
            if self._share(slot) in self._loot
        ]

    def _share(self, slot):
        if slot.cipher not in self._shares:
            self._shares[slot.cipher] = deck.share(self.ann.identity.card_key, slot.cipher)
        return self._shares[slot.cipher]

    def _look(self):
        replica = self.ann.replica
        protocol_state, piles = replica.protocol_state, replica.protocol_state.piles
        if replica.step == self._step or piles is None or is_over(self.party):
            return
        if self._piles and self._piles is not piles:
            self._abandoned += [slot for pile in self._piles.draw.values() for slot in pile]
        self._step, self._piles = replica.step, piles
        places = {f"{kind} pile": pile for kind, pile in piles.draw.items()}
        for seat, held in enumerate(piles.held):
            if protocol_state.runners[seat] != self.ann.number or seat in protocol_state.orphans:
                self._their_returns.update(slot.cipher for slot in held.offer)
                continue
            for part in ("hand", "tickets", "offer", "boxed"):
                places[f"bot's {part}" if seat else part] = getattr(held, part)
        for seat in range(1, len(piles.held)):
            if protocol_state.runners[seat] != self.ann.number:
                self._their_own.update(slot.cipher for slot in piles.held[seat].in_play)
        places = {
            at: [s for s in slots if s.cipher not in self._their_own] if "bot" in at else slots
            for at, slots in places.items()
        }
        places["returned"] = [s for s in piles.under if s.cipher not in self._their_returns]
        places["old pile"] = self._abandoned
        shares = {self._share(slot): place for place, slots in places.items() for slot in slots}
        key = protocol_state.reader.keys[self.ann.number]
        if key != self.ann.identity.card_key:  # they know the key that she has inherited
            shares |= {deck.share(key, s.cipher): at for at, slots in places.items() for s in slots}
        self._search(shares, deep=replica.step % 12 == 0)

    def _search(self, shares, deep):
        loot = {frame for peer in self.peers for frame in peer.received}
        if deep:
            loot.update(data for peer in self.peers for data in everything_in(peer.table))
        self._loot = b"".join(loot)
        identity = self.ann.identity
        keys = [identity.seed, identity.signing, identity.card_key.to_bytes(32, "little")]
        for secret, place in (shares | dict.fromkeys(keys, "keys")).items():
            self.guarded.add(place)
            if secret in self._loot:
                self.leaks.add(place)
        for peer in self.peers:
            runners, game = peer.replica.protocol_state.runners, peer.replica.game
            for seat, holding in enumerate(game.holdings if game else ()):
                assert holding is None or runners[seat] == peer.number


def takes_tunnels_back(game, seat, rng):
    routes = game.state.board.routes
    tunnels = [m for m in game.legal(seat) if isinstance(m, Claim) and routes[m.route].tunnel]
    if game.state.phase == "tunnel":
        return Tunnel()
    if Tickets() in game.legal(seat) and game.state.players[seat].tickets < 2:
        return Tickets()
    tried = Moved(seat, Tunnel()) in game.state.log
    return tunnels[0] if tunnels and not tried else any_move(game, seat, rng)


def is_over(party, peer=None):
    game = (peer or party.ann).replica.game
    return game is not None and game.state.phase == "over"


def test_all_the_others_together_can_name_no_hidden_card_or_ticket():
    party = Party(seed=SEED)
    party.ann.policy = takes_tunnels_back
    spies = Spies(party)
    party.run(lambda: party.ann.replica.step > 12)

    # They can read their own, so the search does find what is there.
    protocol_state, holding = party.ann.replica.protocol_state, party.eve.replica.game.holdings[1]
    assert holding.tickets and spies.names(protocol_state.piles.held[1].tickets) == holding.tickets
    assert protocol_state.piles.held[0].tickets and not spies.names(
        protocol_state.piles.held[0].tickets
    )

    party.run(lambda: is_over(party))
    assert not spies.leaks
    piles = {"card pile", "ticket pile", "long ticket pile", "returned"}
    assert spies.guarded == {*piles, "hand", "tickets", "offer", "boxed", "keys"}
    log = party.ann.replica.game.state.log
    assert Moved(0, Tunnel()) in log and any(isinstance(event, Reshuffled) for event in log)
    shuffled = Counter(mixed.context.purpose for mixed in protocol_state.mixes)
    assert shuffled["shuffle ticket"] > len(party.peers)


def test_a_rebuild_shows_nothing_even_with_the_leavers_key():
    party = Party(seed=SEED)
    spies = Spies(party)
    party.run(lambda: party.ann.replica.step > 20)
    party.pause_at_turn(party.ann)
    holding = party.ann.replica.game.holdings[0].copy()
    party.go_on_without(party.bob)
    protocol_state = party.ann.replica.protocol_state
    party.run(lambda: party.ann.replica.gone and not protocol_state.orphans)
    assert party.ann.replica.game.holdings[0] == holding
    party.ann.plays = True
    party.run(lambda: is_over(party))
    assert not spies.leaks
    assert spies.guarded >= {"old pile", "card pile", "hand", "bot's hand", "bot's tickets"}


@pytest.mark.parametrize("leaver", [1, 2], ids=["to a spy", "to Ann"])
def test_a_hand_over_shows_nothing_even_to_the_leaver(leaver):
    party = Party(seed=SEED, protocol=2)
    spies = Spies(party)
    party.pause_at_turn(party.ann, after=20).peers[leaver].table.leave()
    protocol_state = party.ann.replica.protocol_state
    party.run(lambda: protocol_state.inherited).ann.plays = True
    party.run(lambda: is_over(party))
    assert not spies.leaks and not protocol_state.redealt
    assert spies.guarded >= {"card pile", "ticket pile", "hand", "tickets"}
    assert ("bot's tickets" in spies.guarded) == (leaver == 2)


def test_only_its_heir_gets_a_leavers_key_and_nobody_its_seed():
    party = Party(seed=SEED, protocol=2)
    ann, eve, bob = party.peers
    party.pause_at_turn(ann, after=20).ann.table.leave()
    party.run(lambda: is_over(party, bob))
    secrets = [ann.identity.card_key.to_bytes(32, "little"), ann.identity.seed]
    for peer, known in (eve, [True, False]), (bob, [False, False]):
        loot = b"".join([*peer.received, *everything_in(peer.table)])
        assert [secret in loot for secret in secrets] == known


def test_the_spies_would_read_returned_tickets_that_were_not_shuffled_again(monkeypatch):
    shuffle = shuffles.shuffle

    def careless(protocol_state, piles):
        if list(piles) == ["ticket"]:
            return {kind: [Slot(kind, cipher) for cipher in pile] for kind, pile in piles.items()}
        return (yield from shuffle(protocol_state, piles))

    monkeypatch.setattr(shuffles, "shuffle", careless)
    party = Party(seed=SEED)
    spies = Spies(party)
    party.run(lambda: spies.leaks or is_over(party))
    assert spies.leaks & {"ticket pile", "offer"}


@pytest.mark.parametrize("where", ["wire", "process"])
def test_the_spies_would_find_a_stray_share(where):
    party = Party(seed=SEED)
    ann = party.pause_at_turn(party.ann).ann
    share = deck.share(
        ann.identity.card_key, ann.replica.protocol_state.piles.held[0].tickets[0].cipher
    )
    if where == "wire":
        ann.send(party.eve, ann.sign(Chat(1, 1, "")) + share)
    else:
        party.eve.replica.protocol_state.reader.stray = {"deep": [(share,)]}
    ann.plays = True
    spies = Spies(party)
    party.run(lambda: spies.leaks or is_over(party))
    assert spies.leaks == {"tickets"}


def test_a_payment_does_not_tell_what_the_cards_beside_it_are_not(fast):
    """Were it always the first card of its colour, none before it could have that colour."""
    five_cards = ISLET.replace("hand = 3", "hand = 5").replace("players = 4", "players = 2")
    party = Party(2, map_text=five_cards)
    ann = party.pause_at_turn(party.ann).ann
    protocol_state = ann.replica.protocol_state
    hand = protocol_state.piles.held[0].hand
    held = [
        protocol_state.card_numbers.colours[protocol_state.reader.peek(0, slot)] for slot in hand
    ]
    colour = max(held, key=held.count)
    own = Own(0, ann.identity, {0: Claim(7, ((colour, 1),))})
    paid = set()
    for step in range(40):
        protocol_state.step = step
        paid.update(ann.replica.round.make(own).moves[0].slots)
    assert len(paid) > 1 and paid == {place for place, each in enumerate(held) if each == colour}
