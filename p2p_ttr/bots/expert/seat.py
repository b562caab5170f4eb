"""One player in a playout."""

from engine.state import State
from p2p_ttr.bots.expert.habits import Habits
from p2p_ttr.bots.expert.tables import Tables, joined, prices_of
from p2p_ttr.bots.planning.open_routes import open_routes_of

NEVER = 1_000_000  # `planned_at` for a plan that is to be kept


class Seat:
    """Only `hand`, `colours` and the two piles change in place; a copy shares all else."""

    __slots__ = (
        "blocks",
        "cards",
        "cities",
        "colours",
        "covered",
        "deck",
        "drawn",
        "extras",
        "filled_at",
        "habits",
        "hand",
        "lent",
        "links",
        "offer",
        "parts",
        "pieces",
        "pile",
        "plan",
        "planned_at",
        "points",
        "prices",
        "rushes",
        "stale",
        "stations",
        "tickets",
    )

    habits: Habits
    prices: list[int]
    rushes: bool  # it draws no tickets before its last turn
    blocks: bool  # it takes a link that a rival plainly needs
    hand: list[int]  # by kind
    cards: int
    pieces: int
    points: int  # from routes and unbuilt stations
    stations: int  # not built yet
    tickets: list[int]
    offer: list[int]  # tickets, as the playout begins
    colours: list[tuple[int, ...]]  # by link: those that pay for it; none if it is gone
    links: list[int]
    lent: list[int]  # rivals' links that its stations use
    cities: int
    parts: list[int]  # the connected sets of cities, with what is lent
    plan: list[int]  # the links that its tickets still need
    stale: bool  # the plan must be made again
    extras: list[int] | None  # other links that it means to build; None if they must be chosen
    drawn: int  # cards, in this playout
    planned_at: int  # that count when the plan was made ...
    filled_at: int  # ... and when the extras were chosen
    covered: float  # the share of all tickets' ends that lie on its network, once that is built
    deck: list[int]  # its own order of blind draws, from the end
    pile: list[int]  # the same for tickets

    @classmethod
    def of(cls, tables: Tables, habits: Habits, state: State, number: int) -> "Seat":
        """With all that is public, and so with no tickets and only the shown cards."""
        seat, player, routes = cls(), state.players[number], open_routes_of(state, number)
        seat.habits, seat.prices, seat.rushes = habits, prices_of(tables, habits), False
        seat.blocks = habits.blocks > 0.5
        seat.hand = [player.shown.get(kind, 0) for kind in tables.kinds]
        seat.cards, seat.pieces, seat.stations = player.cards, player.pieces, routes.stations_left
        seat.points = player.points + seat.stations * tables.rules.station_points
        seat.colours = [tables.colours_of(tracks) for tracks in routes.tracks]
        seat.links, seat.lent, seat.cities, seat.parts = list(routes.own), [], 0, []
        for link in routes.own:
            seat.cities |= tables.ends[link]
            seat.parts = joined(seat.parts, tables.ends[link])
        seat.tickets, seat.plan, seat.stale, seat.extras, seat.covered = [], [], True, None, 0.0
        seat.deck, seat.pile, seat.offer = [], [], []
        seat.drawn, seat.planned_at, seat.filled_at = 0, 0, 0
        return seat

    def copy(self) -> "Seat":
        seat = Seat()
        seat.habits, seat.prices, seat.rushes = self.habits, self.prices, self.rushes
        seat.blocks = self.blocks
        seat.hand, seat.cards, seat.pieces = self.hand[:], self.cards, self.pieces
        seat.points, seat.stations, seat.tickets = self.points, self.stations, self.tickets
        seat.colours, seat.links, seat.lent = self.colours[:], self.links, self.lent
        seat.cities, seat.parts, seat.plan = self.cities, self.parts, self.plan
        seat.stale, seat.extras, seat.covered = self.stale, self.extras, self.covered
        seat.deck, seat.pile, seat.offer = self.deck[:], self.pile[:], self.offer
        seat.drawn, seat.planned_at, seat.filled_at = self.drawn, self.planned_at, self.filled_at
        return seat

    def lose(self, link: int) -> None:
        if link in self.plan:
            self.stale = True
        elif self.extras and link in self.extras:
            self.extras = None
