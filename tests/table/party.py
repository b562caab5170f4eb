"""Real tables, wired together in memory, with a clock that moves only when they are idle."""

from collections import deque
from dataclasses import replace
from pathlib import Path
from random import Random

from msgspec import structs

from engine import Claim, Draw, Keep, Tickets
from engine.notation import public_json
from p2p_ttr import deck
from p2p_ttr.review.results import result_of
from p2p_ttr.store.entry_file import write_entries
from p2p_ttr.table import Identity, Past, Replica, Roster, Table
from p2p_ttr.table.effects import Journal, Notice, Rang, Record, Said, Send
from p2p_ttr.table.log.restore import restore
from p2p_ttr.wire.codec import pack, unpack
from p2p_ttr.wire.headers import Header2, Player
from p2p_ttr.wire.messages import PROTOCOL, Batch, Frame, Header, Move, Play, Seat, StepBody

ISLET = Path(__file__).with_name("islet.toml").read_text(encoding="utf-8")
NAMES = ("Ann", "Eve", "Bob", "Dee")
PATIENCE = 90  # idle seconds
MAX_TURNS = 20_000


def identity_of(name, seed=0):
    return Identity(*(deck.derive(use, f"{name} {seed}".encode()) for use in ("sign", "seed")))


def header_for(identities, map_text=ISLET, protocol=PROTOCOL, **changes):
    members = tuple(
        identity.member(name, deck.derive("link", name.encode()))
        for name, identity in zip(NAMES, identities, strict=False)
    )
    header, seat = (Header, Seat) if protocol == 1 else (Header2, Player)
    seats = tuple(seat(member.name, peer) for peer, member in enumerate(members))
    return structs.replace(header(protocol, bytes(32), map_text, "", members, seats, 0), **changes)


def any_move(game, seat, rng):
    """Tries each kind of move often, and returns all the tickets that it may."""
    legal = game.legal(seat)
    if isinstance(legal[0], Keep):
        return rng.choice([move for move in legal if len(move.places) == len(legal[0].places)])
    kinds = rng.sample([Claim, Draw, Tickets], 3, counts=[3, 4, 2])
    of_kind = ([move for move in legal if isinstance(move, kind)] for kind in kinds)
    return rng.choice(next(filter(None, of_kind), legal))


class Peer:
    """To script a cheat, replace `prepare`, `on_signed` or `outgoing`."""

    def __init__(self, party, number, identity):
        self.party, self.number, self.identity = party, number, identity
        self.name = NAMES[number]
        self.link = party.roster.members[number].link_key
        self.online, self.plays, self.policy = True, True, any_move
        self.journal, self.record, self.notices, self.chat, self.received = [], [], [], [], []
        self.verdicts, self.speakers, self.rings = [], [], []
        self._runs = 0
        self._sit(Replica(party.roster, identity), Past())

    def prepare(self):
        """Called before each piece of work."""

    def on_signed(self, message):
        """Called with each step message of ours, before it leaves."""

    def outgoing(self, raw, to):
        """The signed messages that leave for `to` in place of this one."""
        return [raw]

    @property
    def verdict(self):
        return self.table.turns.verdict

    @property
    def halted(self):
        return self.table.turns.halted

    @property
    def result(self):
        return result_of(self.replica, self.verdicts)

    def restart(self):
        found = restore(self.party.roster, self.identity, self.record)
        assert not found.fault
        self.record, self.verdicts = found.entries, found.verdicts
        self._sit(found.replica, Past(self.journal, True, found.verdicts))

    def save(self, folder):
        path = folder / f"{self.name}.ttr"
        write_entries(path, "record", [self.party.roster.raw, *self.record])
        return path

    def sign(self, body):
        return self.party.roster.sign(self.identity, self.number, body)

    def move_message(self, action, seat=None):
        """For a move that opens no card. `action` may be any data."""
        data = action if isinstance(action, dict) else public_json(self.party.roster.board, action)
        return self.step_message(
            Play((Move(self.number if seat is None else seat, data, (), b""),))
        )

    def step_message(self, payload, **changes):
        replica = self.replica
        fields = {"step": replica.step, "previous": replica.head, "state": replica.state_hash}
        return self.sign(StepBody(**fields | changes, payload=payload))

    def send(self, to, *messages):
        self.send_frame(to, Batch(self.party.roster.game, messages))

    def send_frame(self, to, frame):
        self.party.wire.append((self, to, pack(frame)))

    def work(self):
        self.table.tick(self.party.now)
        self.prepare()
        for seat in self.table.turns.deciders if self.plays else ():
            rng = Random(f"{self.party.seed} {self.replica.step} {seat}")
            self.table.choose(seat, self.policy(self.replica.game, seat, rng))
        busy = self.table.work()
        for effect in self.table.drain():
            self._carry_out(effect)
        return busy

    def _sit(self, replica, past):
        self._runs += 1
        self.replica = replica
        self.table = Table(replica, self.identity, self.party.now, self._runs, past)

    def _carry_out(self, effect):
        match effect:
            case Journal():
                self.journal.append(effect.message)
                if isinstance(self.party.roster.open(effect.message)[1], StepBody):
                    self.on_signed(self.party.roster.open_step(effect.message))
            case Record():
                self.record.append(effect.entry)
            case Notice():
                self.notices.append(effect.text)
            case Said():
                self.chat.append(effect.text)
                self.speakers.append(effect.seat)
            case Rang():
                self.rings.append(effect)
            case Send():
                to = next(peer for peer in self.party.peers if peer.link == effect.link)
                frame = unpack(effect.frame, Frame)
                if isinstance(frame, Batch):
                    sent = (each for raw in frame.messages for each in self.outgoing(raw, to))
                    frame = Batch(frame.game, tuple(sent), frame.more)
                self.send_frame(to, frame)


class Party:
    def __init__(self, size=3, seed=0, map_text=ISLET, **header):
        identities = [identity_of(name, seed) for name in NAMES[:size]]
        self.seed, self.now, self.wire = seed, 0.0, deque()
        self.roster = Roster(pack(header_for(identities, map_text, **header)))
        self.peers = [Peer(self, number, each) for number, each in enumerate(identities)]
        self.ann, self.eve, self.bob, *_ = [*self.peers, None]

    @property
    def honest(self):
        return [peer for peer in self.peers if peer is not self.eve]

    def on_turn(self):
        """Called whenever each peer has done one piece of work."""

    def run(self, until):
        deadline = self.now + PATIENCE
        for _ in range(MAX_TURNS):
            if until():
                return self
            if not self._turn():
                self.now += 1
            if self.now > deadline:
                break
        raise AssertionError([(peer.replica.step, peer.notices) for peer in self.peers])

    def wait(self, seconds):
        deadline = self.now + seconds
        return self.run(lambda: self.now >= deadline)

    def finish(self, peers=None):
        peers = peers or [peer for peer in self.peers if peer.online]
        return self.run(lambda: all(peer.replica.round is None for peer in peers))

    def pause_at_turn(self, peer, after=0):
        """Plays on until all wait for that peer to begin a turn, and keeps it from moving."""

        def pause():
            game = peer.replica.game
            its_turn = game and game.state.phase == "turn" and game.deciders == [peer.number]
            if its_turn and peer.replica.step >= after:
                peer.plays, peer.prepare = False, lambda: None

        peer.prepare = pause
        return self.run(lambda: not peer.plays).wait(1)

    def go_on_without(self, leaver):
        leaver.online = False
        stayers = [peer for peer in self.peers if peer.online]
        self.run(lambda: all(peer.table.absence(leaver.number) is not None for peer in stayers))
        for peer in stayers:
            peer.table.wish_retired(leaver.number)
        return self

    def _turn(self):
        while self.wire:
            sender, to, frame = self.wire.popleft()
            if to.online:
                to.received.append(frame)
                to.table.receive(sender.link, frame)
        busy = [peer.work() for peer in self.peers if peer.online]
        self.on_turn()
        return any(busy) or bool(self.wire)


def change_own_message(peer, kind, change):
    """The peer's own table makes, and then believes, `change(payload)` in each such round."""

    def prepare():
        round_ = peer.replica.round
        if round_ and round_.payload is kind and round_.make.__name__ != "changed":

            def changed(own):
                return change(round_.make(own))

            peer.replica.round = replace(round_, make=changed)

    peer.prepare = prepare


def go_back(peer, steps, journal=None, whole=True):
    """Restarts it with so many steps of its record, and so many entries of its journal."""
    found = restore(peer.party.roster, peer.identity, peer.record[:steps])
    peer.record, peer.journal = found.entries, peer.journal[:journal]
    peer._sit(found.replica, Past(peer.journal, whole, reopened=True))
