"""Decides what goes wrong, and when. Faults gather at the moments where they can do most harm."""

from engine.state import Phase
from p2p_ttr.wire.messages import Hello, Mix, MixProofs, StepBody
from tests.sim.network import Weather, between

LONGEST_SPELL = 45.0
LONGEST_DELAY = 10.0
LONGEST_STORM = 400.0

# Each is a method of Mischief.
FAULTS = (
    *("crash", "crash all", "damaged record", "damaged journal"),
    *("sleep", "slow laptop", "squall", "partition", "cut pair", "one way cut"),
    *("gone for good", "hand over"),
)

# The chance of a fault when a peer signs at such a moment, in a game that has its eye on it.
MOMENTS = {
    "keys": 0.3,
    "deal": 0.1,
    "first tickets": 0.15,
    "play": 0.006,
    "tunnel": 0.08,
    "reshuffle": 0.1,
    "vote": 0.4,
    "end of a vote": 0.3,
    "rebuild": 0.06,
    "scoring": 0.25,
    "audit": 0.25,
}
_ALWAYS = ("play", "tunnel", "vote", "end of a vote", "rebuild")


def moment_of(replica):
    protocol_state, game = replica.protocol_state, replica.game
    if replica.round is None or replica.auditing:
        return "audit"
    if replica.round.payload is Hello:
        return "keys"
    if protocol_state.piles is None:
        return "deal"
    if protocol_state.orphans:
        return "rebuild"
    if replica.round.payload in (Mix, MixProofs):
        return "reshuffle"
    if game.state.tunnel:
        return "tunnel"
    return {Phase.FIRST_TICKETS: "first tickets", Phase.OVER: "scoring"}.get(
        game.state.phase, "play"
    )


class Mischief:
    """Does nothing until `begin`. Each game gets some of the faults only, so that none is rare."""

    def __init__(self, world):
        self.calm_from = 0.0
        self._world, self._rng, self._clock = world, world.rng, world.clock
        self._budget = 0
        self._faults, self._moments = [], []
        self._until_a_vote = []
        self._voted_at = set()
        self._usual = Weather()

    def begin(self):
        world, rng = self._world, self._rng
        self._faults = rng.sample(FAULTS, rng.randint(2, 7))
        self._moments = [*_ALWAYS, *rng.sample(list(MOMENTS), 4)]
        self._budget = rng.randint(4, 18)
        self.calm_from = LONGEST_STORM + LONGEST_SPELL
        self._clock.after(LONGEST_STORM, self._calm)
        self._clock.after(rng.uniform(0, 10), self._out_of_the_blue)
        self._usual = Weather(
            rng.choice((0, 0.002, 0.02)), rng.choice((0, 0.05)), rng.choice((0, 0.02)), 2.0
        )
        world.network.weather = self._usual
        if len(world.players) > 2 and rng.random() < 0.15:
            world.tally["faults", "pair cut for the whole game"] += 1
            one, other = rng.sample(world.players, 2)
            world.note(one, f"never reaches {other}")
            world.network.cut(between([one], [other]))
        for laptop in world.players:
            laptop.person.quits_at_the_end = rng.random() < 0.3

    def on_signing(self, laptop, raw):
        replica = laptop.table.replica
        _, body = replica.roster.open(raw)
        vote = isinstance(body, StepBody) and replica.roster.open_step(raw).vote
        if vote:
            self._world.note(laptop, f"votes at step {body.step} to go on without {vote.gone}")
            self._voted_at.add(body.step)
            for end in self._until_a_vote:
                self._clock.after(self._rng.choice((0, 0.01, 1, 5)) * self._rng.random(), end)
                self._world.tally["faults", "return at a vote"] += 1
            self._until_a_vote = []
        self._tempt("vote" if vote else moment_of(replica), laptop)

    def on_step(self, laptop):
        if laptop.table.replica.step - 1 in self._voted_at:
            self._tempt("end of a vote", laptop)

    def _tempt(self, moment, laptop):
        if self._budget and moment in self._moments and self._rng.random() < MOMENTS[moment]:
            self._strike(moment, laptop if self._rng.random() < 0.6 else None)

    def _out_of_the_blue(self):
        if self._budget:
            self._strike("any time", None)
            self._clock.after(self._rng.expovariate(1 / 30), self._out_of_the_blue)

    def _strike(self, moment, victim):
        world, kind = self._world, self._rng.choice(self._faults)
        awake = [laptop for laptop in world.laptops if laptop.awake]
        victim = victim or (awake and self._rng.choice(awake))
        if not victim or getattr(self, kind.replace(" ", "_"))(victim) is False:
            return
        world.note(victim, f"{kind} ({moment})")
        world.tally["faults", kind] += 1
        world.tally["moments", moment] += 1
        self._budget -= 1
        if not self._budget:
            self._clock.after(LONGEST_SPELL, self._calm)

    def _calm(self):
        self._budget = 0
        self._usual = self._world.network.weather = Weather()
        self.calm_from = min(self.calm_from, self._clock.now + LONGEST_SPELL)

    def _for_a_spell(self, end, at_least=0.0):
        """Ends it after a moment, or after long enough for a vote, or just as one is cast."""
        pending = [end]

        def end_once():
            if pending:
                pending.pop()()

        length = self._rng.choice((0.05, 2, 2, 12, 25, LONGEST_SPELL))
        if length == LONGEST_SPELL and not at_least:
            self._until_a_vote.append(end_once)
        self._clock.after(max(at_least, length * self._rng.uniform(0.5, 1)), end_once)

    def _soon(self, victim, then):
        victim.crash_after(self._rng.randrange(2 * len(self._world.players) + 2), then)

    def _keep_frames_or_not(self, victim):
        victim.backlog = self._rng.choice((None, []))

    def _can_be_spared(self, victim):
        table, players = victim.table, self._world.players
        others = () if table.me is None else table.replica.protocol_state.others(table.me)
        return any(players[peer] not in self._world.leavers for peer in others)

    # The faults. One that returns False did not apply.

    def crash(self, victim):
        def restart():
            self._keep_frames_or_not(victim)
            self._for_a_spell(victim.start)

        self._soon(victim, restart)

    def crash_all(self, victim):
        def the_rest():
            for laptop in self._world.laptops:
                if laptop.running or laptop is victim:
                    laptop.crash()
                    self._for_a_spell(laptop.start)

        self._soon(victim, the_rest)

    def damaged_record(self, victim):
        def restart():
            victim.disk.damage(victim.disk.record)
            self._for_a_spell(victim.start)

        self._soon(victim, restart)

    def damaged_journal(self, victim):
        def restart():
            victim.disk.damage(victim.disk.journal)
            self._world.referee.on_damaged_journal(victim)
            # Nobody could tell it of a move that is still in the air.
            self._for_a_spell(victim.start, at_least=LONGEST_DELAY + 1)

        self._soon(victim, restart)

    def sleep(self, victim):
        def wake():
            if victim.running:
                victim.wake()

        self._keep_frames_or_not(victim)
        victim.sleep()
        self._for_a_spell(wake)

    def slow_laptop(self, victim):
        victim.slowness = self._rng.choice((0.5, 4, 12))
        self._for_a_spell(lambda: setattr(victim, "slowness", 0.0))

    def squall(self, _):
        network, rng = self._world.network, self._rng
        network.weather = Weather(rng.uniform(0.1, 0.7), 0.3, rng.random(), LONGEST_DELAY)
        self._for_a_spell(lambda: setattr(network, "weather", self._usual))

    def partition(self, victim):
        laptops = self._world.laptops
        side = [victim, *self._rng.sample(laptops, self._rng.randrange(len(laptops) // 2 + 1))]
        self._cut(between(side, [laptop for laptop in laptops if laptop not in side]))

    def cut_pair(self, victim):
        others = [laptop for laptop in self._world.laptops if laptop is not victim]
        self._cut(between([victim], [self._rng.choice(others)]))

    def one_way_cut(self, victim):
        links = between([victim], self._world.laptops)
        self._cut(self._rng.choice((links[::2], links[1::2], self._rng.sample(links, 2))))

    def _cut(self, links):
        self._world.network.cut(links)
        self._for_a_spell(lambda: self._world.network.mend(links))

    def gone_for_good(self, victim):
        if not self._can_be_spared(victim):
            return False
        self._world.leavers.append(victim)
        self._world.tally["faults", "gone for good: the host"] += victim.table.me == 0
        self._soon(victim, lambda: victim.end("gone for good"))
        return True

    def hand_over(self, victim):
        if victim in self._world.leavers or not self._can_be_spared(victim):
            return False
        self._clock.after(0, self._world.hand_over, victim)
        return True
