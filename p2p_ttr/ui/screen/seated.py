"""What the lobby, the deal and the game share: chat, votes, quitting, and the bottom lines."""

from collections.abc import Callable
from functools import partial

from engine import IllegalAction
from engine.phrases import listing
from p2p_ttr.client.commands import HandOver, Refused, SendChat, VoteOut
from p2p_ttr.client.snapshot import Reach, SeatInfo, Snapshot, Stage
from p2p_ttr.errors import Failure
from p2p_ttr.session import Subscription
from p2p_ttr.ui.screen.dialog import Answer, Chat, Dialog, Question
from p2p_ttr.ui.screen.game.players import away_text
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.keyboard import Paste
from p2p_ttr.ui.screen.kit.lines import Line, Span, clickable, pad, paragraph, width_of
from p2p_ttr.ui.screen.kit.page import Page, Shell
from p2p_ttr.ui.screen.kit.widgets import Key, key_bar

_IN_GAME = (Stage.DEALING, Stage.PLAYING)


class Seat:
    """My place at a table, which outlasts the pages that show it."""

    def __init__(self, session: Subscription, leave: Callable[[], str]) -> None:
        self.session, self.leave = session, leave
        self.snapshot = Snapshot()
        self.dialog: Dialog | None = None
        self.notice = Span("")

    def close_dialog(self) -> None:
        self.dialog = None


class SeatedPage(Page):
    def __init__(self, shell: Shell, seat: Seat) -> None:
        super().__init__(shell)
        self.seat, self.session, self.theme = seat, seat.session, shell.theme

    @property
    def snapshot(self) -> Snapshot:
        return self.seat.snapshot

    @property
    def dialog(self) -> Dialog | None:
        return self.seat.dialog

    @property
    def field(self) -> Field | None:
        return self.dialog.field if self.dialog else None

    @property
    def on_lan(self) -> bool:
        return not self.snapshot.solo

    def changed(self, before: Snapshot) -> None:
        """Called with each new snapshot."""

    def close(self) -> str:
        return self.seat.leave()

    def close_dialog(self) -> None:
        self.seat.close_dialog()

    def touched(self) -> None:
        self.seat.notice = Span("")

    def refuse(self, reason: str) -> None:
        self.seat.notice = Span(reason, self.theme.style("bad"))

    def attempt(self, request: Callable[[], object]) -> bool:
        try:
            request()
        except (IllegalAction, Refused) as error:
            self.refuse(str(error))
            return False
        return True

    def paste(self, paste: Paste) -> None:
        if not self.field and not paste.bracketed and paste.text.startswith("/"):
            self.key("/")
            paste = Paste(paste.text[1:])
        if not self.field:
            self.refuse("That came too fast to be typed. Pasted text makes no move.")
        elif self.dialog and self.dialog.makes_move:
            self.field.insert(paste.text.rstrip("\n"))
        else:
            super().paste(paste)

    def table_key(self, key: str) -> bool:
        if key == "/":
            self.seat.dialog = Chat(self._say, self.seat.close_dialog)
        elif key == "q":
            self._ask_to_quit()
        elif key == "v":
            self._ask_to_retire()
        else:
            return False
        return True

    def foot(self, width: int, status: Line, keys: list[Key], banner: Line) -> list[Line]:
        """The keys that work now; above them the last refusal, or else the banner."""
        notice = self.seat.notice
        above = paragraph(notice.text, width, notice.style)[:2] if notice.text else [banner]
        bar = key_bar(keys, width - width_of(status), self.theme, self.key)
        return [*filter(None, above), [*status, *bar]]

    def awaited(self) -> str:
        """Whose laptops a deal or a shuffle needs now, mine aside."""
        now = self.snapshot
        names = now.waiting_for or (now.progress.waiting_for if now.progress else ())
        others = [name for name in names if now.seat is None or name != now.names[now.seat]]
        return f"Waiting for {listing(others)}" if others else ""

    def away_banner(self, width: int) -> Line:
        if not (away := self._away()):
            return []
        first = away[0]
        text = f" {listing([seat.name for seat in away])}: {away_text(first)}."
        if first.retire_votes:
            text += f" {listing(first.retire_votes)} voted to go on."
        if self.snapshot.seat is not None:
            text += " Wait, or press v to go on without."
        line = [Span(pad(text, width), f"{self.theme.style('warn')} reverse")]
        return clickable(line, None if self.dialog else partial(self.key, "v"))

    def _say(self, text: str) -> bool:
        return self.attempt(partial(self.session.send, SendChat(text)))

    def _away(self) -> list[SeatInfo]:
        seats = self.snapshot.seats if self.snapshot.stage in _IN_GAME else ()
        return [seat for seat in seats if seat.link is Reach.AWAY and not seat.bot]

    def _ask(self, question: str, about: str, *answers: Answer) -> None:
        self.seat.dialog = Question(question, about, answers, self.seat.close_dialog)

    def _quit(self) -> None:
        result = self.snapshot.result
        self.shell.leave(Failure.status if result and result.cheated else 0)

    def _ask_to_quit(self) -> None:
        snapshot, leave = self.snapshot, Answer(Key("y", "quit"), self._quit)
        if snapshot.stage in (Stage.OVER, Stage.CONNECTING):
            self._quit()
        elif snapshot.stage is Stage.LOBBY:
            hosting = snapshot.lobby and snapshot.lobby.hosting
            self._ask("Leave the table?", "It closes for everyone." if hosting else "", leave)
        elif snapshot.seat is None:
            self._ask("Stop watching?", "", leave)
        elif sum(not seat.bot for seat in snapshot.seats) < 2:
            self._ask("Quit?", snapshot.how_to_return, leave)
        else:
            hand_over = Answer(Key("b", "hand my seat to a bot"), self._ask_to_hand_over)
            self._ask(
                "Quit? The others will wait for you.", snapshot.how_to_return, leave, hand_over
            )

    def _ask_to_hand_over(self) -> None:
        self._ask(
            "Leave for good?",
            "A bot takes over your seat and the others play on. You can't come back.",
            Answer(
                Key("y", "leave for good"),
                partial(self.attempt, partial(self.session.send, HandOver())),
            ),
        )

    def _ask_to_retire(self) -> None:
        names = [seat.name for seat in self._away()]
        if not names:
            self.refuse("Nobody is away.")
            return

        def vote() -> None:
            for name in names:
                self.attempt(partial(self.session.send, VoteOut(name)))

        self._ask(
            f"Go on without {listing(names)}?",
            "Once all who are here agree, a bot takes the seat for good. "
            "Until then, “ttr-peer resume” on their laptop brings them back.",
            Answer(Key("y", "vote to go on"), vote),
        )
