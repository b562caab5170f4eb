"""What the lobby and the deal share: the news, and a question over the screen."""

from p2p_ttr.client.initials import initials
from p2p_ttr.client.questions import Question
from p2p_ttr.ui.web.menus.menu import MenuScreen
from p2p_ttr.ui.web.requests import PageRequest
from p2p_ttr.ui.web.table_controls import TableControls

_LINES_SHOWN = 40


class AtTable(MenuScreen, TableControls):
    question: Question | None = None

    def values(self) -> dict[str, object]:
        now = self.window.snapshot
        return super().values() | {
            "initials": initials(now.names),
            "news": now.news[-_LINES_SHOWN:],
        }

    def do_leave(self, request: PageRequest) -> None:
        """A phone may ask for this, and not for "quit"."""
        self.do_quit(request)

    def do_cancel(self, _: PageRequest) -> None:
        self.close_question()
        self.point_at("leave")

    def ask(self, question: Question) -> None:
        self.question = question
        self.point_at("cancel")

    def answered(self, _: PageRequest) -> Question | None:
        return self.question

    def close_question(self) -> None:
        self.question = None
