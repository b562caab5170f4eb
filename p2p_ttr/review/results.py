"""How a game ended."""

import hashlib
from collections.abc import Iterable

from p2p_ttr.client.standings import AuditStatus, Result
from p2p_ttr.table import Replica
from p2p_ttr.table.log.audit import Audit, audit
from p2p_ttr.table.log.entries import Verdict
from p2p_ttr.wire.codec import pack


def result_of(replica: Replica, verdicts: Iterable[Verdict] = ()) -> Result:
    """For a game that has been scored. It redoes every shuffle, so it takes a moment."""
    assert replica.game and replica.game.outcome
    outcome, roster = replica.game.outcome, replica.roster
    found = audit(replica.protocol_state)
    found = Audit((*(v.sentence(roster) for v in verdicts), *found.cheats), found.missing)
    tickets = [[ticket.id for ticket in score.position.tickets] for score in outcome.scores]
    state_hash = hashlib.sha256(replica.state_hash + pack(tickets)).hexdigest()
    status = AuditStatus.INCOMPLETE if found.missing else AuditStatus.OK
    status = AuditStatus.FAILED if found.cheats else status

    def laptops(peers: Iterable[int]) -> tuple[str, ...]:
        return tuple(roster.members[peer].name for peer in peers)

    state = replica.protocol_state
    names = tuple(state.last_players.get(seat, name) for seat, name in enumerate(roster.names))
    return Result(
        outcome,
        state_hash,
        found.text,
        replica.may_have_rival,
        tuple(roster.names[seat] for peer in replica.gone for seat in roster.people_at(peer)),
        status,
        put_out=laptops(replica.put_out),
        redealt=tuple(names[seat] for seat in sorted(state.redealt)),
        signers=laptops(state.seeds or ()),
        names=names,
        latecomers=tuple((name, roster.names[seat]) for seat, name in state.latecomers),
        autopilot=tuple((name, turns) for (_, name), turns in state.bots_turns.items()),
    )
