"""The page on which a game is played or watched."""

import time
from dataclasses import replace
from functools import partial

from engine import Action, Claim, Draw, IllegalAction, Pass, Station, Tickets, View
from engine.legal import check_moment
from engine.state import Phase
from p2p_ttr import bots
from p2p_ttr.client.commands import AskRematch, MakeMove
from p2p_ttr.client.describe import counted
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.ui.board import BoardMarks, Hit
from p2p_ttr.ui.screen.dialog import Answer, Chat, Dialog
from p2p_ttr.ui.screen.game import status
from p2p_ttr.ui.screen.game.cards import ROW_KEYS
from p2p_ttr.ui.screen.game.frame import log_has_one_row
from p2p_ttr.ui.screen.game.map_view import MapView
from p2p_ttr.ui.screen.game.offer import OfferDialog
from p2p_ttr.ui.screen.game.scene import Scene
from p2p_ttr.ui.screen.game.sites import ClaimDialog, StationDialog
from p2p_ttr.ui.screen.game.tunnel import TunnelDialog
from p2p_ttr.ui.screen.game.viewer import Viewer
from p2p_ttr.ui.screen.kit import sheet
from p2p_ttr.ui.screen.kit.canvas import Canvas
from p2p_ttr.ui.screen.kit.keyboard import Paste
from p2p_ttr.ui.screen.kit.lines import Line, Span
from p2p_ttr.ui.screen.kit.page import Shell
from p2p_ttr.ui.screen.kit.widgets import Key, progress_bar
from p2p_ttr.ui.screen.seated import Seat, SeatedPage

_ARROWS = ("up", "down", "left", "right")
_OUTCOME_SECONDS = 0.08


class GamePage(SeatedPage):
    def __init__(self, shell: Shell, seat: Seat, map_view: MapView) -> None:
        super().__init__(shell, seat)
        self.viewer = Viewer(
            map_view, lambda: self.scene, self.key, lambda: status.all_keys(self.snapshot)
        )
        self._scene: tuple[Snapshot, Scene] | None = None
        self._owed: tuple[object, Dialog | None] = None, None
        self._answered: int | None = None  # the last decision that I made
        self._move_made: tuple[View | None, float] = None, 0.0
        self._first_card: Draw | None = None  # on its way
        self._second_card: tuple[Draw, list[str | None]] | None = None  # with the row I saw
        self._hint: Action | None = None

    @property
    def scene(self) -> Scene:
        now = self.snapshot
        if self._scene is None or self._scene[0] is not now:
            assert now.view is not None
            self._scene = (
                now,
                Scene(self.theme, now.view, now.seats, now.news, now.result, now.invitation),
            )
        return self._scene[1]

    @property
    def asked(self) -> bool:
        return self.snapshot.asked not in (None, self._answered)

    @property
    def frame_delay(self) -> float:
        """A move and the card that it brings show in one frame, if the table is quick."""
        view, (seen, deadline) = self.scene.view, self._move_made
        return 0.0 if view.ready and view is not seen else deadline - time.monotonic()

    @property
    def title(self) -> str:
        return f"{status.headline(self.scene, self.asked)} - Ticket to Ride"

    @property
    def dialog(self) -> Dialog | None:
        """One that I opened, or else the choice that the rules demand."""
        if self.seat.dialog or not self.asked:
            return self.seat.dialog
        view = self.scene.view
        if self._owed[0] != self.snapshot.asked:
            owed: Dialog | None = OfferDialog(self) if view.offer else None
            if view.state.tunnel:
                owed = TunnelDialog(self, view.state.tunnel)
            self._owed = self.snapshot.asked, owed
        return self._owed[1]

    def changed(self, before: Snapshot) -> None:
        now, state = self.snapshot, self.scene.state
        fresh = self.asked and now.asked != before.asked
        began_last_round = self.scene.last_round and bool(
            before.view and before.view.state.turns_left is None
        )
        ended = now.stage is Stage.OVER and before.stage is not Stage.OVER
        my_turn = fresh and state.phase in (Phase.TURN, Phase.FIRST_TICKETS)
        if my_turn or began_last_round or ended:
            self.shell.bell()
        if fresh or ended:
            self.touched()
        if ended and not isinstance(self.seat.dialog, Chat):
            self.close_dialog()
        if fresh or (self._first_card and state.turn != now.seat):
            waiting, self._first_card, self._second_card = self._second_card, None, None
            if waiting and fresh and state.phase is Phase.SECOND_CARD:
                draw, row = waiting
                if draw.slot is None or state.row[draw.slot] == row[draw.slot]:
                    self.act(draw)

    def touched(self) -> None:
        super().touched()
        self._hint = None

    def act(self, action: Action) -> bool:
        if not self.asked:
            self.refuse(status.why_not_now(self.scene))
            return False
        if not self.attempt(partial(self.session.send, MakeMove(action))):
            return False
        self._answered, self.viewer.lit = self.snapshot.asked, None
        self._move_made = self.scene.view, time.monotonic() + _OUTCOME_SECONDS
        if isinstance(action, Draw) and self.scene.state.phase is Phase.TURN:
            self._first_card = action
        return True

    def draw(self, canvas: Canvas) -> None:
        dialog = self.dialog
        marks = self._hinted(self.viewer.marks())
        if dialog and (self.viewer.lit is None or isinstance(dialog, ClaimDialog)):
            marks = dialog.marks(marks)
        keys = dialog.keys() if dialog else status.keys_now(self.snapshot, self.asked)
        if self.viewer.sheet:
            keys = list(sheet.KEYS)
        elif dialog and not self.seat.dialog:
            keys.append(Key("?", "help"))
        chip = status.chip(self.scene, self.asked)
        foot = self.foot(canvas.width, chip, keys, self._banner(canvas))
        self.viewer.draw(canvas, marks, dialog, foot, self._clicked)

    def key(self, key: str) -> None:
        if self.viewer.sheet:
            self.viewer.sheet_key(key)
            return
        dialog = self.dialog
        if dialog and dialog.key(key):
            self.viewer.lit = None if dialog.makes_move else self.viewer.lit
        elif self.field:
            if key.startswith("s-"):
                self.viewer.key(key)
        elif not (self.viewer.key(key) or self.table_key(key)):
            if self.snapshot.stage is Stage.OVER:
                self._key_when_over(key)
            else:
                self._move_key(key)

    def paste(self, paste: Paste) -> None:
        if self.viewer.sheet:
            return
        if not (self.dialog or paste.bracketed) and paste.text.startswith("c"):
            self.key("c")
            paste = Paste(paste.text[1:])
        super().paste(paste)

    def _move_key(self, key: str) -> None:
        view = self.scene.view
        if key == "d" or key in list(ROW_KEYS[: len(view.state.row)]):
            self._draw_card(Draw(None if key == "d" else ROW_KEYS.index(key)))
        elif key in _ARROWS and self.viewer.map_view.hidden:
            self.viewer.map_view.scroll(key)
        elif key == "c" or key in _ARROWS:
            self._open(ClaimDialog(self), Claim)
        elif key == "s" and view.board.rules.stations:
            self._open(StationDialog(self), Station)
        elif key == "t":
            self._ask_for_tickets()
        elif key == "h":
            self._ask_for_hint()
        elif key == "enter" and self.asked and view.legal == [Pass()]:
            self.act(Pass())
        elif len(key) == 1:
            self.refuse(f"The key “{key}” does nothing here. Press ? for help.")

    def _key_when_over(self, key: str) -> None:
        if key == "enter":
            self.viewer.open("Score")
        elif key == "r":
            self.attempt(partial(self.session.send, AskRematch()))

    def _draw_card(self, draw: Draw) -> None:
        """A second card may be asked for while the first is on its way, but none unseen."""
        first = self._first_card
        if self.asked or first is None or self._second_card:
            self.act(draw)
        elif draw.slot is None or draw.slot != first.slot:
            self._second_card = draw, self.scene.state.row
        else:
            self.refuse("Wait until the new card is turned up.")

    def _open(self, dialog: Dialog, kind: type[Action]) -> bool:
        """Out of turn too, for planning; only the move itself is then refused."""
        view = self.scene.view
        if view.seat is None:
            self.refuse(status.why_not_now(self.scene))
        elif not self.asked or self.attempt(partial(check_moment, view.state, view.seat, kind)):
            self.seat.dialog = dialog
        return self.seat.dialog is dialog

    def _clicked(self, hit: Hit) -> None:
        over = self.snapshot.stage is Stage.OVER
        if self.dialog or (not over and self._open(ClaimDialog(self), Claim)):
            assert self.dialog is not None
            self.dialog.clicked(hit)

    def _ask_for_tickets(self) -> None:
        view = self.scene.view
        try:
            if not self.asked:
                raise IllegalAction(status.why_not_now(self.scene))
            view.check(Tickets())
        except IllegalAction as error:
            self.refuse(str(error))
            return
        rules = view.board.rules
        count = min(rules.offer, view.state.tickets_left)
        about = f"That is your whole turn, and you must keep at least {min(rules.keep, count)}."
        if self.scene.last_round:
            about += " This is your last turn: a ticket that is not done already will cost you."
        answer = Answer(Key("enter", "draw tickets"), partial(self.act, Tickets()))
        self._ask(f"Draw {counted(count, 'ticket')}?", about, answer)

    def _ask_for_hint(self) -> None:
        scene, asked = self.scene, self.snapshot.asked

        def show(hint: tuple[Action, str]) -> None:
            if self.asked and self.snapshot.asked == asked:
                self._hint, advice = hint
                self.seat.notice = Span(f"Hint: {advice}", self.theme.style("good"))

        if not self.snapshot.solo:
            self.refuse("Hints are for solo games.")
        elif not self.asked:
            self.refuse(status.why_not_now(scene))
        else:
            self.seat.notice = Span("Thinking...", self.theme.style("dim"))
            self.shell.work(partial(bots.hint, scene.view), show)

    def _hinted(self, marks: BoardMarks) -> BoardMarks:
        if isinstance(self._hint, Claim):
            route = self.scene.board.routes[self._hint.route]
            return replace(marks, selected=route.id, lit_cities={route.a, route.b})
        if isinstance(self._hint, Station):
            return replace(marks, lit_cities={self._hint.city})
        return marks

    def _banner(self, canvas: Canvas) -> Line:
        now, width = self.snapshot, canvas.width
        if away := self.away_banner(width):
            return away
        if now.progress:
            bar = progress_bar(now.progress.fraction, 20, self.theme)
            return [Span(f"{now.progress.text} ", "bold"), *bar, Span(f"  {self.awaited()}")]
        if now.stage is Stage.OVER:
            return status.closing_banner(self.scene, now.rematch, width)
        if self.dialog:
            return []
        cramped = log_has_one_row(width, canvas.height, self.viewer.map_view)
        return status.last_round_banner(self.scene, width, hides_log=cramped)
