"""Reads a record's entries back into a replica."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.phrases import clause, phrase, reason
from p2p_ttr.deck import BadProof
from p2p_ttr.table.errors import Deed, Diverged, Foul, Rejected
from p2p_ttr.table.log.accusations import accusation, fault_in_record
from p2p_ttr.table.log.replica import Replica
from p2p_ttr.wire.codec import unpack_exactly
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.messages import Entry, Step
from p2p_ttr.wire.roster import Message, Roster

TWO_MESSAGES = Foul(Deed.TWO_MESSAGES)


@dataclass(frozen=True, slots=True)
class Verdict:
    """A cheat, with the signed messages by which anyone can check it."""

    culprit: int
    step: int
    deed: Deed
    details: Mapping[str, str]
    evidence: tuple[bytes, ...]

    def sentence(self, roster: Roster) -> str:
        return accusation(self.deed, roster.members[self.culprit].name, self.step, self.details)


def caught(foul: Foul, *messages: Message) -> Verdict:
    first = messages[0]
    return Verdict(
        first.author, first.body.step, foul.deed, foul.details, tuple(m.raw for m in messages)
    )


def load_entry(replica: Replica, data: bytes, trusted: bool = False) -> Verdict | None:
    """Raises Malformed, with the cause, for an entry that does not follow from those before it."""
    entry: Entry = unpack_exactly(data, Entry)
    messages = [replica.roster.open_step(raw) for raw in entry.messages]
    if not isinstance(entry, Step):
        return _judge(replica, messages)
    try:
        _load_step(replica, messages, trusted)
    except BadProof as error:  # only peers that all collude can get this far
        raise Malformed(reason(error)) from None
    return None


def _load_step(replica: Replica, messages: list[Message], trusted: bool) -> None:
    if replica.round is None:
        raise Malformed(phrase("it comes after the end of the game"))
    if not all(map(replica.belongs, messages)):
        raise Malformed(
            phrase(
                "it does not follow step {step}: entries are lost or moved", step=replica.step - 1
            )
        )
    authors = tuple(message.author for message in messages)
    if vote := messages[0].vote:
        agreed = all(m.vote and m.vote.gone == vote.gone for m in messages)
        sound = all(map(replica.is_sound_vote, messages))
        if not (agreed and sound and authors == replica.stayers(vote.gone)):
            raise Malformed(phrase("it is not a vote of all the peers that stay"))
        replica.retire(messages)
        return
    owed = tuple(peer for peer in replica.round.owed if peer in authors or not replica.auditing)
    if authors != owed:
        raise Malformed(phrase("it does not hold one message from each peer that owed one"))
    for message in messages:
        try:
            replica.accept(message, trusted)
        except (Foul, Rejected, Diverged) as error:
            name = replica.roster.members[message.author].name
            raise Malformed(_fault(name, error)) from None
    replica.advance()


def _fault(name: str, error: Exception) -> str:
    if isinstance(error, Foul):
        return fault_in_record(error.deed, name, error.details)
    if isinstance(error, Rejected):
        return phrase("{name} made an illegal move ({cause})", name=name, cause=clause(error))
    return phrase("{name} signed another state than the rules give", name=name)


def _judge(replica: Replica, messages: list[Message]) -> Verdict:
    first = messages[0]
    if first.author not in replica.live:
        raise Malformed(phrase("it accuses a player who had left the table"))
    if len(messages) > 1 and first.contradicts(messages[1]):
        return caught(TWO_MESSAGES, *messages)
    if len(messages) == 1 and replica.belongs(first) and not first.vote:
        try:
            replica.accept(first)
        except Foul as foul:
            return caught(foul, first)
        except (Rejected, Diverged):
            pass
    raise Malformed(phrase("it accuses a player, and proves nothing"))
