"""A table with open cards and no thread, for trying many lines quickly."""

from engine.state import Phase
from p2p_ttr import bots
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.language import shown
from p2p_ttr.client.snapshot import SeatInfo, Snapshot, Stage
from p2p_ttr.client.standings import Result
from p2p_ttr.ui.plain import announcements
from p2p_ttr.ui.plain.dialogue import Dialogue


class Chair:
    """Seat 0 of a staged table, taking typed lines. It is the session of its own dialogue."""

    def __init__(self, table):
        self.table = table
        self.moves = []
        self._dialogue = Dialogue(self)
        self._told = Snapshot()
        self.opening = self._news()

    @property
    def snapshot(self):
        game = self.table.game
        over = game.state.phase is Phase.OVER
        return Snapshot(
            Stage.OVER if over else Stage.PLAYING,
            self.table.board,
            (SeatInfo("Me"), *(SeatInfo(f"Bot {n}", "easy") for n in range(1, len(game.holdings)))),
            seat=0,
            solo=True,
            view=game.view(0),
            asked=len(self.moves) if 0 in game.deciders else None,
            result=Result(game.outcome, "", "ok", False) if over else None,
        )

    def send(self, move):
        game, action = self.table.game, move.action
        self.table.play(action, 0)
        self.moves.append(action)
        while game.deciders and 0 not in game.deciders:
            seat = game.deciders[0]
            self.table.play(bots.choose("easy", game.view(seat), 1), seat)

    def type(self, line):
        made = len(self.moves)
        said = "\n".join(map(shown, self._dialogue.hear(self._told, line)))
        while made < len(self.moves):
            made = len(self.moves)
            said += self._news()
        return said

    def _news(self):
        changes = Changes(self._told, self.snapshot)
        self._told = changes.now
        return "\n".join(
            map(shown, [*announcements.news(changes), *self._dialogue.prompt(changes)])
        )
