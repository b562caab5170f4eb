"""What a game has put on the board, and what the screen wants to point out."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class BoardMarks:
    owners: Mapping[int, int] = field(default_factory=dict)  # route id to seat
    closed: Set[int] = frozenset()  # ids of the tracks that nobody may claim
    me: int | None = None
    initials: Sequence[str] = ()  # by seat, from theme.initials
    names: Sequence[str] = ()  # by seat
    stations: Mapping[str, int] = field(default_factory=dict)  # city to seat
    tickets: Mapping[str, str] = field(default_factory=dict)  # city to its marks, best first
    lit_routes: Set[int] = frozenset()
    selected: int | None = None  # a route id
    regretted: int | None = None  # the id of a free route that it was a mistake to claim
    lit_cities: Set[str] = frozenset()
    regretted_cities: Set[str] = frozenset()
    dim: bool = False  # fade all that is not lit, selected or claimed
    by_owner: bool = False  # only claimed routes have colour

    def initial(self, seat: int) -> str:
        return self.initials[seat] if seat < len(self.initials) else chr(ord("A") + seat)
