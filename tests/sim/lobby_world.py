"""Friends gather for a game and then for its rematch, while things go wrong. A seed decides all."""

import random
from collections import Counter

from maps import parse_map
from p2p_ttr.lobby import effects
from p2p_ttr.lobby.host import GUEST_PATIENCE, LobbyHost
from p2p_ttr.lobby.seating import Seating
from p2p_ttr.lobby.view import map_digest
from p2p_ttr.wire.headers import Terms
from p2p_ttr.wire.lobby_messages import MapFile, Person
from tests.sim.boards import SPRINT, game_map
from tests.sim.clock import Clock
from tests.sim.lobby_laptop import LobbyLaptop
from tests.sim.network import Network, Weather, between
from tests.sim.violation import require

FAULTS = (
    *("kill", "kill_at_an_act", "sleep", "squall", "partition"),
    *("leave", "change_the_table", "start_early", "newcomer"),
    *("remove", "reorder", "repaint"),
)
STORM = 30.0  # seconds in which faults begin
LONGEST_SPELL = 40.0
# After the last fault. It covers a guest's patience with a dead host, and then one more try.
STUCK_AFTER = 120.0
_NAMES = ("Ada", "Bo", "Cy", "Di")
_MOMENTS = (effects.OpenTable, effects.Send, effects.KeepLinks, effects.RememberTerms)


class LobbyWorld:
    def __init__(self, seed, trace=None, protocol=None, sharing=True):
        """With `sharing`, a laptop may seat two people, or none."""
        self.rng = rng = random.Random(f"lobby {seed}")
        self.clock, self.tally = Clock(), Counter()
        self.network = Network(self.clock, rng, self.tally)
        self.protocol = protocol or (1 if rng.random() < 0.2 else 2)
        self._sharing = sharing and self.protocol > 1
        self.people = [self._laptop(name) for name in _NAMES[: rng.randint(2, 4)]]
        self.watcher = LobbyLaptop(self, "Wat", (), watching=True)
        self.newcomer = LobbyLaptop(self, "Ned")
        self.last_awake = {}  # by sign key
        self._trace = trace
        self._bots = rng.randint(0, 1)
        self._start_asked = {}  # by host, until it begins or is refused
        seats = sum(len(laptop.people) for laptop in self.people) + self._bots
        self._starts_at = rng.choice((None, max(2, seats)))
        self._before = None  # the roster of the game before, in a rematch
        self._roster = None  # of the game that is being gathered for, once anyone has begun it
        self._comes_at = {}  # for each who wants to play it
        self._saved = set()  # the headers on hosts' disks
        self._calm_from = 0.0
        for laptop in self.people:
            laptop.reads = rng.random() < 0.7

    def _laptop(self, name):
        """Ada may only serve the table, and Bo may bring a friend."""
        if not self._sharing or name not in ("Ada", "Bo") or self.rng.random() < 0.5:
            return LobbyLaptop(self, name)
        pair = Person(name, "red"), Person("Bea", "blue")
        return LobbyLaptop(self, name, pair if name == "Bo" else ())

    def note(self, laptop, text):
        if self._trace:
            self._trace(f"{self.clock.now:9.3f}  {laptop}: {text}")

    def play(self):
        """Raises Violation, or returns what happened, counted."""
        self.first_game()
        self._before, self._roster = self._roster, None
        players = [laptop for laptop in self.people if self._is_in(laptop, self._before)]
        self._gather([laptop for laptop in players if self.rng.random() < 0.85] or players)
        return self.tally

    def first_game(self):
        """Returns its roster. Each player's laptop then has its keys in `game`."""
        self._gather(self.people)
        return self._roster

    @property
    def roster(self):
        """Of the latest game that has begun."""
        return self._roster

    def on_start(self, laptop, roster):
        self.note(laptop, f"begins {roster.game.hex()[:6]} with {roster.names}")
        seated = roster.peer_of(laptop.seat.identity) is not None
        require(seated or laptop.watching, "no seat", f"{laptop} began a game that lacks it")
        if self._before and roster.raw == self._before.raw:
            return  # a watcher who comes late
        if roster.peer_of(laptop.seat.identity) == 0:
            self._check_that_all_are_there(roster)
            self._check_who_began(laptop, roster)
            self._saved.add(roster.raw)
        require(roster.raw in self._saved, "unsaved", "the host may forget the game that it began")
        if seated and self.protocol > 1:
            self._check_terms(laptop, roster)
            self._check_the_players_word(laptop, roster)
        self._roster = self._roster or roster
        require(roster.raw == self._roster.raw, "two headers", f"{laptop} began another game")

    def on_refused(self, laptop, text):
        self.note(laptop, f"is refused: {text}")
        self.tally["starts", "refused"] += 1
        self._start_asked.pop(laptop.lobby.role, None)

    def _check_terms(self, laptop, roster):
        view = laptop.lobby.view
        # It may have been restarted since, or have turned to another host of a rematch.
        if view.state and view.board and view.state.header.table == roster.header.table:
            header = roster.header
            shown = view.state.header.seats, view.first, view.board.rules, view.state.map_digest
            first = view.first if header.first is None else roster.names[header.first]
            digest = map_digest(MapFile(header.map_text, header.edition))
            begun = header.seats, first, roster.board.rules, digest
            require(shown == begun, "terms", f"{laptop} began what it was not shown")
            self.tally["terms", "compared"] += 1

    def _check_the_players_word(self, laptop, roster):
        is_guest = roster.peer_of(laptop.seat.identity) > 0
        is_new = roster.terms != (self._before.terms if self._before else Terms())
        if laptop.reads and laptop.people and is_guest and is_new and roster.terms != Terms():
            require(roster.terms in laptop.said_yes_to, "unasked", f"{laptop} never said yes")
            self.tally["terms", "said yes to"] += 1

    def _check_who_began(self, laptop, roster):
        if self._before and not any(
            host.seating.table_id == roster.header.table for host in self._start_asked
        ):
            same = sorted(self._before.names) == sorted(roster.names)
            require(same, "kept seat", f"{roster.names} began though {laptop} did not start it")

    def _check_that_all_are_there(self, roster):
        for member in roster.members:
            absent = self.clock.now - self.last_awake[member.sign_key]
            require(absent < 20, "ghost", f"{member.name} has been gone for {absent:.0f} s")

    def _gather(self, wanting):
        rng, clock = self.rng, self.clock
        self._comes_at = {laptop: clock.now + rng.uniform(0, STORM) for laptop in wanting}
        self._comes_at[wanting[0]] = clock.now
        self._calm_from = clock.now + STORM + LONGEST_SPELL
        self.network.weather = Weather(rng.choice((0, 0.05)), rng.choice((0, 0.1)), 0.1, 2.0)
        clock.after(STORM, setattr, self.network, "weather", Weather())
        for fault in rng.choices(FAULTS, k=rng.randint(2, 8)):
            clock.after(rng.uniform(0, STORM), self._strike, fault)
        while late := self._still_gathering():
            require(clock.now < self._calm_from + STUCK_AFTER, "stuck", f"{late} never began")
            for laptop in (*self._comes_at, self.watcher):
                self._look_in(laptop)
            deadline = clock.now + 1
            clock.after(1, lambda: None)
            while clock.now < deadline:
                clock.advance()
        self.tally["games", "rematches" if self._before else "first games"] += 1

    def _still_gathering(self):
        if self._roster is None:
            return list(self._comes_at)
        names = {member.name for member in self._roster.members}
        due = [laptop for laptop in self._comes_at if laptop.name in names]
        if self._before and self.watcher.game and self._watcher_can_follow(due):
            due.append(self.watcher)
        calm = self.clock.now > self._calm_from
        return [p for p in due if not (calm and p.awake and self._is_in(p, self._roster))]

    def _watcher_can_follow(self, players):
        known = {member.link_key for member in self.watcher.game.roster.members}
        return any(player.link_key in known for player in players)

    def _is_in(self, laptop, roster):
        lobby = laptop.lobby
        return lobby and not lobby.role and laptop.game and laptop.game.roster.raw == roster.raw

    # What people do.

    def _look_in(self, laptop):
        if self.clock.now < self._comes_at.get(laptop, 0):
            return
        if laptop.lobby and (host := laptop.lobby.role) in self._start_asked:
            self._start_asked[host] += laptop.awake
            require(self._start_asked[host] < 2 * GUEST_PATIENCE, "no answer", f"{laptop}'s start")
        if laptop.lobby is None:
            if self.rng.random() < 0.3:
                self._come_back(laptop)
        elif not laptop.awake:
            return
        elif laptop.watching:
            if self._before and self._is_in(laptop, self._before):
                laptop.stay_in_touch()
        elif self._before and self._is_in(laptop, self._before) and not self._roster:
            bots = [seat.bot for seat in self._before.seats if seat.bot]
            laptop.ask_rematch(bots, wants_change=self.rng.random() < 0.2)
        elif laptop.lobby.to_agree is not None:
            if self.rng.random() < 0.3:
                laptop.agree()
        elif isinstance(host := laptop.lobby.role, LobbyHost) and not self._roster:
            self._start_if_ready(laptop, host)

    def _come_back(self, laptop):
        seat, hosts = laptop.seat, self._hosts()
        if seat and seat.agreed and not (seat.roster or self._before) and self.rng.random() < 0.5:
            laptop.join(seat.door)
        elif seat and (seat.roster or (seat.door and (self._roster or not laptop.failure))):
            laptop.resume(seat)
        elif self._before and laptop.game and not self._roster and self.rng.random() < 0.7:
            laptop.resume(laptop.game)
        elif hosts:
            laptop.join(hosts[0])
        elif laptop is self.people[0] and not (self._before or self._roster):
            laptop.host(self._seating, self._starts_at)

    def _hosts(self):
        return [p for p in self.people if p.lobby and isinstance(p.lobby.role, LobbyHost)]

    def _seating(self, laptop):
        table_id = self.rng.randbytes(32)
        seating = Seating(game_map(SPRINT), laptop.member, table_id, people=laptop.people)
        seating.protocol = self.protocol
        for _ in range(self._bots):
            seating.add_bot("easy")
        return seating

    def _start_if_ready(self, laptop, host):
        """Only a first game's host starts with faults about: a rematch may then have two hosts."""
        seated = sorted(member.name for member in host.seating.laptops.values())
        calm = self.clock.now > self._calm_from
        if self.clock.now > self._calm_from + STUCK_AFTER / 2:
            ghosts = set(seated) - {each.name for each in self._comes_at}
            require(not ghosts, "ghost", f"{ghosts} left long ago, and still sit at the table")
        if seated == sorted(p.name for p in self._comes_at) and (calm or not self._before):
            self._start(laptop, host)

    def _start(self, laptop, host):
        self._start_asked.setdefault(host, 0)
        for _ in range(2 - len(host.seating.seats)):
            laptop.act(lambda _: host.add_bot("easy"))
        laptop.act(lambda _: host.begin())

    # What goes wrong.

    def _strike(self, fault):
        if running := [laptop for laptop in (*self._comes_at, self.watcher) if laptop.awake]:
            laptop = self.rng.choice(running)
            self.note(laptop, fault)
            self.tally["faults", fault] += 1
            getattr(self, f"_{fault}")(laptop, self.rng.uniform(0, LONGEST_SPELL))

    def _kill(self, laptop, spell):
        laptop.crash()

    def _kill_at_an_act(self, laptop, spell):
        laptop.crash_at(self.rng.choice(_MOMENTS))
        self.clock.after(spell, laptop.crash_at, None)

    def _sleep(self, laptop, spell):
        laptop.sleep()
        self.clock.after(spell, laptop.wake)

    def _squall(self, laptop, spell):
        self.network.weather = Weather(0.4, 0.3, 0.4, 6.0)

    def _partition(self, laptop, spell):
        everyone = [*self.people, self.watcher, self.newcomer]
        side = [laptop, *self.rng.sample(everyone, self.rng.randint(0, 1))]
        links = between(side, [other for other in everyone if other not in side])
        self.network.cut(links)
        self.clock.after(spell, self.network.mend, links)

    def _leave(self, laptop, spell):
        needed = len(self._comes_at.keys() - {self.newcomer}) < 2 or (
            laptop is self.people[0] and not self._before
        )
        if laptop.lobby.role and not needed:
            self._comes_at.pop(laptop, None)
            laptop.quit()

    def _change_the_table(self, laptop, spell):
        for each in self._hosts():
            seating, first = each.lobby.role.seating, self.rng.choice(_NAMES)
            rules = {"pieces": self.rng.randint(14, 20)}
            terms = Terms(rules, clock=60) if self.protocol > 1 else Terms()
            other = parse_map(f"{game_map(SPRINT).text}\n# {spell}")
            each.act(lambda lobby, other=other: lobby.role.set_map(other))
            each.act(lambda lobby, terms=terms: lobby.role.set_terms(terms))
            seating.first = first

    def _remove(self, laptop, spell):
        """They join again. After a rematch they would be strangers, in other people's seats."""
        for each in self._hosts() if not self._before else ():
            each.act(lambda lobby, each=each: laptop is each or lobby.role.remove(laptop.name))

    def _reorder(self, laptop, spell):
        for each in self._hosts():
            seating = each.lobby.role.seating
            names = [seat.name for seat in seating.seats]
            seating.put_in_order(self.rng.sample(names, len(names)))

    def _repaint(self, laptop, spell):
        """Each has a colour that nobody else chooses."""
        colours = {"Ada": "pink", "Cy": "orange"}
        if self.protocol > 1 and laptop.people and laptop.name in colours:
            laptop.choose_colour(colours[laptop.name])

    def _start_early(self, laptop, spell):
        """Whoever is not seated yet is then too late."""
        for each in self._hosts() if not self._before else ():
            if each.awake:
                self._start(each, each.lobby.role)

    def _newcomer(self, laptop, spell):
        """The table is for six."""
        if self._before and len(self._before.seats) < 6:
            self._comes_at.setdefault(self.newcomer, self.clock.now)
