"""Decides what goes wrong, and when. Faults gather at the moments where they can do most harm."""

from engine.state import Phase
from p2p_ttr.wire.messages import Hello, Mix, MixProofs, StepBody
from tests.sim.liar import LIES
from tests.sim.network import Weather, between

LONGEST_SPELL = 45.0
LONGEST_DELAY = 10.0

# Each is a method of Mischief.
FAULTS = (
    *("crash", "crash all", "damaged record", "damaged journal", "lost tail", "old backup"),
    *("sleep", "slow laptop", "squall", "partition", "cut pair", "one way cut"),
    *("gone for good", "hand over", "clock jump", "long thinking"),
)
# What gives each lie its occasion.
_OCCASIONS = {
    "never votes": ("sleep", "gone for good"),
    "replays votes": ("sleep", "partition"),
    "votes both ways": ("sleep", "partition"),
    "another history": ("lost tail",),
    "hides a move": ("damaged journal", "old backup"),
    "lone vote": ("lie", "hand over"),
    "false pings": ("lie",),
}

# The chance of a fault when a peer signs at such a moment, in a game that has its eye on it.
MOMENTS = {
    "keys": 0.3,
    "deal": 0.1,
    "first tickets": 0.15,
    "play": 0.03,
    "tunnel": 0.08,
    "reshuffle": 0.1,
    "vote": 0.4,
    "end of a vote": 0.3,
    "rebuild": 0.06,
    "scoring": 0.25,
    "audit": 0.25,
}
_FOR_LIARS_TOO = ("sleep", "partition", "cut pair", "one way cut")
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
        self._after_steps = []
        self._voted_at = set()
        self._usual = Weather()
        self._usual_gap = 0.0

    def begin(self, faults=(), lies=()):
        world, rng = self._world, self._rng
        self._faults = list(faults) or rng.sample(FAULTS, rng.randint(1, 5))
        if len(world.laptops) == 1:  # every guest has left the lobby
            self._faults = [fault for fault in self._faults if "cut" not in fault] or ["crash"]
        self._moments = [*_ALWAYS, *rng.sample(list(MOMENTS), 3)]
        self._budget = rng.choice((2, 3, 4, 5, 6, 8, 14))
        self._usual_gap = rng.choice((10, 30, 200))
        self._clock.after(rng.uniform(0, 10), self._out_of_the_blue)
        self._usual = Weather(
            rng.choice((0, 0, 0.002, 0.02)), rng.choice((0, 0.05)), rng.choice((0, 0, 0.02)), 2.0
        )
        world.network.weather = self._usual
        if len(world.players) > 2 and rng.random() < 0.2:
            self._block_inbound(rng.sample(world.players, rng.randint(2, len(world.players) - 1)))
        for laptop in world.players:
            laptop.person.quits_at_the_end = laptop.honest and rng.random() < 0.3
            laptop.disk.back_up()
        lies = lies or rng.sample(LIES, rng.choice((1, 1, 2, 3)))
        for liar in world.liars:
            world.note(liar, f"will lie: {', '.join(lies)}")
            liar.begin(lies)
            self._faults += [fault for lie in lies for fault in _OCCASIONS.get(lie, ())] * 2

    def expect_trouble_for(self, seconds):
        self.calm_from = max(self.calm_from, self._clock.now + seconds)

    def after_steps(self, steps, action):
        """Once an honest laptop is that much further than any is now."""
        furthest = max(laptop.table.replica.step for laptop in self._world.honest)
        self._after_steps.append((furthest + steps, action))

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
            if self._until_a_vote and self._rng.random() < 0.5:
                self._lose_the_vote(laptop)
            self._until_a_vote = []
        self._tempt("vote" if vote else moment_of(replica), laptop)

    def on_step(self, laptop):
        step = laptop.table.replica.step
        if step - 1 in self._voted_at:
            self._tempt("end of a vote", laptop)
        if "old backup" in self._faults and self._rng.random() < 0.15:
            self._clock.after(0, laptop.disk.back_up)
        for due in [each for each in self._after_steps if each[0] <= step]:
            self._after_steps.remove(due)
            self._clock.after(0, due[1])

    def _lose_the_vote(self, voter):
        """It may yet be carried at the voter's laptop, just as the leaver is back at the others."""
        world, links = self._world, between([voter], self._world.players)[::2]
        world.note(voter, "is not heard for a while")
        world.tally["faults", "lost vote"] += 1
        world.network.cut(links)
        self.expect_trouble_for(6)
        self._clock.after(self._rng.uniform(1, 6), world.network.mend, links)

    def _block_inbound(self, laptops):
        """They only dial out, so no two of them ever have a link."""
        self._world.tally["faults", "peers that only dial out"] += 1
        self._world.note(laptops, "only dial out")
        self._world.network.cut(between(laptops, laptops))

    def _tempt(self, moment, laptop):
        if self._budget and moment in self._moments and self._rng.random() < MOMENTS[moment]:
            self._strike(moment, laptop if self._rng.random() < 0.6 else None)

    def _out_of_the_blue(self):
        if self._budget:
            self._strike("any time", None)
            self._clock.after(self._rng.expovariate(1 / self._usual_gap), self._out_of_the_blue)

    def _strike(self, moment, victim):
        world, kind = self._world, self._rng.choice(self._faults)
        awake = [laptop for laptop in world.laptops if laptop.awake]
        victim = victim or (awake and self._rng.choice(awake))
        if victim and not victim.honest and kind not in _FOR_LIARS_TOO:
            victim = self._rng.choice(world.honest)
        if not (victim and victim.awake):
            return
        if getattr(self, kind.replace(" ", "_"))(victim) is False:
            return
        world.note(victim, f"{kind} ({moment})")
        world.tally["faults", kind] += 1
        world.tally["moments", moment] += 1
        self._budget -= 1

    def _for_a_spell(self, end, at_least=0.0):
        """Ends it after a moment, or after long enough for a vote, or just as one is cast."""
        pending = [end]

        def end_once():
            if pending:
                self._world.stir()
                pending.pop()()

        length = self._rng.choice((0.05, 2, 2, 12, 25, LONGEST_SPELL, LONGEST_SPELL))
        if length == LONGEST_SPELL and not at_least:
            self._until_a_vote.append(end_once)
        length = max(at_least, length * self._rng.uniform(0.5, 1))
        self.expect_trouble_for(length + LONGEST_DELAY)
        self._clock.after(length, end_once)

    def _soon(self, victim, then):
        victim.crash_after(self._rng.randrange(2 * len(self._world.players) + 2), then)

    def _set_back(self, victim, spoil, journal):
        def resume():
            victim.start()
            for liar in self._world.liars if victim.running else ():
                liar.on_setback(victim, journal)

        def spoil_and_resume():
            if victim.running or victim.fate:
                return
            spoil()
            self._world.referee.on_setback(victim, journal)
            # No frame outlives its sender by long, and nobody could tell it of one in the air.
            self._for_a_spell(resume, at_least=LONGEST_DELAY + 1 if journal else 0)

        self._soon(victim, spoil_and_resume)

    def _keep_frames_or_not(self, victim):
        victim.backlog = self._rng.choice((None, []))

    def _can_be_spared(self, victim):
        table, players = victim.table, self._world.players
        others = () if table.me is None else table.replica.protocol_state.others(table.me)
        stayers = [players[peer] for peer in others if players[peer].honest]
        return any(laptop not in self._world.leavers for laptop in stayers)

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
        self._set_back(victim, lambda: victim.disk.damage(victim.disk.record), journal=False)

    def lost_tail(self, victim):
        step = victim.table.replica.step
        kept = max(0, step - self._rng.choice((1, 2, 3, 5, 8, 13)))
        self._set_back(victim, lambda: victim.disk.cut_record(kept), journal=False)

    def damaged_journal(self, victim):
        self._set_back(victim, lambda: victim.disk.damage(victim.disk.journal), journal=True)

    def old_backup(self, victim):
        if not victim.disk.backup:
            return False
        self._set_back(victim, victim.disk.restore_backup, journal=True)
        return True

    def clock_jump(self, victim):
        """The date is set anew, mostly back, and most often while the laptop is off."""
        victim.date_offset += self._rng.choice((-1, -1, 1)) * self._rng.choice((5, 3600, 4e7))
        if self._rng.random() < 0.7:
            self.crash(victim)

    def long_thinking(self, victim):
        if victim.table.me is None:
            return False
        victim.person.next_thought = self._rng.choice((60, 290, 320, 345, 400, 700, 3000))
        return True

    def lie(self, _):
        return self._rng.choice(self._world.liars).lie_now()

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
