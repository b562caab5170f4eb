"""One table of real peers, with clock, network and disk replaced. A seed decides everything."""

import random
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from maps import load_map, parse_map
from p2p_ttr.store.seat_folder import FORMAT, Secrets
from p2p_ttr.table import Identity, Roster
from p2p_ttr.table.stalling import STALL_AFTER
from p2p_ttr.wire.codec import pack
from p2p_ttr.wire.messages import PROTOCOL, Header, Seat
from tests.sim.clock import Clock
from tests.sim.disk import Disk
from tests.sim.laptop import Laptop
from tests.sim.mischief import Mischief
from tests.sim.network import Network
from tests.sim.referee import Referee
from tests.sim.shortcuts import shortcuts
from tests.sim.violation import require

# Seconds of calm in which no peer ends a step. It is too soon for a vote to hide a deadlock.
STUCK_AFTER = STALL_AFTER / 3
MOST_STEPS = 20_000
_NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")

SPRINT = "sprint"


@cache
def game_map(name, edition=""):
    """A sprint is a map of one's own: New York for up to six, with a few turns each."""
    if name != SPRINT:
        return load_map(name, edition)
    text = load_map("new-york").text
    return parse_map(text.replace("max_players = 4", "max_players = 6\nlast_round_at = 12"))


@dataclass(frozen=True)
class Setting:
    board: str = "new-york"
    edition: str = ""
    peers: int = 3
    bots: int = 0
    watchers: int = 0
    real_group: bool = False


@contextmanager
def open_world(setting, seed, trace=None):
    with TemporaryDirectory(prefix="ttr-sim-") as folder, shortcuts(setting.real_group):
        world = World(setting, seed, Path(folder), trace)
        try:
            yield world
        finally:
            for laptop in world.laptops:
                laptop.disk.files.close()


class World:
    def __init__(self, setting, seed, folder, trace):
        self.rng = rng = random.Random(f"world {seed}")
        self.clock = Clock()
        self.tally = Counter()
        self.network = Network(self.clock, rng, self.tally)
        self.leavers = []  # those who have set out to go for good
        self._trace = trace
        names = [*_NAMES[: setting.peers], *(f"Watcher {n + 1}" for n in range(setting.watchers))]
        secrets = {n: Secrets(FORMAT, *(rng.randbytes(32) for _ in range(3)), "") for n in names}
        identities = [Identity(each.signing, each.seed) for each in secrets.values()]
        self.card_keys = [identity.card_key for identity in identities]
        members = [i.member(n, secrets[n].link) for i, n in zip(identities, names, strict=True)]
        self.roster = _roster(setting, members[: setting.peers], rng)
        self.referee, self.mischief = Referee(self), Mischief(self)
        self.laptops = [
            Laptop(self, name, own.link, Disk(folder / name, own, self.roster, rng))
            for name, own in secrets.items()
        ]
        self.players, self.watchers = self.laptops[: setting.peers], self.laptops[setting.peers :]
        for laptop in self.laptops:
            self.network.laptops[laptop.link_key] = laptop
            laptop.start()
        self._look_in()

    def note(self, laptop, text):
        if self._trace:
            self._trace(f"{self.clock.now:9.3f}  {laptop}: {text}")

    def hand_over(self, laptop):
        if laptop.awake and laptop not in self.leavers:
            self.leavers.append(laptop)
            laptop.table.leave()
            laptop.stir()

    def run_until(self, condition):
        while not condition():
            self.clock.advance()

    def run_for(self, seconds):
        deadline = self.clock.now + seconds
        self.run_until(lambda: self.clock.now >= deadline)

    def finish(self):
        """Plays to the end and checks it. Returns a replica of each side that got there."""
        while self._unfinished():
            self.run_for(0.5)
        self.run_for(0.1)
        return self.referee.judge()

    def _look_in(self):
        self.clock.after(1, self._look_in)
        quiet_since = max(self.mischief.calm_from, self.referee.last_progress)
        endless = any(laptop.table.replica.step > MOST_STEPS for laptop in self.laptops)
        if endless or self.clock.now > quiet_since + STUCK_AFTER:
            require(False, "stuck", "; ".join(map(_standing, self._unfinished())))

    def _unfinished(self):
        def owes_an_end(laptop):
            table = laptop.table
            if laptop.fate or (laptop.running and laptop.finished):
                return False
            if table.me is not None:
                return table.me not in table.ballot.farewells
            # A watcher may have followed a side that is no more, or whose players have all left.
            left = [p for p in self.players if p.table.me in table.replica.live and not p.fate]
            feeders = [p for p in left if p.link_key == table.feeder] or left
            logs = [p.table.replica.heads for p in feeders if p not in self.leavers]
            return any(table.replica.head in heads for heads in logs)

        return [laptop for laptop in self.laptops if owes_an_end(laptop)]


def _standing(laptop):
    table = laptop.table
    return (
        f"{laptop} at step {table.replica.step} with {table.replica.live} lacks "
        f"{table.replica.missing}, wishes {table.ballot.wish}, voted {table.ballot.my_vote}"
    )


def _roster(setting, members, rng):
    seats = [Seat(member.name, peer) for peer, member in enumerate(members)]
    for number in range(setting.bots):
        seats.insert(rng.randint(1, len(seats)), Seat(f"Bot {number + 1}", 0, "easy"))
    chosen = game_map(setting.board, setting.edition)
    table, edition = rng.randbytes(32), chosen.board.edition
    header = Header(PROTOCOL, table, chosen.text, edition, tuple(members), tuple(seats), None)
    return Roster(pack(header))
