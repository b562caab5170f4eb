"""One peer's part in the log: what it signs, what it accepts, and when a step ends."""

from collections.abc import Callable, Iterable

from engine import Action, IllegalAction
from engine.phrases import phrase
from p2p_ttr.table.ballot import Ballot
from p2p_ttr.table.confirmation import Confirmation
from p2p_ttr.table.effects import Effect, Journal, Notice, Record
from p2p_ttr.table.errors import Diverged, Foul, Rejected
from p2p_ttr.table.inbox import Inbox
from p2p_ttr.table.log.entries import TWO_MESSAGES, Verdict, caught
from p2p_ttr.table.log.replica import Replica
from p2p_ttr.table.own_history import OwnHistory
from p2p_ttr.table.steps.rounds import Own
from p2p_ttr.text import MAX_CHAT, clean
from p2p_ttr.wire.codec import pack
from p2p_ttr.wire.identity import Identity
from p2p_ttr.wire.messages import Evidence, Leavers, Payload, Play, Retirement, Step, StepBody
from p2p_ttr.wire.pings import StandIn
from p2p_ttr.wire.roster import Message

MAX_REFUSALS = 3  # told of, for each author and step
_OTHER_STATE = phrase(
    "The game on that laptop differs from ours. Check that all run the same ttr-peer."
)


class TurnTaking:
    """`publish` is called with each message that others should get from us."""

    def __init__(
        self,
        replica: Replica,
        identity: Identity | None,
        ballot: Ballot,
        history: OwnHistory,
        confirmation: Confirmation,
        effects: list[Effect],
        publish: Callable[[Message], None],
        may_vote: Callable[[], bool],
    ) -> None:
        self.inbox = Inbox()
        self.verdict: Verdict | None = None
        self.diverged: Message | None = None
        self.resumed = False
        self.silent = identity is None  # a watcher signs nothing, nor does a peer that has left
        self._replica = replica
        self._identity = identity
        self._ballot = ballot
        self.history = history
        self._confirmation = confirmation
        self._may_vote = may_vote
        self._withheld = b""  # the head at which our shuffle would repeat an old one
        self._effects = effects
        self._publish = publish
        self._choices: dict[int, Action] = {}
        self._stand_ins: dict[int, StandIn] = {}
        self._refused: dict[int, set[bytes]] = {}

    @property
    def halted(self) -> bool:
        return bool(self.verdict or self.diverged)

    @property
    def is_stranded(self) -> bool:
        """We owe a message, and to sign it would open a pile that another history has opened."""
        return self._owes() and (not self.history.may_sign or self._withheld == self._replica.head)

    @property
    def owes_a_choice(self) -> bool:
        """All other messages follow from the log, so to sign one again is harmless."""
        due = self._replica.round
        return self._owes() and due is not None and due.payload in (Play, Leavers)

    @property
    def deciders(self) -> list[int]:
        """Our seats that have yet to choose."""
        replica = self._replica
        sure = self._confirmation.allows_move and not self.is_stranded
        if not (self._owes() and sure and replica.game and replica.round):
            return []
        seats = replica.game.deciders if replica.round.payload is Play else []
        runners = replica.protocol_state.runners
        return [seat for seat in seats if runners[seat] == replica.me and seat not in self._choices]

    def choose(self, seat: int, action: Action, by: StandIn | None = None) -> None:
        game = self._replica.game
        if game is None or seat not in self.deciders:
            raise IllegalAction(phrase("It is not your turn."))
        game.check(seat, action)
        self._choices[seat] = action
        if by:
            self._stand_ins[seat] = by

    def recall(self, messages: Iterable[Message]) -> None:
        """What we signed before a restart stands in place of anything that we would sign now."""
        self.resumed = True
        for message in messages:
            self.history.note(message)
            if message.body.step >= self._replica.step:
                self.inbox.add(message)
                if message.vote:
                    self._ballot.journalled.append(Retirement(message.body.step, message.vote.gone))

    def offer(self, message: Message) -> None:
        """Takes a message with a good signature, for any step."""
        replica, step = self._replica, message.body.step
        if self.halted or message.digest in self._refused.get(message.author, ()):
            return
        if message.author == replica.me and self.history.has_forgotten(message):
            self._confirmation.note_forgotten()
        if step < replica.step:
            logged = replica.steps[step].get(message.author)
            if logged:
                self._compare(replica.roster.open_step(logged), message)
        elif self.inbox.has_room(message, replica.step):
            self.inbox.add(message)

    def accuse(self, first: Message, second: Message) -> None:
        """Takes two messages that came together, as evidence does."""
        if not self.halted and first.contradicts(second):
            self._convict(caught(TWO_MESSAGES, first, second))

    def work(self) -> bool:
        """Does one thing, so that what it sends can leave before the next. False when idle."""
        if self.halted or self._replica.round is None:
            return False
        # Our own message comes first: others wait for it, and nobody waits for our checks.
        return (
            self._take_waiting(own=True)
            or self._speak()
            or self._take_waiting(own=False)
            or self._end_step()
            or self._vote()
        )

    def close_audit(self) -> None:
        """Gives up on the seeds that are still missing."""
        if self._replica.accepted:
            self._replica.advance()
            self._stepped()

    def _owes(self) -> bool:
        replica = self._replica
        return not (self.halted or self.silent) and replica.me in replica.missing

    def _speak(self) -> bool:
        replica, identity = self._replica, self._identity
        if not (self._owes() and replica.round and identity and replica.me is not None):
            return False
        undecided = replica.round.payload is Play and (self.deciders or not self._choices)
        unconfirmed = self.owes_a_choice and not self._confirmation.allows_move
        if undecided or unconfirmed or self.is_stranded:
            return False
        own = Own(replica.me, identity, self._choices, not self.history.is_on_log, self._stand_ins)
        payload = replica.round.make(own)
        if self.history.repeats_a_shuffle(payload):
            self._withheld = replica.head
        else:
            self._sign(payload)
        return True

    def _vote(self) -> bool:
        vote = None if self.silent else self._ballot.due_vote()
        if not (vote and self._may_vote()):
            return False
        self._sign(vote)
        return True

    def _sign(self, payload: Payload) -> None:
        replica = self._replica
        assert self._identity and replica.me is not None
        body = StepBody(replica.step, replica.head, replica.state_hash, payload)
        raw = replica.roster.sign(self._identity, replica.me, body)
        self._effects.append(Journal(raw))
        self.history.note(message := replica.roster.open_step(raw))
        self._take(message)

    def _take_waiting(self, own: bool) -> bool:
        for message in self.inbox.at(self._replica.step):
            if not own or message.author == self._replica.me:
                self.inbox.remove(message)
                self._take(message)
                return True
        return False

    def _take(self, message: Message) -> None:
        replica = self._replica
        if not replica.belongs(message):
            return
        if message.vote:
            if self._ballot.add(message):
                self._publish(message)
        elif earlier := replica.accepted.get(message.author):
            self._compare(earlier, message)
        elif not self._ballot.is_shunned(message.author):
            try:
                replica.accept(message, trusted=message.author == replica.me)
            except Rejected as reason:
                self._refuse(message, reason)
            except Foul as foul:
                self._convict(caught(foul, message))
            except Diverged:
                # After a restart it only holds up the step, so that its author can be voted out.
                if self.resumed or message.author in self._ballot.cheats:
                    self._refuse(message, Rejected(_OTHER_STATE))
                else:
                    self.diverged = message
            else:
                self._publish(message)

    def _refuse(self, message: Message, reason: Rejected) -> None:
        refused = self._refused.setdefault(message.author, set())
        if len(refused) < MAX_REFUSALS and message.digest not in refused:
            refused.add(message.digest)
            name = self._replica.roster.members[message.author].name
            told = phrase("{name}'s move was refused: {reason}", name=name, reason=reason)
            plain = clean(told, MAX_CHAT)  # the reason may quote the move
            self._effects.append(Notice(told if plain == told else plain))
            self._publish(message)

    def _compare(self, first: Message, second: Message) -> None:
        # No watcher is asked to confirm a position, so it may hold a move that a backup forgot.
        if self._replica.me is not None:
            self.accuse(first, second)

    def _convict(self, verdict: Verdict) -> None:
        # A known cheat is being voted out, and must not be able to stop that.
        if verdict.culprit not in self._ballot.cheats and verdict.culprit in self._replica.live:
            self.verdict = verdict
            self._effects.append(Record(pack(Evidence(verdict.evidence))))

    def _end_step(self) -> bool:
        replica = self._replica
        if votes := self._ballot.carried():
            replica.retire(votes)
        elif not replica.missing and self._ballot.allows(()):
            replica.advance()
        else:
            return False
        self._stepped()
        return True

    def _stepped(self) -> None:
        replica = self._replica
        self._effects.append(Record(pack(Step(tuple(replica.steps[-1].values())))))
        self.inbox.clear(replica.step - 1)
        self._ballot.end_step()
        self._choices.clear()
        self._stand_ins.clear()
        self._refused.clear()
