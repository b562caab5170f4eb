"""Ways in which a game might end from here, each for one guess at the hidden cards."""

from collections.abc import Sequence
from random import Random

from engine import Action, Tickets
from engine.events import Moved
from engine.state import Holding, Phase, State
from p2p_ttr.bots.expert.guessing import TicketOdds
from p2p_ttr.bots.expert.habits import Habits
from p2p_ttr.bots.expert.known import follow, known_game
from p2p_ttr.bots.expert.opening import Opening, begin, opening_of
from p2p_ttr.bots.expert.playout import Playout
from p2p_ttr.bots.expert.policy import play_out
from p2p_ttr.bots.expert.tables import tables_of
from p2p_ttr.bots.expert.worlds import Secrets, Worlds, shuffled
from p2p_ttr.bots.hard.decision import Decision

_KEPT_WORLDS = 500
_SUITED = 0.5  # for a rival that has begun to build
_SETUP_TURNS = 4  # guessing at a seat's secrets, or scoring a game, is as much work as this


class Futures:
    """What a holding of None would show is guessed, as is the order of the piles.

    A sample's number fixes the guess, so two moves can be tried with the same luck.
    """

    def __init__(
        self,
        state: State,
        holdings: Sequence[Holding | None],
        seed: int | str,
        habits: Sequence[Habits] = (),
    ) -> None:
        """`state` must not be waiting for cards. `habits`, by seat, are for tuning."""
        self.turns = 0  # the work done so far, in turns of a playout
        self._state, self._tables = state, tables_of(state.board)
        known = known_game(state, holdings, habits)
        self._worlds = _worlds(known, state, holdings, Random(str(seed)))
        self._guessed: dict[int, Playout] = {}
        self._openings: dict[tuple[int | None, Action | None], Opening] = {}

    def follow(self, seat: int, decision: Decision) -> None:
        """Before any playout: a known seat is to start from that plan."""
        follow(self._worlds.known, seat, decision)

    def totals(
        self, sample: int, seat: int | None = None, action: Action | None = None
    ) -> list[float]:
        """The final scores of one playout, in which `seat` begins with that legal move."""
        if (seat, action) not in self._openings:
            self._openings[seat, action] = opening_of(self._tables, self._state, seat, action)
        return self._play(sample, self._openings[seat, action])

    def guessed(self, sample: int) -> Playout:
        """The game as it might truly stand. It is shared, so play on a copy."""
        if sample not in self._guessed:
            if len(self._guessed) >= _KEPT_WORLDS:
                self._guessed.clear()
            self._guessed[sample] = self._worlds.guess(sample)
            self.turns += _SETUP_TURNS * (1 + 2 * len(self._worlds.secrets))
        return self._guessed[sample]

    def _play(self, sample: int, opening: Opening) -> list[float]:
        game = self.guessed(sample).copy()
        begin(game, opening)
        self.turns += play_out(game) + _SETUP_TURNS
        return game.totals()


def _worlds(
    known: Playout, state: State, holdings: Sequence[Holding | None], rng: Random
) -> Worlds:
    tables, rules = known.tables, state.board.rules
    revealed = state.tunnel.revealed if state.tunnel else ()
    every: list[int] = []
    unseen: list[int] = []
    for kind, number in tables.kinds.items():
        seen = state.discards.get(kind, 0) + state.row.count(kind) + revealed.count(kind)
        seen += sum(seat.hand[number] for seat in known.seats)
        every += [number] * rules.cards.get(kind, 0)
        unseen += [number] * (rules.cards.get(kind, 0) - seen)
    first = state.phase is Phase.FIRST_TICKETS
    secrets = [
        Secrets(
            seat,
            player.hidden,
            TicketOdds(tables, state, seat),
            player.offered,
            rules.first_long if first and player.offered else 0,
            known.seats[seat].habits.rushes / (1 + _has_drawn_tickets(state, seat)),
            _SUITED if player.points and player.hidden else 0.0,
        )
        for seat, player in enumerate(state.players)
        if holdings[seat] is None
    ]
    later = shuffled(every, rng) + shuffled(every, rng)
    seen_tickets = [ticket for seat in known.seats for ticket in seat.tickets + seat.offer]
    return Worlds(known, secrets, unseen, later, seen_tickets, int(rng.random() * (1 << 30)))


def _has_drawn_tickets(state: State, seat: int) -> bool:
    return Moved(seat, Tickets()) in state.log
