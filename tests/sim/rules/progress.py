"""No single player can hold up a table for ever."""

from tests.sim.rules.rule import Rule
from tests.sim.violation import require

# Seconds of calm in which no honest laptop ends a step.
STUCK_AFTER = 100.0  # too soon for a vote on a staller to hide a deadlock
HELD_UP_AFTER = 2400.0  # if a liar is there, or somebody thinks
MOST_STEPS = 20_000


class Progress(Rule):
    def __init__(self, world, referee):
        super().__init__(world, referee)
        self._reached = set()
        self._last_progress = 0.0
        self._thought_at = 0.0

    def on_step(self, laptop):
        if (place := (laptop, laptop.table.replica.head)) not in self._reached:
            self._reached.add(place)
            self._last_progress = self.world.clock.now

    def on_failure(self, laptop, failure):
        if laptop.table.ending_is_lost and self.world.clock.now > self.world.mischief.calm_from:
            for other in self.world.honest:
                has_it = (
                    other.awake and other.finished and laptop.table.me in other.table.replica.live
                )
                within_reach = has_it and self.world.network.joins(laptop, other)
                require(not within_reach, "stuck", f"{other} keeps the ending from {laptop}")

    def look_in(self):
        world, now = self.world, self.world.clock.now
        if any(now < laptop.person.thinks_until for laptop in world.players):
            self._thought_at = now
        # Nobody can hurry the last player at a table, who holds up no other.
        alone = (
            each.person.thinks_until
            for each in world.players
            if each.table.replica.live == (each.table.me,)
        )
        calm_for = now - max(world.mischief.calm_from, self._last_progress, *alone)
        patient = world.liars or now - self._thought_at < STUCK_AFTER
        endless = any(laptop.table.replica.step > MOST_STEPS for laptop in world.laptops)
        if endless or calm_for > (HELD_UP_AFTER if patient else STUCK_AFTER):
            stuck = [each for each in world.unfinished() if now >= each.person.thinks_until]
            if not endless and all(self._faces_two_liars(laptop) for laptop in stuck):
                for laptop in stuck:
                    self.excuse("held up by two liars together")
                    laptop.end("gave up")
                return
            require(False, "stuck", "; ".join(map(_standing, stuck)))

    def _faces_two_liars(self, laptop):
        return sum(liar.table.me in laptop.table.replica.live for liar in self.world.liars) > 1


def _standing(laptop):
    table, due = laptop.table, laptop.table.replica.round
    return (
        f"{laptop} at step {table.replica.step} ({due and due.payload.__name__}) "
        f"with {table.replica.live} lacks {table.replica.missing}, "
        f"wishes {table.ballot.wish}, voted {table.ballot.my_vote}"
    )
