"""One peer's replica of a game: signed messages, steps, votes and the audit. It does no I/O."""

from p2p_ttr.table.identity import Identity
from p2p_ttr.table.replica import Replica
from p2p_ttr.table.roster import Roster
from p2p_ttr.table.table import Past, Table

__all__ = ["Identity", "Past", "Replica", "Roster", "Table"]
