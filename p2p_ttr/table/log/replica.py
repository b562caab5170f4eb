"""The hash-chained log of one game, and all that follows from it."""

from collections.abc import Sequence
from typing import Any

from engine import Game
from engine.phrases import phrase, reason
from p2p_ttr import deck
from p2p_ttr.deck import BadProof, Spread
from p2p_ttr.table.errors import Deed, Diverged, Foul, Rejected
from p2p_ttr.table.steps.card_reader import CardReader
from p2p_ttr.table.steps.piles import CardNumbers
from p2p_ttr.table.steps.protocol_state import ProtocolState
from p2p_ttr.table.steps.rounds import Round
from p2p_ttr.table.steps.script import play
from p2p_ttr.wire.identity import Identity
from p2p_ttr.wire.messages import MAX_PLAY, Play, Retirement, Reveal
from p2p_ttr.wire.roster import Message, Roster

_NO_STATE = bytes(32)


def head_after(head: bytes, messages: Sequence[Message]) -> bytes:
    """The hash of the log, once these messages have ended a step."""
    if vote := messages[0].vote:
        content = b"retire" + bytes(vote.gone)
    elif isinstance(messages[0].body.payload, Reveal):
        content = b""  # peers may give up on a seed at different times, and must still agree
    else:
        content = b"".join(bytes([message.author]) + message.digest for message in messages)
    return deck.commit("step", head + content)


class Replica:
    """A step ends in one of two ways: with a message from each peer that owes one, or with the
    same vote from each peer that stays. Without an identity it knows only what is public.
    """

    def __init__(self, roster: Roster, identity: Identity | None = None, spread: Spread = map):
        self.roster = roster
        self.me = roster.peer_of(identity) if identity else None
        card_numbers = CardNumbers(roster.board)
        keys = {self.me: identity.card_key} if identity and self.me is not None else {}
        live = tuple(range(len(roster.members)))
        runners = [seat.peer for seat in roster.seats]
        self.heads = [roster.game]  # the hash before each step
        self.protocol_state = ProtocolState(
            roster, card_numbers, CardReader(card_numbers, keys), spread, live, runners, self.heads
        )
        self.steps: list[dict[int, bytes]] = []  # each author's signed message
        self.retirements: tuple[Retirement, ...] = ()
        self.event_steps: list[int] = []  # when each event of the game's log happened
        self.accepted: dict[int, Message] = {}
        self.state_hash = _NO_STATE
        self._results: dict[int, Any] = {}
        self._script = play(self.protocol_state)
        self.round: Round[Any, Any] | None = next(self._script)

    @property
    def step(self) -> int:
        return len(self.steps)

    @property
    def head(self) -> bytes:
        return self.heads[-1]

    @property
    def game(self) -> Game | None:
        return self.protocol_state.game

    @property
    def live(self) -> tuple[int, ...]:
        return self.protocol_state.live

    @property
    def gone(self) -> tuple[int, ...]:
        return self.retirements[-1].gone if self.retirements else ()

    @property
    def missing(self) -> tuple[int, ...]:
        """The peers that still owe a message for this step."""
        owed = self.round.owed if self.round else ()
        return tuple(peer for peer in owed if peer not in self.accepted)

    @property
    def auditing(self) -> bool:
        return self.round is not None and self.round.payload is Reveal

    @property
    def put_out(self) -> tuple[int, ...]:
        """The peers that were retired without a farewell."""
        return tuple(peer for peer in self.gone if peer not in self.protocol_state.farewells)

    @property
    def split(self) -> bool:
        """Did some vote put out at least as many peers as it kept?"""
        waiting = set(self.put_out)
        for retirement in self.retirements:
            if len(self.stayers(retirement.gone)) <= len(waiting.intersection(retirement.gone)):
                return True
            waiting.difference_update(retirement.gone)
        return False

    @property
    def may_have_rival(self) -> bool:
        """Could other peers have finished this game in another way?

        Seeds show who got to our score. A majority without them may have voted us out just before.
        """
        seeds = self.protocol_state.seeds
        return self.split or (seeds is not None and 2 * len(seeds) < len(self.live))

    def stayers(self, gone: Sequence[int]) -> tuple[int, ...]:
        return tuple(peer for peer in range(len(self.roster.members)) if peer not in gone)

    def belongs(self, message: Message) -> bool:
        """Is it for this step of this log, from a peer that is still at the table?"""
        body = message.body
        here = (body.step, body.previous) == (self.step, self.head)
        return here and self.round is not None and message.author in self.live

    def accept(self, message: Message, trusted: bool = False) -> None:
        """Takes a message that `belongs`, or raises Rejected, Foul or Diverged."""
        assert self.round is not None
        peer, payload = message.author, message.body.payload
        if message.body.state != self.state_hash:
            raise Diverged
        due = isinstance(payload, self.round.payload)
        # The step can end without such a message, so only some peers could ever judge it a foul.
        if peer not in self.round.owed or (isinstance(payload, Play) and not due):
            raise Rejected(phrase("It is not that player's turn."))
        if not due:
            raise Foul(Deed.NOT_DUE, kind=type(payload).__name__.lower())
        if isinstance(payload, Play) and len(message.raw) > MAX_PLAY:
            raise Rejected(phrase("It is far longer than any move."))
        try:
            self._results[peer] = self.round.read(peer, payload, trusted)
        except BadProof as error:
            assert self.round.foul is not None
            raise Foul(self.round.foul, cause=reason(error)) from None
        self.accepted[peer] = message

    def advance(self) -> None:
        """Ends the step with the accepted messages. Only the audit's step may lack some."""
        assert not self.missing or self.auditing
        messages = [message for _, message in sorted(self.accepted.items())]
        results = dict(sorted(self._results.items()))
        self._link(messages)
        self._run(results)

    def is_sound_vote(self, message: Message) -> bool:
        vote = message.vote
        if vote is None or not self.belongs(message) or self.auditing:
            return False
        everyone = range(len(self.roster.members))
        return (
            list(vote.gone) == [peer for peer in everyone if peer in vote.gone]
            and set(self.gone) < set(vote.gone)
            and message.author not in vote.gone
        )

    def retire(self, votes: Sequence[Message]) -> None:
        """Ends the step with a sound vote from each stayer, all to the same effect."""
        protocol_state, said = self.protocol_state, votes[0].vote
        assert said is not None
        stayers = self.stayers(said.gone)
        leavers = set(self.live) - set(stayers)
        for message in votes:
            self._hear_farewells(message, leavers)
        self.retirements += (Retirement(self.step, said.gone),)
        self._link(votes)
        protocol_state.live = stayers
        protocol_state.leavers |= leavers
        for seat, peer in enumerate(protocol_state.runners):
            if peer in leavers:
                protocol_state.runners[seat] = stayers[0]
                protocol_state.orphans.setdefault(seat, peer)
        self._script = play(protocol_state)
        self._run(None)

    def farewell_author(self, raw: bytes) -> int | None:
        """None for a false farewell, and for one of a step that this log has not reached."""
        found = self.protocol_state.read_farewell(raw)
        return found[0] if found else None

    def _hear_farewells(self, message: Message, leavers: set[int]) -> None:
        protocol_state = self.protocol_state
        heard = protocol_state.heard.setdefault(message.author, {})
        for raw in message.vote.farewells if message.vote else ():
            if (found := protocol_state.read_farewell(raw)) and found[0] in leavers:
                heard[found[0]] = raw
                if self.roster.protocol == 1:  # later ones agree on them in a step of its own
                    protocol_state.farewells[found[0]] = found[1]

    def _link(self, messages: Sequence[Message]) -> None:
        self.steps.append({message.author: message.raw for message in messages})
        self.heads.append(head_after(self.head, messages))
        self.protocol_state.step = self.step
        self.accepted, self._results = {}, {}

    def _run(self, results: dict[int, Any] | None) -> None:
        try:
            self.round = self._script.send(results)
        except StopIteration:
            self.round = None
        if self.game:
            self.state_hash = self.game.state.digest()
            new_events = len(self.game.state.log) - len(self.event_steps)
            self.event_steps += [self.step - 1] * new_events
