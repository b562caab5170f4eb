"""Brings a peer's replica back from the entries that it saved."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from engine.phrases import reason
from p2p_ttr.deck import Spread
from p2p_ttr.table.log.entries import Verdict, load_entry
from p2p_ttr.table.log.replica import Replica, head_after
from p2p_ttr.wire.codec import unpack
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.identity import Identity
from p2p_ttr.wire.messages import Entry, Evidence, Step
from p2p_ttr.wire.roster import Roster


@dataclass
class Restored:
    replica: Replica
    entries: list[bytes] = field(default_factory=list)  # what the record is to hold from now on
    verdicts: list[Verdict] = field(default_factory=list)
    sound: int = 0  # how many of the given entries were
    fault: str = ""  # why the next was not
    undone: bool = False  # whether the log went back to a fork


def restore(
    roster: Roster, identity: Identity | None, entries: Sequence[bytes], spread: Spread = map
) -> Restored:
    """Takes the entries up to the first that is unsound."""
    found = _load(Replica(roster, identity, spread), entries)
    fork = _open_fork(found.replica, found.verdicts)
    if fork is None:
        return found
    kept = _load(Replica(roster, identity, spread), _before(fork, found.entries))
    return replace(kept, sound=found.sound, fault=found.fault, undone=True)


def _load(replica: Replica, entries: Sequence[bytes]) -> Restored:
    found, vouched = Restored(replica), _vouched_steps(replica, entries)
    try:
        for entry in entries:
            verdict = load_entry(replica, entry, trusted=replica.step < vouched)
            found.verdicts += filter(None, [verdict])
            found.entries.append(entry)
            found.sound += 1
    except Malformed as error:
        found.fault = reason(error)
    return found


def _vouched_steps(replica: Replica, entries: Sequence[bytes]) -> int:
    """How many steps lie under a signature of ours, which we gave only after checking them.

    The proofs of the rest must be checked: the record may be a copy from another player.
    """
    head, step, vouched = replica.roster.game, 0, 0
    with suppress(Malformed):
        for data in entries:
            entry: Entry = unpack(data, Entry)
            if isinstance(entry, Step):
                messages = [replica.roster.open_step(raw) for raw in entry.messages]
                if any(message.body.previous != head for message in messages):
                    break
                if any(message.author == replica.me for message in messages):
                    vouched = step
                head, step = head_after(head, messages), step + 1
    return vouched


def _open_fork(replica: Replica, verdicts: Sequence[Verdict]) -> int | None:
    """The step at which a cheat's two messages may have sent the others down another log.

    They can vote it out only at a step that they share. A later message from each of them shows
    that they are with us, so a cheat can't undo more than the last few steps.
    """
    if replica.me is None or (replica.game and replica.game.outcome):
        return None
    others = set(replica.protocol_state.others(replica.me)) - {
        verdict.culprit for verdict in verdicts
    }
    forks = [
        verdict.step
        for verdict in verdicts
        if len(verdict.evidence) > 1
        and verdict.culprit in replica.live
        and verdict.step < replica.step
        and verdict.culprit in replica.steps[verdict.step]
        and replica.roster.open_step(verdict.evidence[0]).body.previous
        == replica.heads[verdict.step]
        and others.difference(*replica.steps[verdict.step + 1 :])
    ]
    return min(forks, default=None)


def _before(step: int, entries: Sequence[bytes]) -> list[bytes]:
    """Two messages for one step prove a cheat wherever they stand, so they are kept."""
    kept, steps = [], 0
    for data in entries:
        entry: Entry = unpack(data, Entry)
        steps += isinstance(entry, Step)
        if steps <= step or (isinstance(entry, Evidence) and len(entry.messages) > 1):
            kept.append(data)
    return kept
