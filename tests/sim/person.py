"""Whoever sits at a laptop: moves at random, and in the end gives up on those who are away.

Asked again after a restart, they choose afresh, so a forgotten move would be signed twice.
"""

from engine import Claim, Draw, Station, Tickets

_APPEAL = {Claim: 12.0, Draw: 2.0, Station: 0.5, Tickets: 0.3}
_LOOK_EVERY = 0.5


class Person:
    def __init__(self, world, laptop):
        self.patience = world.rng.choice((8, 8, 10, 14, 20))  # seconds
        self.moves = True
        self.quits_at_the_end = False
        self._world, self._laptop = world, laptop
        self._next_look = 0.0

    def act(self):
        table = self._laptop.table
        for seat in table.turns.deciders if self.moves else ():
            table.choose(seat, self._choice(table.replica.game.legal(seat)))
        if self._world.clock.now >= self._next_look:
            self._next_look = self._world.clock.now + _LOOK_EVERY
            (self._find_feeder if table.me is None else self._look_around)(table)

    def _choice(self, legal):
        rng, kinds = self._world.rng, {}
        for action in legal:
            kinds.setdefault(type(action), []).append(action)
        [actions] = rng.choices(list(kinds.values()), [_APPEAL.get(kind, 1) for kind in kinds])
        return rng.choice(actions)

    def _look_around(self, table):
        world = self._world
        for peer in table.replica.protocol_state.others(table.me):
            if (table.absence(peer) or 0) >= self.patience:
                table.wish_retired(peer)
        if self.quits_at_the_end and self._laptop.finished and table.others_are_done:
            world.clock.after(0, self._laptop.end, "went home")

    def _find_feeder(self, table):
        world = self._world
        players = [world.players[peer] for peer in table.replica.live]
        keys = [p.link_key for p in players if p.awake and world.network.joins(p, self._laptop)]
        if keys and table.feeder not in keys:
            table.feeder = world.rng.choice(keys)
