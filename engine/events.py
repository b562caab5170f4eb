"""What everyone at the table sees happen."""

from dataclasses import dataclass

from engine.actions import Action


@dataclass(frozen=True, slots=True)
class Moved:
    seat: int
    action: Action
    card: str = ""  # the one taken from the row


@dataclass(frozen=True, slots=True)
class TunnelTried:
    """With no surcharge the tunnel is built at once; otherwise its player is asked."""

    seat: int
    route: int
    revealed: tuple[str, ...]
    extra: int


@dataclass(frozen=True, slots=True)
class RowWiped:
    cards: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Reshuffled:
    count: int


@dataclass(frozen=True, slots=True)
class LastRound:
    seat: int


Event = Moved | TunnelTried | RowWiped | Reshuffled | LastRound
