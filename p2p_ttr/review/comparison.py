"""Two copies of a game's record: whether they tell one story, and if not, who told both."""

from dataclasses import dataclass

from p2p_ttr.store.records import CheckedRecord
from p2p_ttr.table import Replica
from p2p_ttr.table.errors import Deed
from p2p_ttr.wire.roster import Message


@dataclass(frozen=True, slots=True)
class Fork:
    step: int  # the first that the two ended in different ways
    signed_both: tuple[int, ...]  # peers


def find_fork(one: CheckedRecord, other: CheckedRecord) -> Fork | None:
    """None if one is the start of the other. They must be of one game."""
    ours, theirs = one.replica, other.replica
    pairs = enumerate(zip(ours.heads[1:], theirs.heads[1:], strict=False))
    step = next((step for step, (mine, yours) in pairs if mine != yours), None)
    if step is None:
        return None
    twice = _signed_twice(_messages(ours, step), _messages(theirs, step)) | {
        verdict.culprit
        for verdict in (*one.verdicts, *other.verdicts)
        if (verdict.step, verdict.deed) == (step, Deed.TWO_MESSAGES)
    }
    # Honest peers follow a cheat's second message, and then go back to vote it out. And at the
    # fork itself, an honest peer may sign its share and then a vote.
    return Fork(step, tuple(sorted(twice or _went_on(ours, step) & _went_on(theirs, step))))


def _messages(replica: Replica, step: int) -> dict[int, Message]:
    return {peer: replica.roster.open_step(raw) for peer, raw in replica.steps[step].items()}


def _signed_twice(ours: dict[int, Message], theirs: dict[int, Message]) -> set[int]:
    def clash(mine: Message, yours: Message) -> bool:
        if mine.vote and yours.vote:  # a vote may be widened, and no more
            first, second = set(mine.vote.gone), set(yours.vote.gone)
            return not (first <= second or second <= first)
        return mine.contradicts(yours)

    return {peer for peer in ours.keys() & theirs.keys() if clash(ours[peer], theirs[peer])}


def _went_on(replica: Replica, step: int) -> set[int]:
    """The peers that signed for a log in which that step ended as it does here."""
    return {peer for messages in replica.steps[step + 1 :] for peer in messages}
