"""What the lobby, the deal and the game share: chat, votes, quitting, and the bottom lines."""

from collections.abc import Callable
from functools import partial

from engine import IllegalAction
from engine.phrases import phrase, reason, sentences
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.commands import Command, Refused, SendChat
from p2p_ttr.client.language import shown
from p2p_ttr.client.pace import Nudge
from p2p_ttr.client.prompt import away_players, slow_players
from p2p_ttr.client.questions import Question, quit_question, vote_question
from p2p_ttr.client.seat_menu import no_choices_text, seat_choices, seat_prompt
from p2p_ttr.client.seats import away_text
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.client.tips import TipSettings
from p2p_ttr.errors import Failure
from p2p_ttr.session import Subscription
from p2p_ttr.ui.screen.dialog import ChatDialog, Dialog, QuestionDialog
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.keyboard import Paste
from p2p_ttr.ui.screen.kit.lines import Line, Span, clickable, pad, paragraph, width_of
from p2p_ttr.ui.screen.kit.page import Page, Shell
from p2p_ttr.ui.screen.kit.widgets import Key, key_bar
from p2p_ttr.ui.screen.seat_dialogs import NUDGE, SEATS, SeatsDialog
from p2p_ttr.ui.times import time_of_day


class PageState:
    """What outlasts the pages that show a table."""

    def __init__(self, session: Subscription, leave: Callable[[], str]) -> None:
        self.session, self.leave = session, leave
        self.back_to_menu: Callable[[], object] | None = None  # if a menu led to this lobby
        self.snapshot = Snapshot()
        self.dialog: Dialog | None = None
        self.notice = Span("")  # of a phrase
        self.phones_banner = ""  # a knock, or a phone that is waited for
        self.tips = TipSettings()


class TablePage(Page):
    def __init__(self, shell: Shell, state: PageState) -> None:
        super().__init__(shell)
        shell.theme = shell.theme.seated(state.snapshot.colours)
        self.state, self.theme = state, shell.theme

    @property
    def snapshot(self) -> Snapshot:
        return self.state.snapshot

    @property
    def dialog(self) -> Dialog | None:
        return self.state.dialog

    @property
    def field(self) -> Field | None:
        return self.dialog.field if self.dialog else None

    @property
    def on_lan(self) -> bool:
        return not self.snapshot.solo

    @property
    def is_held_up(self) -> bool:
        return bool(away_text(self.snapshot, time_of_day))

    def changed(self, changes: Changes) -> None:
        """Called with each new snapshot."""
        if changes.calls_me:
            self.shell.bell()
        # A notice takes the banner's row, and stays until a key is pressed.
        if changes.hold_up_changed:
            self.touched()
        if (nudge := changes.nudged) and not self.is_held_up:
            self.inform(nudge.text)

    def close(self) -> str:
        return self.state.leave()

    def close_dialog(self) -> None:
        self.state.dialog = None

    def touched(self) -> None:
        self.state.notice = Span("")

    def refuse(self, why: str) -> None:
        self.state.notice = Span(why, self.theme.style("bad"))

    def inform(self, text: str) -> None:
        self.state.notice = Span(text, self.theme.style("accent"))

    def attempt(self, request: Callable[[], object]) -> bool:
        try:
            request()
        except (IllegalAction, Refused) as error:
            self.refuse(reason(error))
            return False
        return True

    def send(self, command: Command) -> bool:
        return self.attempt(partial(self.state.session.send, command))

    def paste(self, paste: Paste) -> None:
        if not self.field and not paste.bracketed and paste.text.startswith("/"):
            self.key("/")
            paste = Paste(paste.text[1:])
        if not self.field:
            self.refuse(phrase("That came too fast to be typed. Pasted text makes no move."))
        elif self.dialog and self.dialog.makes_move:
            self.field.insert(paste.text.rstrip("\n"))
        else:
            super().paste(paste)

    def table_key(self, key: str) -> bool:
        if key in ("/", "v") and not self.snapshot.takes_part and self.snapshot.seats:
            self.refuse(phrase("Only players can chat or vote."))
        elif key == "/":
            self.state.dialog = ChatDialog(
                lambda text: self.send(SendChat(text)), self.close_dialog
            )
        elif key == "q" and (question := quit_question(self.snapshot)):
            self.ask(question)
        elif key == "q":
            self._quit()
        elif key == "i":
            self.shell.ways.invite_phones()
        elif key == "w":
            self.shell.ways.open_browser()
        elif key == SEATS.key and seat_choices(self.snapshot):
            self.state.dialog = SeatsDialog(lambda: self.snapshot, self.send, self.close_dialog)
        elif key == SEATS.key:
            self.refuse(no_choices_text(self.snapshot))
        elif key == NUDGE.key:
            self.send(Nudge())
        elif key == " " and (prompt := seat_prompt(self.snapshot)) and not prompt.is_curtain:
            self.send(prompt.choice.command)
        elif key == "v":
            self.attempt(lambda: self.ask(vote_question(self.snapshot)))
        else:
            return False
        return True

    def foot(self, width: int, status: Line, keys: list[Key], banner: Line) -> list[Line]:
        """The keys that work now; above them the last refusal, or else the banner."""
        notice, banner = self.state.notice, self.knock_banner(width) or banner
        above = paragraph(shown(notice.text), width, notice.style)[:2] if notice.text else [banner]
        bar = key_bar(keys, width - width_of(status), self.theme, self.key)
        return [*filter(None, above), [*status, *bar]]

    def knock_banner(self, width: int) -> Line:
        """It takes no key from a move that is being typed."""
        if not self.state.phones_banner or self.snapshot.hold_up.seconds_left is not None:
            return []
        text = shown(self.state.phones_banner)
        line = [Span(pad(f" {text}", width), f"{self.theme.style('accent')} reverse")]
        return clickable(line, self.shell.ways.invite_phones)

    def away_banner(self, width: int) -> Line:
        if not (text := away_text(self.snapshot, time_of_day)):
            return []
        if self.snapshot.takes_part:
            text = sentences([text, _what_v_does(self.snapshot)])
        line = [Span(pad(f" {shown(text)}", width), f"{self.theme.style('warn')} reverse")]
        return clickable(line, None if self.dialog else partial(self.key, "v"))

    def ask(self, question: Question, yes: str = "y") -> None:
        self.state.dialog = QuestionDialog(question, yes, self._answer, self.ask)

    def _answer(self, question: Question | None) -> None:
        self.close_dialog()
        for command in question.commands if question else ():
            self.send(command)
        if question and not question.commands:
            self._quit()

    def _quit(self) -> None:
        if self.snapshot.stage is Stage.LOBBY and self.state.back_to_menu:
            self.state.back_to_menu()
            return
        result = self.snapshot.result
        self.shell.leave(Failure.status if result and result.cheated else 0)


def _what_v_does(now: Snapshot) -> str:
    if now.hold_up.seconds_left is not None:
        return ""
    if now.hold_up.left_behind_by:
        return phrase("Press v to watch, or to play on apart.")
    if now.hold_up.ending_with:
        return phrase("Press v for how to get the ending.")
    if any(now.laptop_name in seat.retire_votes for seat in away_players(now) or slow_players(now)):
        return ""
    if away_players(now):
        return phrase("Wait, or press v to go on without.")
    return phrase("Wait, or press v to ask them to get on.")
