"""The page on which a game is played or watched."""

import time
from dataclasses import replace
from functools import partial

from engine import Action, Claim, Draw, Pass, Station, View
from engine.legal import check_moment
from engine.phrases import phrase
from p2p_ttr.client.changes import Changes, shows_outcome
from p2p_ttr.client.commands import AskRematch, Command, MakeMove
from p2p_ttr.client.early_card import EarlyCard
from p2p_ttr.client.hints import check_hint, hint
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.next_game import rivals_have_left
from p2p_ttr.client.prompt import Prompt, Task, prompt_of, why_not_now
from p2p_ttr.client.questions import tickets_question
from p2p_ttr.client.seats import awaited_text
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.ui.board import BoardMarks, Hit
from p2p_ttr.ui.screen.dialog import ChatDialog, Dialog, QuestionDialog
from p2p_ttr.ui.screen.game import sheets, status
from p2p_ttr.ui.screen.game.cards import ROW_KEYS
from p2p_ttr.ui.screen.game.map_view import MapView
from p2p_ttr.ui.screen.game.model import GameModel
from p2p_ttr.ui.screen.game.offer import OfferDialog
from p2p_ttr.ui.screen.game.panels import log_has_one_row
from p2p_ttr.ui.screen.game.sites import ClaimDialog, StationDialog
from p2p_ttr.ui.screen.game.tip_panel import TipPanel
from p2p_ttr.ui.screen.game.tunnel import TunnelDialog
from p2p_ttr.ui.screen.game.viewer import Viewer
from p2p_ttr.ui.screen.kit import sheet
from p2p_ttr.ui.screen.kit.canvas import Canvas
from p2p_ttr.ui.screen.kit.keyboard import Paste
from p2p_ttr.ui.screen.kit.lines import Line, Span
from p2p_ttr.ui.screen.kit.page import Shell
from p2p_ttr.ui.screen.kit.widgets import CHAT, HELP, progress_bar
from p2p_ttr.ui.screen.review import REVIEW, ReviewPane
from p2p_ttr.ui.screen.seat_dialogs import curtain_dialog, seat_banner
from p2p_ttr.ui.screen.table_page import PageState, TablePage

_ARROWS = ("up", "down", "left", "right")
_OUTCOME_SECONDS = 0.08
_PAGE_FIRST_SECONDS = 0.2


class GamePage(TablePage):
    def __init__(self, shell: Shell, state: PageState, map_view: MapView) -> None:
        super().__init__(shell, state)
        self.viewer = Viewer(
            map_view, lambda: self.model, self.key, lambda: status.all_keys(self.snapshot)
        )
        self._model: tuple[Snapshot, GameModel] | None = None
        self._owed: tuple[object, Dialog | None] = None, None
        self._answered: int | None = None  # the last decision that I made
        self._move_made: tuple[View | None, float] = None, 0.0
        self._page_first_until = 0.0
        self._early = EarlyCard()
        self._hint: Action | None = None  # on show until the next key
        self._last_hint: tuple[int | None, Action | None] = None, None  # and for which decision
        self._tips = TipPanel(self, map_view)
        self._review: ReviewPane | None = None

    @property
    def model(self) -> GameModel:
        now = self.snapshot
        if self._model is None or self._model[0] is not now:
            assert now.view is not None
            table = now.seats, now.news, now.result, now.invitation, now.join_command
            self._model = now, GameModel(self.theme, now.view, *table, tally=now.tally)
        return self._model[1]

    @property
    def now(self) -> Snapshot:
        """The snapshot, less a decision that I have answered since it was made."""
        now = self.snapshot
        return now if self.asked or now.asked is None else replace(now, asked=None)

    @property
    def prompt(self) -> Prompt:
        return prompt_of(self.now)

    @property
    def asked(self) -> bool:
        return self.snapshot.asked not in (None, self._answered)

    @property
    def frame_delay(self) -> float:
        """A move and the card that it brings show in one frame, if the table is quick.

        After a move on the page, that is where the player looks, so it is drawn first.
        """
        seen, deadline = self._move_made
        outcome = 0.0 if shows_outcome(self.snapshot, seen) else deadline
        return max(outcome, self._page_first_until) - time.monotonic()

    @property
    def title(self) -> str:
        return tr("{page} - Ticket to Ride", page=status.short_headline(self.now, self.prompt))

    @property
    def dialog(self) -> Dialog | None:
        """One that I opened, or else the choice that the rules demand."""
        if self.state.dialog or not self.asked:
            return self.state.dialog or curtain_dialog(self.snapshot, self.theme, self.send)
        view = self.model.view
        if self._owed[0] != self.snapshot.asked:
            owed: Dialog | None = OfferDialog(self, self.prompt.least_kept) if view.offer else None
            if view.state.tunnel:
                owed = TunnelDialog(self, view.state.tunnel)
            self._owed = self.snapshot.asked, owed
        return self._owed[1]

    def changed(self, changes: Changes) -> None:
        now = self.snapshot
        if changes.seat_changed:
            self._forget_person()
        elif changes.before.asked not in (None, now.asked, self._answered):
            self._page_first_until = time.monotonic() + _PAGE_FIRST_SECONDS
        super().changed(changes)
        fresh, ended = self.asked and changes.new_decision, changes.entered(Stage.OVER)
        if fresh or ended or (self._hint and not self.asked):
            self.touched()
        dialog = self.state.dialog
        if (ended and not isinstance(dialog, ChatDialog)) or _outdated(dialog, now):
            self.close_dialog()
        if draw := self._early.due(self.now):
            self.act(draw)

    def _forget_person(self) -> None:
        self.touched()
        self._early, self.viewer.lit, self.viewer.sheet = EarlyCard(), None, None
        if self.state.dialog and self.state.dialog.makes_move:
            self.close_dialog()

    def touched(self) -> None:
        super().touched()
        self._hint = None

    def act(self, action: Action) -> bool:
        return self.send(MakeMove(action, self.snapshot.asked))

    def send(self, command: Command) -> bool:
        if not isinstance(command, MakeMove):
            return super().send(command)
        if not self.asked:
            self.refuse(why_not_now(self.snapshot))
            return False
        if not super().send(command):
            return False
        self._answered, self.viewer.lit = command.asked, None
        self._move_made = self.model.view, time.monotonic() + _OUTCOME_SECONDS
        self._early.note_move(self.snapshot, command.action)
        return True

    def hidden(self) -> None:
        if self._review:
            self._review.close()
        self._review = None

    def draw(self, canvas: Canvas) -> None:
        if self._review:
            self._draw_review(canvas, self._review)
        elif self.viewer.sheet:
            self._draw_table(canvas, self.dialog, [])
        else:
            self._tips.draw(canvas, self._draw_table)

    def _draw_review(self, canvas: Canvas, review: ReviewPane) -> None:
        now, dialog, width = self.snapshot, self.dialog, canvas.width
        again = now.takes_part and not rivals_have_left(now)
        more = [status.REMATCH] * again + [CHAT] * now.has_company
        keys = dialog.keys() if dialog else review.keys(more)
        *above, bar = self.foot(width, [], keys, status.closing_banner(now, width, self.theme))
        review.draw(canvas, [*above, *(dialog.lines(width, dialog.rows) if dialog else ()), bar])

    def _draw_table(self, canvas: Canvas, dialog: Dialog | None, tip: list[Line]) -> None:
        prompt, marks = self.prompt, self.viewer.marks()
        marks = self._hinted(self._tips.marks(marks) if self.viewer.lit is None else marks)
        if dialog and (self.viewer.lit is None or isinstance(dialog, ClaimDialog)):
            marks = dialog.marks(marks)
        keys = self._tips.keys(dialog.keys() if dialog else status.keys_now(self.snapshot, prompt))
        if self.viewer.sheet:
            keys = list(sheet.KEYS)
        elif dialog and not self.state.dialog:
            keys.append(HELP)
        chip = status.chip(self.snapshot, prompt, self.theme)
        foot = self.foot(canvas.width, chip, keys, self._banner(canvas, prompt))
        foot = [*tip, foot[-1]] if tip else foot
        self.viewer.draw(canvas, marks, dialog, foot, self._clicked)

    def key(self, key: str) -> None:
        if self._review:
            self._review_key(self._review, key)
            return
        if self.viewer.sheet:
            self.viewer.sheet_key(key)
            return
        if self._tips.key(key):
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
        view = self.model.view
        hinted = self._last_hint[1] if self._last_hint[0] == self.now.asked else None
        if key == "d" or key in list(ROW_KEYS[: len(view.state.row)]):
            self._draw_card(Draw(None if key == "d" else ROW_KEYS.index(key)))
        elif key in _ARROWS and self.viewer.map_view.hidden:
            self.viewer.map_view.scroll(key)
        elif key == "c" or key in _ARROWS:
            self._open(ClaimDialog(self, hinted), Claim)
        elif key == "s" and view.board.rules.stations:
            self._open(StationDialog(self, hinted), Station)
        elif key == "t":
            self.attempt(lambda: self.ask(tickets_question(self.now), "enter"))
        elif key == "h":
            self.attempt(self._ask_for_hint)
        elif key == "enter" and self.prompt.task is Task.PASS:
            self.act(Pass())
        elif len(key) == 1:
            self.refuse(phrase("The key “{key}” does nothing here. Press ? for help.", key=key))

    def _key_when_over(self, key: str) -> None:
        if key == "enter":
            self.viewer.open(sheets.SCORE)
        elif key in ("r", "c"):
            self.send(AskRematch(with_changes=key == "c"))
        elif key == REVIEW.key:
            now = self.snapshot
            self._review = ReviewPane(self.shell, now, now.seat, self.viewer.map_view)

    def _review_key(self, review: ReviewPane, key: str) -> None:
        if self.dialog:
            self.dialog.key(key)
        elif key in ("r", "c"):
            self._key_when_over(key)
        elif key in ("/", "w", "i"):
            self.table_key(key)
        else:
            review.key(key)
        self._review = review if review.is_open else None

    def _draw_card(self, draw: Draw) -> None:
        if self.asked or not self._early.is_open:
            self.act(draw)
        else:
            self.attempt(partial(self._early.ask_for, draw))

    def _open(self, dialog: Dialog, kind: type[Action]) -> bool:
        """Out of turn too, for planning; only the move itself is then refused."""
        view = self.model.view
        if view.seat is None:
            self.refuse(why_not_now(self.snapshot))
        elif not self.asked or self.attempt(partial(check_moment, view.state, view.seat, kind)):
            self.state.dialog = dialog
        return self.state.dialog is dialog

    def _clicked(self, hit: Hit) -> None:
        over = self.snapshot.stage is Stage.OVER
        if self.dialog or (not over and self._open(ClaimDialog(self), Claim)):
            assert self.dialog is not None
            self.dialog.clicked(hit)

    def _ask_for_hint(self) -> None:
        now = self.now

        def show(advice: tuple[Action, str]) -> None:
            if self.now.asked == now.asked:
                self._hint, why = advice
                self._last_hint = now.asked, self._hint
                text = phrase("Hint: {advice}", advice=why)
                self.state.notice = Span(text, self.theme.style("good"))

        check_hint(now)
        self.state.notice = Span(phrase("Thinking..."), self.theme.style("dim"))
        self.shell.work(partial(hint, now), show)

    def _hinted(self, marks: BoardMarks) -> BoardMarks:
        if isinstance(self._hint, Claim):
            route = self.model.board.routes[self._hint.route]
            return replace(marks, selected=route.id, lit_cities={route.a, route.b})
        if isinstance(self._hint, Station):
            return replace(marks, lit_cities={self._hint.city})
        return marks

    def _banner(self, canvas: Canvas, prompt: Prompt) -> Line:
        now, width = self.snapshot, canvas.width
        if away := self.away_banner(width):
            return away
        if now.progress:
            doing, awaited = shown(now.progress.text), shown(awaited_text(now))
            bar = progress_bar(now.progress.fraction, 20, self.theme)
            return [Span(f"{doing} ", "bold"), *bar, Span(f"  {awaited}")]
        if now.stage is Stage.OVER:
            return status.closing_banner(now, width, self.theme)
        if not self.dialog and (banner := seat_banner(self.now, width, self.theme, self.key)):
            return banner
        if self.dialog or not prompt.still_to_play:
            return []
        cramped = log_has_one_row(width, canvas.height, self.viewer.map_view)
        return status.last_round_banner(self.model, prompt, width, hides_log=cramped)


def _outdated(dialog: Dialog | None, now: Snapshot) -> bool:
    """Does it ask about a decision that another front end has answered?"""
    commands = dialog.question.commands if isinstance(dialog, QuestionDialog) else ()
    return any(isinstance(each, MakeMove) and each.asked != now.asked for each in commands)
