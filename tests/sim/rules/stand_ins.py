"""A bot moves for a person only at their wish or when their time is up, and the log says so."""

from engine.state import Phase
from p2p_ttr.wire.messages import Play, StandInMove
from tests.sim.rules.rule import Rule
from tests.sim.violation import require


class StandIns(Rule):
    def __init__(self, world, referee):
        super().__init__(world, referee)
        self._turn_began = {}  # by laptop

    def on_step(self, laptop):
        game = laptop.table.replica.game
        if game and not game.needs and game.state.phase in (Phase.TURN, Phase.FIRST_TICKETS):
            turn = len(game.state.log)
            if self._turn_began.get(laptop, (None,))[0] != turn:
                self._turn_began[laptop] = turn, self.world.clock.now

    def on_start(self, laptop, files):
        self._turn_began[laptop] = None, self._turn_began.get(laptop, (None, 0.0))[1]

    def on_signed(self, laptop, message):
        if isinstance(message.body.payload, Play) and self.world.roster.protocol > 1:
            for move in message.body.payload.moves:
                self._check(laptop, move, message.body.previous)

    def _check(self, laptop, move, head):
        roster, table, seat = self.world.roster, laptop.table, move.seat
        latecomer, by_bot = (
            (move.latecomer, move.bot) if isinstance(move, StandInMove) else ("", False)
        )
        claims_a_person = not by_bot and bool(latecomer or seat in roster.people_at(table.me))
        by_hand = (table, head, seat) in laptop.person.moved
        require(claims_a_person == by_hand, "untold", f"who moved for seat {seat} at {laptop}")
        self.world.tally["moves", "by a latecomer"] += bool(latecomer and by_hand)
        if by_bot and seat in laptop.person.stepped_out:
            self.world.tally["moves", "by autopilot"] += 1
        elif by_bot and seat not in table.hurry.seats:
            taken = self.world.clock.now - self._turn_began[laptop][1]
            in_time = roster.terms.clock is not None and taken > roster.terms.clock - 0.1
            require(in_time, "hurried", f"{laptop}'s bot moved after {taken:.0f} s")
            self.world.tally["moves", "by the clock"] += 1
