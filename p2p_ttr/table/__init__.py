"""One peer's replica of a game: signed messages, steps, votes and the audit. It does no I/O."""

from p2p_ttr.table.log.replica import Replica
from p2p_ttr.table.table import Past, Table
from p2p_ttr.wire.identity import Identity
from p2p_ttr.wire.roster import Roster

__all__ = ["Identity", "Past", "Replica", "Roster", "Table"]
