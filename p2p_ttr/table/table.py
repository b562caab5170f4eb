"""One peer's table: frames, choices and time go in; effects come out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine import Action
from engine.phrases import phrase
from p2p_ttr.rate_limit import RateLimit
from p2p_ttr.table.ballot import Ballot
from p2p_ttr.table.chat import ChatFilter
from p2p_ttr.table.confirmation import Confirmation
from p2p_ttr.table.dismissals import Dismissals
from p2p_ttr.table.effects import Effect, Journal, Notice, Send
from p2p_ttr.table.log.entries import Verdict
from p2p_ttr.table.log.farewells import farewell
from p2p_ttr.table.log.replica import Replica
from p2p_ttr.table.own_history import OwnHistory
from p2p_ttr.table.presence import PING_EVERY, Presence
from p2p_ttr.table.relay import BATCH_STEPS, Relay
from p2p_ttr.table.stand_ins import StandIns
from p2p_ttr.table.turn_clock import TurnClock
from p2p_ttr.table.turn_taking import TurnTaking
from p2p_ttr.table.waiting import Waiting
from p2p_ttr.text import MAX_CHAT, clean
from p2p_ttr.wire.codec import pack, unpack
from p2p_ttr.wire.errors import Forged, Malformed
from p2p_ttr.wire.identity import Identity
from p2p_ttr.wire.messages import (
    Batch,
    Dismissal,
    Frame,
    StepBody,
    Want,
)
from p2p_ttr.wire.pings import Chat, EchoPing, Ping, Ring, SeatChat, StandIn
from p2p_ttr.wire.roster import Body, Message, step_message


@dataclass(frozen=True, slots=True)
class Past:
    """What a peer knew before it was restarted, beside the steps in its replica."""

    journal: Iterable[bytes] = ()
    whole: bool = True  # False if some of the journal may be lost
    verdicts: Sequence[Verdict] = ()  # to show to peers that were away
    reopened: bool = False  # the files may be an older copy, even if they hold nothing


class Table:
    """After any input, call `work` until it returns False, and `drain` after each call.
    Once it has returned False, sync the record before the next call.

    With no identity it is a watcher's, which is fed by the peer at `feeder`.
    """

    def __init__(
        self, replica: Replica, identity: Identity | None, now: float, run: int, past: Past = Past()
    ) -> None:
        self.replica = replica
        self.roster = replica.roster
        self.me = replica.me
        self.feeder: bytes | None = None
        self.presence = Presence(len(self.roster.members), now)
        journal = list(past.journal)
        resumed = past.reopened or bool(journal) or not past.whole
        self.history = OwnHistory(replica)
        self.ballot = Ballot(replica, self.presence, self.history)
        self.confirmation = Confirmation(
            replica, self.presence, run, resumed=resumed, whole=past.whole
        )
        self.dismissals = Dismissals(replica, self.presence)
        self.stand_ins = StandIns(replica, self.presence)
        self.clock = TurnClock(replica, self.presence, now)
        self._effects: list[Effect] = []
        self._relay = Relay(replica, self.presence, self._effects)
        self.turns = TurnTaking(
            replica,
            identity,
            self.ballot,
            self.history,
            self.confirmation,
            self._effects,
            self._publish,
            lambda: self.waiting.may_vote(),
        )
        self.waiting: Waiting = Waiting(
            replica, self.presence, self.ballot, self.confirmation, self.turns, now
        )
        self.hurry = self.waiting.hurry
        self._identity = identity
        self._peers = {member.link_key: peer for peer, member in enumerate(self.roster.members)}
        self._run, self._beat, self._now = run, 0, now
        self._next_ping = now
        self._told: object = None
        self._verdicts = tuple(past.verdicts)
        self._idle = True
        self._saved = self._wished_at = replica.step
        self._chat = ChatFilter(replica, self.stand_ins)
        self._answers = defaultdict[bytes, RateLimit](lambda: RateLimit(30, 5))
        self._complaints = defaultdict[int, RateLimit](lambda: RateLimit(3, 1 / 60))
        self.ballot.cheats.update(verdict.culprit for verdict in self._verdicts)
        if resumed:
            self.ballot.invited = None
        for raw in journal:
            self._recall(raw)

    def drain(self) -> list[Effect]:
        effects = self._effects[:]
        self._effects.clear()
        return effects

    def tick(self, now: float) -> None:
        """Call it before each input, and at least once a second."""
        self._now = now
        self.waiting.tick(now, deaf=self.presence.tick(now))

    def work(self) -> bool:
        step, live, halted = self.replica.step, self.replica.live, self.turns.halted
        if self._idle:
            self._saved = step
        busy = self.turns.work() or self.confirmation.work() or self.waiting.work()
        if self.replica.step > step:
            self.waiting.begin_step()
            self._relay.feed_watchers()
            for peer in live if self.me is not None else ():
                if peer not in self.replica.live:
                    self._relay.dismiss(peer)
        if self.turns.halted and not halted:
            self._next_ping = self._now
        if not busy or self._now > self._next_ping + PING_EVERY:
            self._ping_if_due()
        self._idle = not busy
        return busy

    def receive(self, link: bytes, data: bytes) -> None:
        peer = self._peers.get(link)
        try:
            frame: Frame = unpack(data, Frame)
            if frame.game == self.roster.game:
                self._on_frame(link, peer, frame)
        except Malformed as error:
            if peer is not None and self._complaints[peer].take(self._now):
                self._effects.append(Notice(_complaint(self.roster.members[peer].name, error)))

    def ping_soon(self) -> None:
        self._next_ping = self._now

    def choose(self, seat: int, action: Action, *, for_person: bool = False) -> None:
        """Raises IllegalAction. `for_person` is true of a bot's move in a person's place."""
        by = StandIn(seat, self.stand_ins.at(seat).latecomer, for_person)
        is_told = (by.latecomer or by.bot) and self.roster.protocol in StandIn.protocols
        self.turns.choose(seat, action, by if is_told else None)

    def chat(self, text: str, seat: int | None = None) -> None:
        """`seat` is that of a person at this laptop; by default its owner speaks."""
        assert self.me is not None
        self._beat += 1
        line = (self._run, self._beat, clean(text, MAX_CHAT))
        by_owner = seat == self.roster.seat_of(self.me)
        chat = Chat(*line) if seat is None or by_owner else SeatChat(*line, seat)
        self._on_chat(self.me, chat, self._sign(chat))

    def nudge(self, to: tuple[int, ...], seat: int | None = None) -> None:
        """`seat` is as for `chat`."""
        assert self.me is not None
        self._beat += 1
        ring = Ring(self._run, self._beat, seat, to)
        self._on_chat(self.me, ring, self._sign(ring))

    def absence(self, peer: int) -> float | None:
        """For how many seconds another peer has been away, or has held up the game too long."""
        return self.waiting.absence(peer)

    def is_lost(self, peer: int) -> bool:
        """Is there no way to go on with that peer, for now? One that only stalls is not lost."""
        return self.waiting.is_lost(peer)

    def wish_retired(self, peer: int) -> None:
        """Of one that is away, it lapses when it comes back. One that stalls is asked to get on."""
        self.waiting.wish_retired(peer)

    @property
    def ending_is_lost(self) -> bool:
        """We saw the game end, our record lost that, and no peer has come to supply it."""
        return self.waiting.ending_is_lost

    @property
    def relayed_for(self) -> tuple[int, ...]:
        """The peers that stay, if some of them reach each other only through us."""
        others = {peer for peer in self.replica.live if peer != self.me}
        stayers = others - self.ballot.farewells.keys() - self.ballot.cheats
        present = tuple(sorted(peer for peer in stayers if not self.presence.is_away(peer)))
        return () if self.me is None or self.presence.are_linked(present) else present

    def leave(self) -> None:
        """For good: the others vote at once to give our seats to bots."""
        assert self._identity is not None
        if self.me in self.ballot.farewells:
            return  # a second one could seal our key to a second heir
        away = filter(self.presence.is_away, self.replica.live)
        unfit = {*away, *self.ballot.farewells, *self.ballot.cheats}
        raw = self._sign(farewell(self.replica, self._identity, unfit))
        self._effects.append(Journal(raw))
        self._recall(raw)

    @property
    def dismissed_by(self) -> tuple[int, ...]:
        """The peers that went on without us, unless we have gone on without them."""
        return self.dismissals.voters

    @property
    def left_behind_by(self) -> tuple[int, ...]:
        """Those too, but none while one of them still plays at our table."""
        voters = self.dismissed_by
        stayed = any(map(self.presence.is_here, voters))
        return () if stayed or self.me in self.ballot.farewells else voters

    @property
    def has_left(self) -> bool:
        """Has a peer that stays heard our farewell?"""
        heard = any(self.me in ping.wish for ping in self.presence.pings.values())
        return self.me in self.ballot.farewells and (heard or bool(self.dismissed_by))

    @property
    def others_are_done(self) -> bool:
        """Could we go now, and leave nobody waiting for something that only we may have?"""
        return all(map(self.presence.is_away, self.laggards))

    @property
    def laggards(self) -> list[int]:
        """The peers that have not said that they have all of our log."""
        pings, step = self.presence.pings, self.replica.step
        others = () if self.me is None else self.replica.protocol_state.others(self.me)
        return [peer for peer in others if peer not in pings or pings[peer].step < step]

    def _sign(self, body: Body) -> bytes:
        assert self._identity and self.me is not None
        return self.roster.sign(self._identity, self.me, body)

    def _recall(self, raw: bytes) -> None:
        signed, body = self.roster.open(raw)
        if isinstance(body, StepBody):
            self.turns.recall([step_message(signed, body, raw)])
        else:
            self.ballot.farewells[signed.author] = raw
            self.turns.silent = True

    def _publish(self, message: Message) -> None:
        self._relay.pass_on(message.author, message.raw)

    def _on_frame(self, link: bytes, peer: int | None, frame: Frame) -> None:
        if isinstance(frame, Want):
            if peer is None and self._answers[link].take(self._now):
                self._relay.watchers[link] = self._now
                # The votes lead it to those who play on, if they are no fewer than we.
                moved_on = 2 * len(self.left_behind_by) >= len(self.replica.live)
                pending = [*self._in_hand((), False), *(self.dismissals.votes if moved_on else ())]
                self._relay.catch_up(link, frame.step, frame.holds, pending)
        elif peer is None:
            return
        elif isinstance(frame, Dismissal):
            self.dismissals.add(peer, frame)
        else:
            self.presence.note_link(peer)
            self._on_batch(peer, frame)

    def _on_batch(self, sender: int, batch: Batch) -> None:
        last: Message | None = None
        for raw in batch.messages:
            signed, body = self.roster.open(raw)
            match body:
                case StepBody():
                    message = step_message(signed, body, raw)
                    if last:
                        self.turns.accuse(last, message)
                    self.turns.offer(last := message)
                case Ping() if signed.author != self.me:
                    self._on_ping(signed.author, body, raw, direct=signed.author == sender)
                case Chat() | SeatChat() | Ring() if signed.author in self.replica.live:
                    self._on_chat(signed.author, body, raw)
        if batch.more and last and last.body.step >= self.replica.step:
            self.ping_soon()

    def _on_chat(self, peer: int, chat: Chat | SeatChat | Ring, raw: bytes) -> None:
        if said := self._chat.hear(peer, chat, self._now):
            self._effects.append(said)
            self._relay.pass_on(peer, raw, to_watchers=True)

    def _on_ping(self, peer: int, ping: Ping, raw: bytes, direct: bool) -> None:
        replica, link = self.replica, self.roster.members[peer].link_key
        self.hurry.note_ping(peer, ping, self._now)
        if not self.presence.is_new(peer, ping, direct):
            return
        answer = direct and self.me is not None and self._answers[link].take(self._now)
        if peer in replica.gone:
            if answer:
                self._relay.dismiss(peer)
            return
        common = min(ping.step, replica.step)
        theirs = [each for each in ping.retirements if each.step < common]
        if theirs != [each for each in replica.retirements if each.step < common] or any(
            self.me in each.gone for each in ping.retirements
        ):
            return  # it plays on at another table, so here it is away
        if ping.step <= replica.step and ping.previous != replica.heads[ping.step]:
            # Somebody gave us different messages. Our log will show them who.
            if answer:
                self._relay.catch_up(link, max(0, ping.step - BATCH_STEPS + 1), ())
            return
        if not self._note_farewells(ping.farewells) and ping.step <= replica.step:
            return  # it left at a step that every record here has lost, and signs nothing more
        self.presence.note(peer, ping)
        self.confirmation.note_ping(peer, ping, self._now)
        self.waiting.drop_lapsed_wishes()
        # A vote is held up for ever by one who can tell each stayer something else.
        to_all = direct and bool(self.ballot.wish)
        self._relay.pass_on(peer, raw, to_watchers=True, to_all=to_all)
        for verdict in self._verdicts if answer else ():
            if verdict.culprit in replica.live and verdict.culprit not in (peer, *ping.wish):
                self._relay.send([link], verdict.evidence)
        if answer and ping.step <= replica.step:
            holds = ping.holds if ping.step == replica.step else ()
            self._relay.catch_up(link, ping.step, ping.holds, self._in_hand(holds))

    def _in_hand(self, holds: Iterable[int], unsettled: bool = True) -> list[bytes]:
        """What we have for this step. Evidence goes even to watchers."""
        verdict, diverged = self.turns.verdict, self.turns.diverged
        evidence = [*(verdict.evidence if verdict else ()), *([diverged.raw] if diverged else ())]
        if not unsettled:
            return evidence
        votes = [vote.raw for votes in self.ballot.votes.values() for vote in votes.values()]
        accepted = [m.raw for author, m in self.replica.accepted.items() if author not in holds]
        return votes + accepted + evidence

    def _note_farewells(self, farewells: Iterable[bytes]) -> bool:
        """Whether they all hold in our log."""
        all_hold = True
        for raw in farewells:
            if raw not in self.ballot.farewells.values():
                author = self.replica.farewell_author(raw)
                if author is None:
                    all_hold = False
                else:
                    self.ballot.farewells.setdefault(author, raw)
                    self.turns.silent |= author == self.me  # an older journal lacks it
        return all_hold

    def _ping_if_due(self) -> None:
        replica, ballot = self.replica, self.ballot
        wish = ballot.wish
        runs = self.presence.runs if self.roster.protocol in EchoPing.protocols else None
        news_of_log = wish, wish and replica.step, len(ballot.farewells), replica.round is None
        stand_ins, left = self.stand_ins.own, self.clock.own
        news = (*news_of_log, runs, stand_ins, self.clock.starts)
        if self._now < self._next_ping and news == self._told:
            return
        # A voter is released by our word that we have ended the step. No crash may undo that.
        if self._saved < replica.step and (wish or self._wished_at >= self._saved):
            return
        if wish:
            self._wished_at = replica.step
            self.waiting.note_wish_told()
        self._next_ping, self._told = self._now + PING_EVERY, news
        self._relay.forget_watchers(self._now)
        holds = tuple(sorted(replica.accepted))
        if self.me is None:
            if self.feeder:
                want = Want(self.roster.game, replica.step, holds)
                self._effects.append(Send(self.feeder, pack(want)))
            return
        self._beat += 1
        fields = (
            self._run,
            self._beat,
            replica.step,
            replica.head,
            holds,
            self.presence.linked,
            replica.retirements,
            wish,
            ballot.open_farewells,
        )
        clock = None if left is None else round(1000 * left)
        ping = Ping(*fields) if runs is None else EchoPing(*fields, runs, stand_ins, clock)
        evidence = self._in_hand((), unsettled=False)
        self._relay.pass_on(self.me, self._sign(ping), *evidence, to_watchers=True)


def _complaint(name: str, error: Malformed) -> str:
    if isinstance(error, Forged):
        return phrase("{name} sent a forgery, which was ignored: {error}.", name=name, error=error)
    return phrase("{name} sent junk, which was ignored: {error}.", name=name, error=error)
