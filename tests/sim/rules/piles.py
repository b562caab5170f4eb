"""A peer whose journal is whole gives no share on a pile that another history has opened."""

from collections import defaultdict

from p2p_ttr import deck
from p2p_ttr.deck.group import SIZE
from p2p_ttr.wire.messages import Reveal, Shares
from tests.sim.rules.rule import Rule, is_on
from tests.sim.stock import card_key
from tests.sim.violation import require

_DEEPEST = 5  # a peer that gives any share on a pile in a step gives one this near its top


class Piles(Rule):
    def __init__(self, world, referee):
        super().__init__(world, referee)
        self._opened = defaultdict(dict)  # by laptop and pile: its latest shares on that pile
        self._revealed = {}

    def on_signed(self, laptop, message):
        replica, payload = laptop.table.replica, message.body.payload
        if message.vote:
            return
        if reveal := self._revealed.get(laptop):
            self._check(laptop, reveal, "plays on, though its seed is public")
        if isinstance(payload, Reveal):
            self._revealed[laptop] = message
        if isinstance(payload, Shares) and len(replica.live) > 1:  # else nobody gets them
            for pile in self._piles_opened(replica, payload):
                if earlier := self._opened[laptop].get(pile):
                    self._check(laptop, earlier, "opens a pile in a second history")
                self._opened[laptop][pile] = message

    def _check(self, laptop, earlier, deed):
        replica = laptop.table.replica
        if not is_on(replica, earlier):
            whole = earlier.raw not in self.referee.lost
            require(not whole, "opened twice", f"{laptop} {deed}, at step {replica.step}")
            self.excuse("a pile opened in two histories, after a lost journal")

    def _piles_opened(self, replica, shares):
        """Each is known by its bottom card."""
        piles, data = replica.protocol_state.piles, shares.data
        given = {data[at : at + SIZE] for at in range(0, len(data), SIZE)}
        key = card_key(replica, replica.me, self.world.card_keys)
        return [
            pile[-1].cipher[0]
            for pile in piles.draw.values()
            if any(deck.share(key, slot.cipher) in given for slot in pile[:_DEEPEST])
        ]
