"""A laptop with a changed program: the real one, with lies told in and around its frames.

It breaks no proof and forges no other's signature; `tests/table` has those cheats.
"""

import math
from dataclasses import replace as changed
from random import Random

from msgspec.structs import replace

from engine import Draw, Tickets
from engine.notation import public_json
from p2p_ttr.table import Past
from p2p_ttr.wire.codec import pack, unpack
from p2p_ttr.wire.messages import Batch, Dismissal, Frame, Move, Play, Retirement, StepBody, Vote
from p2p_ttr.wire.pings import Ping
from tests.sim.laptop import Laptop

LIES = (
    *("never votes", "replays votes", "lone vote", "false pings", "stalls"),
    *("two moves", "another history", "hides a move", "votes both ways"),
)
_UNHELPFUL_SHARE = 0.4  # of those who never vote, or vote alone: they join no wish either


class Liar(Laptop):
    honest = False

    def __init__(self, world, name, disk):
        super().__init__(world, name, disk)
        self.lies = ()
        self.seen = {}  # every message for a step that has reached it, by its bytes
        self.hidden = set()  # those of them that it has denied having
        self._votes = {}  # by their terms, and then by author
        self._false_pings = {}  # by link: the fields that it changes
        self._old_pings = []
        self._second_moves = {}  # by the first: the second, and the links that get it
        self._stalls_from = None
        self._joins_no_wish = False
        self._ignored = ()  # links

    def begin(self, lies):
        self.lies = lies
        if "stalls" in lies:
            self._stalls_from = self._world.rng.randrange(30)
        unhelpful = Random(self.link_key).random() < _UNHELPFUL_SHARE
        if unhelpful and {"never votes", "lone vote"} & set(lies):
            self._tell("joins no wish")
            self._joins_no_wish, self.person.patience = True, math.inf
        if self.running:
            self._change_program()

    def start(self):
        if not self.running:
            super().start()
            self._change_program()

    def receive(self, link, frame):
        if link in self._ignored:
            return
        if self.awake and isinstance(batch := unpack(frame, Frame), Batch):
            for raw in batch.messages:
                self._overhear(raw)
        super().receive(link, frame)

    def on_setback(self, victim, lost_journal):
        """It knows that the victim's files have gone back, and goes back with them."""
        lie = "hides a move" if lost_journal else "another history"
        step = victim.table.replica.step
        if lie not in self.lies or not self.running or self.table.replica.step < step:
            return
        self._tell(lie)
        messages = [raw for raw, message in self.seen.items() if message.body.step >= step]
        self.hidden.update(messages)
        self._go_back(step)
        if lost_journal:
            self._later(self._send_to_all, Batch(self.table.roster.game, tuple(messages[:40])))

    def lie_now(self):
        """For the lies that need no occasion. Returns whether it told one."""
        rng, replica = self._world.rng, self.table.replica
        lies = [lie for lie in self.lies if lie in ("lone vote", "false pings")]
        others = [peer for peer in replica.live if peer != replica.me]
        if not (lies and others and self.at_the_table):
            return False
        self._tell(lie := rng.choice(lies))
        named = tuple(sorted({*replica.gone, *rng.sample(others, rng.randint(1, len(others)))}))
        if lie == "lone vote":
            vote = StepBody(replica.step, replica.head, replica.state_hash, Vote(named, ()))
            for link in self._some_links():
                self._send_frame(link, Batch(replica.roster.game, (self._sign(vote),)))
            return True
        everyone = tuple(range(len(self._world.players)))
        falsehood = rng.choice(
            (
                *({"step": replica.step + ahead} for ahead in (1, 1000)),
                *({field: value} for field in ("holds", "hears") for value in ((), everyone)),
                *({"wish": wish} for wish in ((), named, named)),
                {"step": 0, "previous": replica.roster.game},
                {"run": rng.randrange(2**60)},
                {"retirements": (Retirement(replica.step, named),), "step": replica.step + 1},
            )
        )
        self._false_pings = dict.fromkeys(self._some_links(), falsehood)
        if rng.random() < 0.7:
            self._later(self._false_pings.clear)
        if self._old_pings:
            pings = rng.choices(self._old_pings, k=3)
            self._later(self._send_to_all, Batch(replica.roster.game, tuple(pings)))
        return True

    def save(self, path, entry):
        super().save(path, entry)
        due = "votes both ways" in self.lies and not self._ignored
        if due and self.finished and self.table.replica.gone:
            self._world.clock.after(0.1, self._change_sides)

    def _change_sides(self):
        """It has finished with those who stayed, and now plays on with those whom they put out."""
        replica, players = self.table.replica, self._world.players
        if self.running and replica.gone and not self._ignored:
            self._tell("votes both ways")
            self._ignored = [players[peer].link_key for peer in replica.live]
            self._go_back(replica.retirements[0].step)

    def _go_back(self, step):
        self.crash()
        self.disk.cut_record(step)
        self.disk.empty_journal()
        self.start()

    def _open_files(self):
        """It doubts nothing, and knows of no cheat."""
        files = super()._open_files()
        return changed(files, past=Past(files.past.journal))

    def _change_program(self):
        table, turns = self.table, self.table.turns
        turns._convict = lambda _verdict: None
        table.confirmation.waive()
        if {"never votes", "replays votes"} & set(self.lies):
            table.ballot.due_vote = lambda: None
        if self._joins_no_wish:
            table.hurry.note_ping = lambda *_: None
        if self._stalls_from is not None:
            speak = turns._speak
            turns._speak = lambda: not self._is_stalling() and speak()

    def _is_stalling(self):
        stalls = self.table.replica.step >= self._stalls_from
        if stalls and not self._world.tally["lies", "stalls"]:
            self._tell("stalls")
            if self._world.rng.random() < 0.3:
                self._world.clock.after(1, self._flicker, self._world.rng.random() < 0.5)
        return stalls

    def _flicker(self, restarts):
        """It keeps seeming to have just come back, so that the others might keep waiting."""
        clock, rng = self._world.clock, self._world.rng
        self._tell("flickers")
        if restarts:
            self.crash()
            clock.after(0.1, self.start)
        else:
            self.sleep()
            clock.after(rng.uniform(5, 10), self.wake)
        if any(self.table.me in laptop.table.replica.live for laptop in self._world.unfinished()):
            clock.after(rng.uniform(50, 280), self._flicker, restarts)

    def _send(self, link, frame):
        self._act()
        batch = unpack(frame, Frame)
        if isinstance(batch, Dismissal) and "votes both ways" in self.lies:
            return
        if isinstance(batch, Batch) and (self._false_pings or "two moves" in self.lies):
            told = tuple(self._as_told_to(link, raw) for raw in batch.messages)
            frame = pack(replace(batch, messages=told))
        self._world.network.send(self, link, frame)

    def _as_told_to(self, link, raw):
        signed, body = self.table.roster.open(raw)
        if signed.author != self.table.me:
            return raw
        if isinstance(body, Ping) and link in self._false_pings:
            if self._false_pings[link].keys() & {"holds", "previous"}:
                self.hidden.update(self.seen)
            return self._sign(replace(body, **self._false_pings[link]))
        if isinstance(body, StepBody) and "two moves" in self.lies:
            if raw not in self._second_moves:
                self._second_moves[raw] = self._second_move(raw, body)
            second, links = self._second_moves[raw]
            return second if link in links else raw
        return raw

    def _second_move(self, raw, body):
        replica, rng = self.table.replica, self._world.rng
        if isinstance(body.payload, Play) and body.step == replica.step and rng.random() < 0.3:
            first = body.payload.moves[0]
            legal = replica.game.legal(first.seat)
            moves = [
                public_json(replica.roster.board, a) for a in (Draw(), Tickets()) if a in legal
            ]
            if others := [move for move in moves if move != first.action]:
                self._tell("two moves")
                move = Move(first.seat, rng.choice(others), (), b"")
                second = self._sign(replace(body, payload=Play((move,))))
                self._later(self._send_to_all, Batch(replica.roster.game, (raw, second)))
                return second, self._some_links()
        return raw, ()

    def _overhear(self, raw):
        roster = self.table.roster
        _, body = roster.open(raw)
        if isinstance(body, Ping) and len(self._old_pings) < 200:
            self._old_pings.append(raw)
        if not isinstance(body, StepBody) or raw in self.seen:
            return
        self.seen[raw] = message = roster.open_step(raw)
        if not message.vote or self.table.me in message.vote.gone:
            return
        if "never votes" in self.lies:
            self._tell("never votes")
        if "replays votes" in self.lies:
            votes = self._votes.setdefault((body.previous, message.vote.gone), {})
            votes[message.author] = raw
            votes |= {liar.table.me: liar._sign(body) for liar in self._world.liars}
            stayers = self.table.replica.stayers(message.vote.gone)
            if votes.keys() >= set(stayers):
                self._tell("replays votes")
                kept = tuple(votes[peer] for peer in stayers)
                self._later(self._send_to_all, Dismissal(roster.game, kept))
                if self._world.rng.random() < 0.25:
                    self._later(self._send_to_all, Batch(roster.game, kept))

    def _tell(self, lie):
        self._world.note(self, f"lies: {lie}")
        self._world.tally["lies", lie] += 1

    def _later(self, action, *arguments):
        """After a while, or when some laptop has got a few steps further."""
        world, rng = self._world, self._world.rng

        def act():
            world.stir()
            action(*arguments)

        if rng.random() < 0.7:
            world.mischief.after_steps(rng.randint(1, 12), act)
        else:
            delay = rng.choice((0.01, 2, 10, 40)) * rng.random()
            world.mischief.expect_trouble_for(delay)
            world.clock.after(delay, act)

    def _sign(self, body):
        return self.table.roster.sign(self.disk.files.identity, self.table.me, body)

    def _some_links(self):
        links = [laptop.link_key for laptop in self._world.players if laptop is not self]
        return self._world.rng.sample(links, self._world.rng.randint(1, len(links)))

    def _send_frame(self, link, frame):
        self._world.network.send(self, link, pack(frame))

    def _send_to_all(self, frame):
        self._world.note(self, f"shows all an old {type(frame).__name__.lower()}")
        for laptop in self._world.honest:
            self._send_frame(laptop.link_key, frame)
