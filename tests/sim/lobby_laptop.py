"""One process around a real lobby. It does what the session does, and can die between two acts."""

from dataclasses import dataclass
from functools import partial

from p2p_ttr.errors import Failure
from p2p_ttr.lobby import effects, versions
from p2p_ttr.lobby.consent import Consent
from p2p_ttr.lobby.guest import HOST_PATIENCE
from p2p_ttr.lobby.lobby import Lobby
from p2p_ttr.lobby.refusals import TurnedAway
from p2p_ttr.lobby.rematch import same_table
from p2p_ttr.table import Identity, Replica, Roster
from p2p_ttr.wire.lobby_messages import Person, Request

IDLE = 0.5
KNOCK_PATIENCE = 6.0
LINK_PATIENCE = 10.0  # for so long a sleeping laptop's links seem to be up


@dataclass
class SavedSeat:
    """What a seat's folder holds."""

    identity: Identity
    link_key: bytes
    door: "LobbyLaptop | None" = None
    roster: Roster | None = None
    agreed: tuple = ()


class LobbyLaptop:
    def __init__(self, world, name, people=None, watching=False):
        self.name, self.watching = name, watching
        self.people = (Person(name),) if people is None else people
        self.lobby = None  # while the process runs
        self.seat = None  # the latest that is kept
        self.game = None  # the saved seat of the latest game
        self.reads = False  # whether a person is asked about house rules
        self.said_yes_to = []  # the terms that were on show each time
        self.failure = None  # with which the process last ended
        self.link_key = b""
        self.players, self.watchers = set(), set()
        self.asleep_since = None
        self._world = world
        self._fuse = None
        self._turn = 0
        self._older_seat = None

    def __repr__(self):
        return self.name

    @property
    def awake(self):
        return self.lobby is not None and self.asleep_since is None

    @property
    def member(self):
        return self.seat.identity.member(self.name, self.seat.link_key)

    @property
    def request(self):
        return Request(self.member, self.people, 0, self.watching, any_name=False)

    # What its player does.

    def host(self, seating, starts_at):
        self._start(self._new_seat())
        self.act(lambda lobby: lobby.host(seating(self), starts_at))

    def join(self, door):
        self._older_seat = self.seat
        self._start(self._new_seat(door=door))
        self.act(lambda lobby: lobby.join())

    def resume(self, seat):
        self._start(seat)
        self.act(self._sit_down if seat.roster else lambda lobby: lobby.join(HOST_PATIENCE))

    def ask_rematch(self, bots, wants_change=False):
        self.seat = self._new_seat(self.link_key)
        table_id = self._world.rng.randbytes(32)
        seating = partial(same_table, self.lobby.rematch.game, self.member, table_id, bots)
        self.act(lambda lobby: lobby.ask_rematch(self.member, seating, None, wants_change))

    def agree(self):
        self.said_yes_to.append(self.lobby.view.state.header.terms)
        self.act(lambda lobby: lobby.agree(lobby.to_agree))

    def choose_colour(self, colour):
        self.people = (Person(self.people[0].name, colour), *self.people[1:])
        self.act(lambda lobby: lobby.set_people(self.people))

    def stay_in_touch(self):
        """As a watcher does once it has seen the end."""
        for member in self.game.roster.members:
            key, player = member.link_key, self._world.network.laptops[member.link_key]
            there = player.awake and player.link_key == key
            in_reach = there and self._world.network.joins(self, player)
            if in_reach and not player.on_request(self.request).refusal:
                self.players.add(key)
        self.act(lambda lobby: lobby.await_rematch())

    def quit(self, failure=None):
        self._world.note(self, f"quits: {failure or 'by choice'}")
        if self.lobby.role:
            self.lobby.leave()
            for effect in self.lobby.drain():
                self._carry_out(effect)
            if failure is None or isinstance(failure, TurnedAway):
                self.seat = None
        self.lobby, self.failure = None, failure
        older, self._older_seat = self._older_seat, None
        if older and getattr(failure, "game", None) in dict(older.agreed).values():
            self._world.tally["seats", "resumed by joining again"] += 1
            self.resume(older)

    # What befalls it.

    def crash(self):
        self._world.note(self, "dies")
        self.lobby = self._fuse = self.asleep_since = None

    def crash_at(self, kinds):
        """Just before the next effect of one of these kinds."""
        self._fuse = kinds

    def sleep(self):
        self.asleep_since = self.asleep_since or self._world.clock.now

    def wake(self):
        self.asleep_since = None
        self.act()

    def receive(self, link, frame):
        if self.awake and link in self.players | self.watchers:
            message = versions.read_message(frame, self._world.protocol)
            self.act(lambda lobby: lobby.on_message(link, message))

    def on_request(self, request):
        protocol, replies, key = self._world.protocol, [], request.member.link_key
        request = versions.read_request(versions.write(request, protocol), protocol)
        self.act(lambda lobby: replies.append(lobby.on_request(request)))
        if request.watch and not replies[0].refusal:
            self.watchers.add(key)
        return versions.read_reply(versions.write(replies[0], protocol), protocol, request)

    def act(self, deed=None):
        if not self.awake:
            return
        world, lobby = self._world, self.lobby
        linked = filter(self._is_linked, self.players | self.watchers)
        lobby.tick(world.clock.now, self.players, self.watchers, linked)
        if deed:
            deed(lobby)
        lobby.work()
        world.last_awake[lobby.member.sign_key] = world.clock.now
        for effect in lobby.drain():
            if self._fuse and isinstance(effect, self._fuse):
                world.tally["deaths at", type(effect).__name__] += 1
                self.crash()
            if self.lobby is not lobby:
                return
            self._carry_out(effect)
        self._turn += 1
        world.clock.after(IDLE, lambda turn: turn == self._turn and self.act(), self._turn)

    def _new_seat(self, link_key=b"", door=None):
        fresh = self._world.rng.randbytes
        return SavedSeat(Identity(fresh(32), fresh(32)), link_key or fresh(32), door)

    def _start(self, seat):
        self.seat, self.link_key, self.failure = seat, seat.link_key, None
        self.players, self.watchers, self.asleep_since = set(), set(), None
        self._world.network.laptops[seat.link_key] = self
        consent = Consent(lambda _: False) if self.reads else None
        self.lobby = Lobby(self.request, self._world.clock.now, seat.agreed, consent)

    def _sit_down(self, lobby):
        self.game, roster = self.seat, self.seat.roster
        lobby.sit_down(Replica(roster, self.seat.identity))
        if not self.watching:
            self.players = {member.link_key for member in roster.members} - {self.link_key}

    def _is_linked(self, key):
        world = self._world
        other = world.network.laptops[key]
        slept = world.clock.now - (other.asleep_since or world.clock.now)
        runs = other.lobby and other.link_key == key and slept < LINK_PATIENCE
        admits = self.link_key in other.players | other.watchers
        return runs and admits and world.network.joins(self, other)

    def _carry_out(self, effect):
        world = self._world
        match effect:
            case effects.Send():
                for key in effect.links:
                    if key in self.players | self.watchers and self._is_linked(key):
                        world.network.send(
                            self, key, versions.write(effect.message, world.protocol)
                        )
            case effects.KeepLinks():
                self.players = set(effect.players)
            case effects.AskForSeat():
                world.clock.after(world.rng.random(), self._knock, self.lobby, effect.host)
            case effects.RememberHost():
                self.seat.door = world.network.laptops[effect.host]
            case effects.RememberTerms():
                self.seat.agreed = effect.agreed
            case effects.Notice():
                world.note(self, effect.text)
            case effects.LateRefusal():
                world.on_refused(self, effect.text)
            case effects.OpenTable():
                if self.seat.roster:  # a watcher's, who follows a rematch
                    self.seat = self._new_seat(self.link_key)
                self.seat.roster = effect.roster
                world.on_start(self, effect.roster)
                self._sit_down(self.lobby)
            case effects.GiveUp():
                self.quit(effect.failure)

    def _knock(self, lobby, host):
        if self.lobby is not lobby:
            return
        world, door, reply = self._world, self.seat.door, None
        if door.awake and host in (b"", door.link_key) and world.network.joins(self, door):
            host, reply = door.link_key, door.on_request(self.request)
        if reply is None or world.rng.random() < world.network.weather.drop:
            world.clock.after(KNOCK_PATIENCE, self._hear_back, lobby, host, None)
        else:
            self._hear_back(lobby, host, reply)

    def _hear_back(self, lobby, host, reply):
        if self.lobby is not lobby:
            return
        if not self.awake:
            self._world.clock.after(IDLE, self._hear_back, lobby, host, None)
        elif reply is None:
            self.act(lambda _: lobby.on_no_answer(Failure("No table answered.")))
        else:
            self.act(lambda _: lobby.on_reply(host, self._world.protocol, "its door", 0, reply))
