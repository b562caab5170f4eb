"""What is printed on a board and in its rulebook. Nothing here changes during a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from engine.phrases import Phrase, joined, phrase, term

WILD = "wild"
GREY = "grey"
COLOURS = ("red", "orange", "yellow", "green", "blue", "pink", "white", "black")

Returns = Literal["bottom", "box"]
TieBreak = Literal["tickets", "fewest_stations", "longest", "longest_bonus"]


@dataclass(frozen=True, slots=True)
class City:
    name: str
    x: float  # 0 to 1 from the left; only for drawing
    y: float  # 0 to 1 from the top
    attraction: int = 0  # points for each player with a route that touches it
    district: str = ""
    country: str = ""  # set on a border end, which tickets name by its country
    medium: str = ""  # shorter names for smaller screens; derived when empty
    short: str = ""


@dataclass(frozen=True, slots=True)
class Route:
    """One track. Tracks between the same two cities are twins: a double route."""

    id: int  # its place in Board.routes
    a: str
    b: str
    length: int
    colour: str  # one of COLOURS, or GREY
    tunnel: bool = False
    wilds: int = 0  # a ferry: this many of its cards must be wild
    any_cards: int = 0  # if set, this many cards of any kind stand in for one card

    def __str__(self) -> str:
        return f"{self.a} - {self.b}"

    @property
    def phrase(self) -> Phrase:
        return phrase("{a} - {b}", a=term("city", self.a), b=term("city", self.b))


@dataclass(frozen=True, slots=True)
class Goal:
    """Two places to join. Each is a city, or a country."""

    a: str
    b: str
    points: int

    @property
    def phrase(self) -> Phrase:
        return phrase("{a} - {b}", a=term("city", self.a), b=term("city", self.b))


@dataclass(frozen=True, slots=True)
class Ticket:
    """Scores its best goal that is met, or else loses its cheapest. Most have one goal."""

    id: int  # its place in Board.tickets
    goals: tuple[Goal, ...]
    long: bool = False  # dealt only at the start, from a pile of its own

    def __str__(self) -> str:
        ends = " / ".join(f"{goal.b} ({goal.points})" for goal in self.goals)
        return f"{self.goals[0].a} - {ends}"

    @property
    def phrase(self) -> Phrase:
        ends = (
            phrase("{city} ({points})", city=term("city", goal.b), points=goal.points)
            for goal in self.goals
        )
        return phrase("{a} - {b}", a=term("city", self.goals[0].a), b=joined(" / ", ends))


@dataclass(frozen=True, slots=True)
class Rules:
    cards: Mapping[str, int]  # how many of each colour, and of WILD
    route_points: Mapping[int, int]  # by length
    min_players: int = 2
    max_players: int = 5
    pieces: int = 45
    piece_name: str = "trains"
    hand: int = 4
    row: int = 5
    row_wild_limit: int = 3  # this many face-up wilds wipe the row; 0 for never
    face_up_wild_is_turn: bool = True
    wilds_pay_plain_routes: bool = True  # if not, they pay only for tunnels and ferries
    cards_for_ferry_wild: int = 0  # if set, this many cards stand in for a ferry's wild
    tunnel_cards: int = 3
    first_offer: int = 3
    first_long: int = 0  # long tickets offered beside first_offer
    first_keep: int = 2
    first_returns: Returns = "bottom"  # a returned long ticket always leaves the game
    offer: int = 3
    keep: int = 1
    returns: Returns = "bottom"
    doubles_from: int = 4  # from this many players, both tracks of a double route are open
    last_round_at: int = 2  # pieces left
    stations: int = 0
    station_points: int = 4  # for each one not built
    longest_bonus: int = 0
    most_tickets_bonus: int = 0
    tie_breaks: tuple[TieBreak, ...] = ("tickets",)
    long_keep_limit: int = 0  # if set, at most this many of the long tickets may be kept
    mandala_points: tuple[int, ...] = ()  # for 1, 2, ... tickets that two separate ways join


@dataclass(frozen=True, eq=False)
class Board:
    """One edition of one map. Compared and hashed by identity, so it can key a cache."""

    name: str  # as given to --map: "new-york"
    title: str  # as shown: "New York"
    cities: tuple[City, ...]
    routes: tuple[Route, ...]
    tickets: tuple[Ticket, ...]
    rules: Rules
    edition: str = ""
    districts: Mapping[str, int] = field(default_factory=dict)  # points for joining each
    aspect: float = 1.55  # width over height of the printed board

    @cached_property
    def places(self) -> Mapping[str, tuple[str, ...]]:
        """The cities that each name on a ticket stands for."""
        places: dict[str, tuple[str, ...]] = {city.name: (city.name,) for city in self.cities}
        for city in self.cities:
            if city.country:
                places[city.country] = (*places.get(city.country, ()), city.name)
        return places

    @cached_property
    def routes_at(self) -> Mapping[str, tuple[Route, ...]]:
        touching: dict[str, list[Route]] = {city.name: [] for city in self.cities}
        for route in self.routes:
            touching[route.a].append(route)
            touching[route.b].append(route)
        return {city: tuple(routes) for city, routes in touching.items()}

    @cached_property
    def twins(self) -> tuple[tuple[int, ...], ...]:
        """For each route, the ids of the other tracks between the same two cities."""
        return tuple(
            tuple(
                other.id
                for other in self.routes_at[route.a]
                if other is not route and route.b in (other.a, other.b)
            )
            for route in self.routes
        )

    @cached_property
    def colours(self) -> tuple[str, ...]:
        """The colours in this deck, wilds aside."""
        return tuple(colour for colour in COLOURS if self.rules.cards.get(colour))
