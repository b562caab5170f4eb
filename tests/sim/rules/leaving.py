"""Leaving never helps the leaver's own seat, and loses or doubles no card."""

from collections import defaultdict

from p2p_ttr import deck
from p2p_ttr.wire.messages import Play
from tests.sim.rules.rule import Rule, just_retired
from tests.sim.stock import card_key, check_stock
from tests.sim.violation import require

_COUNT_EVERY = 25  # steps


class Leaving(Rule):
    def __init__(self, world, referee):
        super().__init__(world, referee)
        self._to_count = set()
        self._checked = set()  # heads
        self._left = {}  # by head: what each seat that lacks a laptop held, and who left it
        self._dealt_anew = defaultdict(set)  # by head

    def on_step(self, laptop):
        replica = laptop.table.replica
        routine = replica.step % _COUNT_EVERY == 0 and replica.me == replica.live[0]
        if routine or just_retired(replica):
            self._to_count.add(laptop)
        if laptop in self._to_count and replica.round and replica.round.payload is Play:
            self._to_count.remove(laptop)
            check_stock(replica, self.world.card_keys)
        if replica.gone and replica.protocol_state.piles and replica.head not in self._checked:
            self._checked.add(replica.head)
            self._follow_seats(replica)

    def on_result(self, laptop):
        replica = laptop.table.replica
        winners = self._dealt_anew[replica.head] & set(laptop.game.result.outcome.winners)
        if winners and replica.roster.protocol == 1:
            self.excuse("a seat that was dealt anew won, in protocol 1")
        elif len(self._dealt_anew[replica.head]) == len(replica.roster.seats):
            self.excuse("a seat that was dealt anew won, as all were")
        else:
            require(not winners, "leaving paid", f"seats {winners} were dealt anew, and won")

    def _follow_seats(self, replica):
        state, before = replica.protocol_state, replica.heads[-2]
        left, anew = dict(self._left.get(before, {})), set(self._dealt_anew[before])
        for seat, leaver in state.orphans.items():
            if seat not in left:
                left[seat] = (leaver, self._held(replica, seat, leaver))
        for seat in sorted(left.keys() - state.orphans.keys()):
            leaver, held = left.pop(seat)
            # One who vanishes in the deal holds nothing yet, but may have seen the cards.
            is_kept = held <= self._held(replica, seat, state.runners[seat])
            if is_kept and leaver in state.farewells:
                self.world.tally["seats left", "with their own cards"] += bool(held)
            else:
                anew.add(seat)
                self._check_new_deal(replica, leaver)
        self._left[replica.head], self._dealt_anew[replica.head] = left, anew

    def _check_new_deal(self, replica, leaver):
        farewell = replica.protocol_state.farewells.get(leaver)
        laptop, world = self.world.players[leaver], self.world
        world.tally["seats left", "and dealt anew"] += 1
        if replica.roster.protocol == 1 or laptop not in self.referee.said_farewell:
            return
        if farewell is None:
            self.excuse("dealt anew, as the farewell did not reach the vote")
        else:
            lost = f"{laptop} left on purpose, and the bot has other cards"
            require(farewell.heir not in replica.live, "not handed over", lost)
            self.excuse("dealt anew, as the heir had gone too")

    def _held(self, replica, seat, peer):
        state, key = replica.protocol_state, card_key(replica, peer, self.world.card_keys)
        return {
            (slot.kind, state.card_numbers.read(slot, [deck.share(key, slot.cipher)]))
            for slot in state.piles.held[seat].in_play
        }
