"""One table of real peers, with clock, network and disk replaced. A seed decides everything."""

import random
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from p2p_ttr.client.commands import HandOver
from p2p_ttr.store.seat_folder import FORMAT, Secrets
from p2p_ttr.table import Identity, Roster
from p2p_ttr.wire.codec import pack
from p2p_ttr.wire.headers import LATEST_PROTOCOL, Header2, Player, Terms
from p2p_ttr.wire.messages import Header, Seat
from tests.sim import quiet
from tests.sim.boards import game_map
from tests.sim.clock import Clock
from tests.sim.disk import Disk
from tests.sim.laptop import Laptop
from tests.sim.liar import Liar
from tests.sim.lobby_world import LobbyWorld
from tests.sim.mischief import Mischief
from tests.sim.network import Network
from tests.sim.referee import Referee
from tests.sim.shortcuts import shortcuts, simulated_system

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")
_LOOK_EVERY = 1.1  # so that each laptop pings between two jumps


@dataclass(frozen=True)
class Setting:
    board: str = "new-york"
    edition: str = ""
    peers: int = 3
    bots: int = 0
    sharers: int = 0  # people at another's laptop
    host_plays: bool = True
    restless: bool = False  # people step out, come late and nudge
    clock: int | None = None
    watchers: int = 0
    real_group: bool = False
    protocol: int = LATEST_PROTOCOL
    liars: int = 0
    faults: tuple[str, ...] = ()  # by default the seed picks some
    lies: tuple[str, ...] = ()  # likewise
    lobby: str = ""  # "first game" or "rematch": a simulated lobby then settles players and board


@contextmanager
def open_world(setting, seed, trace=None):
    with TemporaryDirectory(prefix="ttr-sim-") as folder, shortcuts(setting.real_group):
        world = World(setting, seed, Path(folder), trace)
        try:
            with simulated_system(world):
                for laptop in world.laptops:
                    laptop.start()
                yield world
        finally:
            for laptop in world.laptops:
                if laptop.running:
                    laptop.disk.close()


class World:
    def __init__(self, setting, seed, folder, trace):
        self.rng = rng = random.Random(f"world {seed}")
        self.clock = Clock()
        self.tally = Counter()
        self.network = Network(self.clock, rng, self.tally)
        self.leavers = []  # those who have set out to go for good
        self.stirred_at = 0.0  # when more than the usual pings last happened
        self.jumps = False  # over quiet spells, which makes timers late
        self._trace = trace
        if setting.lobby:
            self.roster, secrets = _gather(setting, seed, trace, self.tally)
        else:
            secrets = {name: _secrets(rng) for name in NAMES[: setting.peers]}
            self.roster = _roster(setting, secrets, rng)
        liars = min(setting.liars, len(secrets) - 1)
        lying = rng.sample(list(secrets), liars)
        secrets |= {f"Watcher {n + 1}": _secrets(rng) for n in range(setting.watchers)}
        self.laptops = [
            (Liar if name in lying else Laptop)(
                self, name, Disk(folder / name, own, self.roster, rng)
            )
            for name, own in secrets.items()
        ]
        self.current = self.laptops[0]  # whose clocks the code reads
        peers = len(self.roster.members)
        self.players, self.watchers = self.laptops[:peers], self.laptops[peers:]
        self.honest = [laptop for laptop in self.players if laptop.honest]
        self.liars = [laptop for laptop in self.players if not laptop.honest]
        self.card_keys = [_identity(laptop.disk.secrets).card_key for laptop in self.players]
        self.network.laptops = {laptop.link_key: laptop for laptop in self.laptops}
        self.referee, self.mischief = Referee(self), Mischief(self)
        self.clock.routinely_after(_LOOK_EVERY, self._look_in)

    def stir(self):
        self.stirred_at = self.clock.now

    def note(self, laptop, text):
        self.stir()
        if self._trace:
            self._trace(f"{self.clock.now:9.3f}  {laptop}: {text}")

    def hand_over(self, laptop):
        if laptop.at_the_table and laptop not in self.leavers and not laptop.finished:
            self.leavers.append(laptop)
            laptop.obey(HandOver())

    def run_until(self, condition):
        while not condition():
            self.clock.advance()

    def run_for(self, seconds):
        over = []
        self.clock.after(seconds, over.append, True)
        self.run_until(lambda: over)

    def finish(self):
        """Plays to the end and checks it. Returns a replica of each side that got there."""
        while self.unfinished():
            deadline = self.clock.now + 0.25
            while self.clock.now < deadline:
                self.clock.advance()
        self.run_for(0.1)
        return self.referee.judge()

    def unfinished(self):
        def owes_an_end(laptop):
            table = laptop.table
            shown = laptop.running and (laptop.finished or laptop.game.result)
            if laptop.fate or shown or not laptop.honest:
                return False
            if table.me is not None:
                return table.me not in table.ballot.farewells
            # A watcher may have followed a side that is no more, or whose players have all left.
            left = [p for p in self.players if p.table.me in table.replica.live and not p.fate]
            feeders = [p for p in left if p.link_key == table.feeder] or left
            logs = [p.table.replica.heads for p in feeders if p.honest and p not in self.leavers]
            return any(table.replica.head in heads for heads in logs)

        return [laptop for laptop in self.laptops if owes_an_end(laptop)]

    def _look_in(self):
        self.referee.look_in()
        if self.jumps:
            quiet.jump(self)
        self.clock.routinely_after(_LOOK_EVERY, self._look_in)


def _secrets(rng):
    return Secrets(FORMAT, *(rng.randbytes(32) for _ in range(3)), "")


def _identity(secrets):
    return Identity(secrets.signing, secrets.seed)


def _gather(setting, seed, trace, tally):
    lobby = LobbyWorld(seed, trace, setting.protocol, sharing=False)
    lobby.play() if setting.lobby == "rematch" else lobby.first_game()
    tally.update(
        {("in lobbies", name): n for (kind, name), n in lobby.tally.items() if kind == "faults"}
    )
    seats = {laptop.name: laptop.game for laptop in (*lobby.people, lobby.newcomer)}
    roster, secrets = lobby.roster, {}
    for member in roster.members:
        identity = seats[member.name].identity
        secrets[member.name] = Secrets(FORMAT, identity.signing, identity.seed, member.link_key, "")
    return roster, secrets


def _roster(setting, secrets, rng):
    header, seat = (Header, Seat) if setting.protocol == 1 else (Header2, Player)
    members = [_identity(own).member(name, own.link) for name, own in secrets.items()]
    seats = [seat(member.name, peer) for peer, member in enumerate(members)]
    seats = seats if setting.host_plays else seats[1:]
    for number in range(setting.bots):
        seats.insert(rng.randint(1, len(seats)), seat(f"Bot {number + 1}", 0, "easy"))
    for number in range(setting.sharers):
        seats.insert(
            rng.randint(0, len(seats)), seat(f"Friend {number + 1}", rng.randrange(len(members)))
        )
    chosen = game_map(setting.board, setting.edition)
    game = (setting.protocol, rng.randbytes(32), chosen.text, chosen.board.edition)
    terms = [Terms(clock=setting.clock)] if setting.clock else []
    return Roster(pack(header(*game, tuple(members), tuple(seats), None, *terms)))
