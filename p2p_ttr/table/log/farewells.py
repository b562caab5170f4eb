"""What a peer signs when it leaves on purpose."""

from collections.abc import Collection

from p2p_ttr import deck
from p2p_ttr.table.log.replica import Replica
from p2p_ttr.table.steps.sealed_keys import seal_context
from p2p_ttr.wire.identity import Identity
from p2p_ttr.wire.messages import Farewell, Farewell2


def farewell(replica: Replica, identity: Identity, unfit: Collection[int]) -> Farewell | Farewell2:
    """`unfit` are the peers that are away, leaving or caught cheating: the last choice as heirs."""
    if replica.roster.protocol == 1:
        return Farewell()
    me, public_keys = replica.me, replica.protocol_state.own_keys
    assert me is not None
    others = replica.protocol_state.others(me)
    if not (public_keys and others):
        return Farewell2(replica.step, replica.head, None, b"")
    # The next round the table, so that two who leave at once don't name each other.
    heir = min(others, key=lambda peer: (peer in unfit, peer < me, peer))
    context = seal_context(replica.roster.game, replica.step, me)
    sealed = deck.seal(identity.card_key, public_keys[heir], identity.seed, context)
    return Farewell2(replica.step, replica.head, heir, sealed)
