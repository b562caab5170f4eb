"""Stepping through a finished game, with all hands open."""

import asyncio
from dataclasses import replace

from markupsafe import Markup

from engine import View
from engine.events import Moved
from engine.state import Holding
from p2p_ttr.client.language import tr
from p2p_ttr.client.snapshot import SeatInfo, Snapshot, Stage
from p2p_ttr.review.replay import Replay
from p2p_ttr.review.shared import ReplayAtReview
from p2p_ttr.ui.web.game.model import TableModel
from p2p_ttr.ui.web.game.table import TableScreen
from p2p_ttr.ui.web.requests import BadRequest, PageRequest
from p2p_ttr.ui.web.screen import Parts, Screen, Window

_SECONDS_A_MOVE = 0.7
_STEPS = {"on": 1, "back": -1, "far-on": 10, "far-back": -10}


class ReplayScreen(TableScreen):
    def __init__(self, window: Window, replay: Replay, back: Screen) -> None:
        super().__init__(window, replay.board)
        self._replay, self._back = replay, back
        self._past = tuple(replace(n, old=True) for each in replay.moments for n in each.news)
        self._place: int = 0
        self._last = len(replay.moments) - 1
        self._followed: int | None = None  # by default, whoever moved last
        self._next_move: asyncio.TimerHandle | None = None  # while it plays by itself
        self._go_to(0)
        if isinstance(replay, ReplayAtReview):
            self.open_review()

    @property
    def model(self) -> TableModel:
        return self._model

    @property
    def title(self) -> str:
        return tr("Replay - Ticket to Ride")

    @property
    def finished_game(self) -> Replay:
        return self._replay

    def open_review(self) -> None:
        self._pause()
        super().open_review()

    def own_parts(self, model: TableModel) -> Parts:
        place, last, playing = self._place, self._last, bool(self._next_move)
        return {
            "turn": model.draw("replay_turn", place=place, last=last),
            "row": model.draw("row", hinted=None),
            "hand": model.draw("hand", paying={}),
            "choice": Markup()
            if self.sheet
            else model.draw("replay_controls", place=place, last=last, playing=playing),
        }

    def do_step(self, request: PageRequest) -> None:
        if (step := _STEPS.get(request.text())) is None:
            raise BadRequest
        self._pause()
        self._go_to(self._place + step)

    def do_go(self, request: PageRequest) -> None:
        self._pause()
        self._go_to(request.number(below=self._last + 1))

    def do_play(self, _: PageRequest) -> None:
        if self._next_move:
            self._pause()
        else:
            self._place = -1 if self._place == self._last else self._place
            self._play()

    def do_follow(self, _: PageRequest) -> None:
        self._followed = ((self._model.view.seat or 0) + 1) % len(self._replay.names)
        self._go_to(self._place)

    def do_light(self, request: PageRequest) -> None:
        """A player who is chosen is followed too."""
        super().do_light(request)
        if request.text().startswith("seat-"):
            seats = {f"seat-{seat}": seat for seat in range(len(self._replay.names))}
            self._followed = seats.get(self.lit)
            self._go_to(self._place)

    def do_quit(self, _: PageRequest) -> None:
        self._pause()
        self.window.show(self._back)

    def _pause(self) -> None:
        if self._next_move:
            self._next_move.cancel()
        self._next_move = None

    def _play(self) -> None:
        self._go_to(self._place + 1)
        self._next_move = None
        if self._place < self._last:
            self._next_move = asyncio.get_running_loop().call_later(_SECONDS_A_MOVE, self._play)
        self.window.redraw()

    def _go_to(self, place: int) -> None:
        replay = self._replay
        self._place = place = max(0, min(self._last, place))
        moment, over = replay.moments[place], place == self._last
        movers = (news.seat for news in moment.news if isinstance(news.event, Moved))
        seat = (next(movers, None) or 0) if self._followed is None else self._followed
        view = View(moment.state, seat, moment.holdings[seat] or Holding(), ready=False)
        now = Snapshot(
            Stage.OVER if over else Stage.PLAYING,
            replay.board,
            tuple(
                SeatInfo(n, colour=c) for n, c in zip(replay.names, replay.colours, strict=False)
            ),
            view=view,
            news=self._past[: sum(len(each.news) for each in replay.moments[:place])] + moment.news,
            result=replay.result if over else None,
        )
        self._model = TableModel(now, view, moment.holdings)
        self.sheet = "" if self.sheet == "score" and not over else self.sheet
