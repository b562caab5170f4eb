"""Lobbies on a perfect network, on which a test can hold back or change what is sent."""

from functools import partial

from maps import load_map
from p2p_ttr import deck
from p2p_ttr.lobby import effects, versions
from p2p_ttr.lobby.consent import Consent
from p2p_ttr.lobby.lobby import Lobby
from p2p_ttr.lobby.rematch import same_table
from p2p_ttr.lobby.seating import Seating
from p2p_ttr.table import Identity, Replica
from p2p_ttr.wire.lobby_messages import Person, Request


def reader(own_map=False):
    """A person, who reads the lobby."""
    return Consent(lambda _: own_map)


class Laptop:
    def __init__(self, wires, name, people=None, watch=False, any_name=False, consent=None):
        self.name, self.key = name, deck.derive("link", f"{name} {len(wires.laptops)}".encode())
        self.identity = Identity(self.key, deck.derive("seed", self.key))
        people = (Person(name),) if people is None else people
        self.request = Request(self.identity.member(name, self.key), people, 0, watch, any_name)
        self.lobby = Lobby(self.request, wires.now, consent=consent)
        self.players, self.watchers = frozenset(), set()
        self.done = []  # the effects that are not for the network
        self.roster = None
        self.up = True

    def saw(self, kind):
        return [effect for effect in self.done if isinstance(effect, kind)]

    @property
    def names(self):
        return [seat.name for seat in self.lobby.view.seats]

    def ask_rematch(self, **how):
        game = self.lobby.rematch.game
        self.identity = Identity(*(deck.derive(x, self.identity.seed) for x in ("sign", "seed")))
        member = self.identity.member(self.name, self.key)
        bots = [seat.bot for seat in game.roster.seats if seat.bot]
        self.lobby.ask_rematch(
            member, partial(same_table, game, member, member.sign_key, bots), **how
        )


class Wires:
    def __init__(self, protocol=2):
        self.protocol, self.now, self.laptops = protocol, 0.0, {}
        self.tamper = lambda sender, message: message  # None loses it

    def host(self, name, starts_at=None, board="new-york", **who):
        laptop = self._add(name, **who)
        member, people = laptop.request.member, laptop.request.people
        laptop.seating = Seating(load_map(board), member, bytes(32), people=people)
        laptop.seating.protocol = self.protocol
        laptop.lobby.host(laptop.seating, starts_at)
        self.run()
        return laptop

    def join(self, name, door, **who):
        laptop = self._add(name, **who)
        self.knock(laptop, door)
        return laptop

    def knock(self, laptop, door):
        laptop.lobby.join()
        reply = door.lobby.on_request(laptop.request)
        reply = versions.write(reply, self.protocol)
        reply = versions.read_reply(reply, self.protocol, laptop.request)
        if laptop.request.watch:
            door.watchers.add(laptop.key)
        laptop.lobby.on_reply(door.key, self.protocol, "its door", 0, reply)
        for each in (door, laptop):
            self._carry_out(each, [])
        self.run()

    def run(self, seconds=2):
        for _ in range(2 * seconds):
            self.now += 0.5
            self.settle()

    def settle(self):
        """Until nothing is on its way."""
        mail, busy = [], True
        while busy:
            for laptop in self._running():
                around = laptop.players | laptop.watchers
                linked = [key for key in around if self.laptops[key].up]
                laptop.lobby.tick(self.now, laptop.players, laptop.watchers, linked)
                laptop.lobby.work()
                self._carry_out(laptop, mail)
            busy = bool(mail)
            while mail:
                sender, receiver, frame = mail.pop(0)
                if receiver.up and sender.key in receiver.players | receiver.watchers:
                    message = versions.read_message(frame, self.protocol)
                    receiver.lobby.on_message(sender.key, message)
                    self._carry_out(receiver, mail)

    def _running(self):
        return [laptop for laptop in self.laptops.values() if laptop.up]

    def _add(self, name, **who):
        laptop = Laptop(self, name, **who)
        self.laptops[laptop.key] = laptop
        return laptop

    def _carry_out(self, laptop, mail):
        for effect in laptop.lobby.drain():
            match effect:
                case effects.Send():
                    if message := self.tamper(laptop, effect.message):
                        frame = versions.write(message, self.protocol)
                        mail += [(laptop, self.laptops[key], frame) for key in effect.links]
                    continue
                case effects.KeepLinks():
                    laptop.players = effect.players
                case effects.OpenTable():
                    laptop.roster = effect.roster
                    laptop.lobby.sit_down(Replica(effect.roster, laptop.identity))
                case effects.GiveUp():
                    laptop.up, laptop.failure = False, effect.failure
            laptop.done.append(effect)
