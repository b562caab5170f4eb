"""Lets bots think on a thread or in a process of their own, so that the table keeps answering."""

import asyncio
from collections.abc import Callable
from functools import partial

from engine import Action, View
from p2p_ttr import bots, deck
from p2p_ttr.child_processes import ChildProcesses
from p2p_ttr.session.crew import Crew
from p2p_ttr.session.plans import Setup
from p2p_ttr.table import Table

STAND_IN = "hard"


def bot_level(table: Table, seat: int) -> str:
    """Empty for a person's seat."""
    listed = table.roster.seats[seat]
    return listed.bot or (STAND_IN if listed.peer in table.replica.gone else "")


class BotSeats:
    def __init__(
        self, table: Table, crew: Crew, setup: Setup, seed: bytes, wake: Callable[[], None]
    ) -> None:
        self._table = table
        self._crew = crew
        self._setup = setup
        self._seed = deck.derive("bots", seed).hex()
        self._wake = wake
        self._thinking: dict[int, tuple[int, asyncio.Task[Action]]] = {}
        self._searcher = ChildProcesses(1, kept=[table.roster.board])

    def level(self, seat: int) -> str:
        """Of the bot that plays one of this peer's seats, if a bot does."""
        crew = self._crew
        level = crew.playing_for(seat) if seat in crew.seats else bot_level(self._table, seat)
        if not level and self._is_overdue(seat):
            return STAND_IN
        return STAND_IN if level and level not in bots.LEVELS else level

    def work(self) -> bool:
        """Hands in the moves that are ready, and starts on those that are due."""
        table, moved = self._table, False
        for seat, (step, thought) in list(self._thinking.items()):
            if thought.done():
                del self._thinking[seat]
                if step == table.replica.step and seat in table.turns.deciders and self.level(seat):
                    table.choose(seat, thought.result(), for_person=self._stands_in(seat))
                    moved = True
        for seat in table.turns.deciders:
            if seat not in self._thinking and self.level(seat) and (game := table.replica.game):
                thought = asyncio.create_task(self._think(self.level(seat), game.view(seat)))
                thought.add_done_callback(lambda _: self._wake())
                self._thinking[seat] = (table.replica.step, thought)
        return moved

    def stop(self) -> None:
        for _, thought in self._thinking.values():
            thought.cancel()
        self._searcher.close()

    def _is_overdue(self, seat: int) -> bool:
        return seat in self._table.hurry.seats or self._table.clock.has_run_out

    def _stands_in(self, seat: int) -> bool:
        """A script's `--auto` is the seat's own player."""
        if seat not in self._crew.seats:
            return False
        return self._table.stand_ins.at(seat).bot or not self._crew.playing_for(seat)

    async def _think(self, level: str, view: View) -> Action:
        choose = partial(bots.choose, level, view, self._seed)
        choice = (
            asyncio.wrap_future(self._searcher.submit(choose))
            if level == "expert"
            else asyncio.to_thread(choose)
        )
        action, _ = await asyncio.gather(choice, asyncio.sleep(self._setup.pace))
        return action
