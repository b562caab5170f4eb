"""Whoever sits at a laptop: moves at random, and in the end gives up on those who are away.

Asked again after a restart, they choose afresh, so a forgotten move would be signed twice.
"""

from engine import Claim, Draw, Station, Tickets
from p2p_ttr.client.commands import MakeMove, VoteOut

_APPEAL = {Claim: 12.0, Draw: 3.0, Station: 0.5, Tickets: 0.5}
_LOOK_EVERY = 0.45


def random_move(legal, rng):
    kinds = {}
    for action in legal:
        kinds.setdefault(type(action), []).append(action)
    [actions] = rng.choices(list(kinds.values()), [_APPEAL.get(kind, 1) for kind in kinds])
    return rng.choice(actions)


class Person:
    def __init__(self, world, laptop):
        self.patience = world.rng.choice((8, 8, 8, 10, 14, 20))  # seconds
        self.moves = True
        self.next_thought = 0.0  # seconds that the next decision will take
        self.thinks_until = 0.0
        self.quits_at_the_end = False
        self.stepped_out = set()  # the seats for which autopilot was ever asked
        self.moved = set()  # each table, head and seat
        self._world, self._laptop = world, laptop
        self._next_look = 0.0

    def act(self):
        """Whenever the laptop has nothing to do. Returns whether it has now."""
        table, now = self._laptop.table, self._world.clock.now
        acted = False
        if now >= self._next_look:
            self._next_look = now + _LOOK_EVERY
            acted = self._find_feeder(table) if table.me is None else self._look_around(table)
        return acted or (self.moves and self._move(table))

    def after_a_failure(self):
        """Does as the last words say."""
        laptop = self._laptop
        table = laptop.table
        if table.me in table.ballot.farewells:
            laptop.end("handed over")
        elif table.ending_is_lost and not table.turns.halted:
            laptop.end("lacks the ending")
        elif not table.turns.halted:
            laptop.end("dismissed")
        else:
            self._world.mischief.expect_trouble_for(20)
            self._world.clock.after(self._world.rng.choice((0.5, 3, 15)), laptop.start)

    def _move(self, table):
        world, laptop = self._world, self._laptop
        seats = [seat for seat in table.turns.deciders if not laptop.game._bots.level(seat)]
        if not seats or self._is_thinking():
            return False
        action = random_move(table.replica.game.legal(seats[0]), world.rng)
        self.moved.add((table, table.replica.head, seats[0]))
        laptop.obey(MakeMove(action, laptop.game.asked(seats[0])), seats[0])
        return True

    def _is_thinking(self):
        world = self._world
        if seconds := self.next_thought:
            self.next_thought, self.thinks_until = 0.0, world.clock.now + seconds
            world.clock.after(seconds, world.stir)
            world.note(self._laptop, f"thinks for {seconds:.0f} s")
        return world.clock.now < self.thinks_until

    def _look_around(self, table):
        laptop, notes = self._laptop, self._laptop.disk.folder.notes
        if notes.left:
            laptop.quit(lambda: laptop.end("handed over"))
            return True
        if notes.finished and laptop.game.result and self.quits_at_the_end:
            laptop.quit(lambda: laptop.end("went home"))
            return True
        wish = table.ballot.wish
        for peer in table.replica.live if table.replica.round else ():
            if (table.absence(peer) or 0) >= self.patience:
                laptop.obey(VoteOut(table.roster.members[peer].name))
        return table.ballot.wish != wish

    def _find_feeder(self, table):
        world = self._world
        players = [world.players[peer] for peer in table.replica.live]
        keys = [p.link_key for p in players if p.awake and world.network.joins(p, self._laptop)]
        if keys and table.feeder not in keys:
            table.feeder = world.rng.choice(keys)
        return False
