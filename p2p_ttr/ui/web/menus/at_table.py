"""What the lobby and the deal share: chat, a vote, and leaving."""

from p2p_ttr.client.commands import SendChat
from p2p_ttr.client.initials import initials
from p2p_ttr.client.questions import Question, quit_question, vote_question
from p2p_ttr.ui.web.menus.menu import MenuScreen
from p2p_ttr.ui.web.requests import PageRequest

_LINES_SHOWN = 40


class AtTable(MenuScreen):
    question: Question | None = None

    def values(self) -> dict[str, object]:
        now = self.window.snapshot
        return super().values() | {
            "initials": initials(now.names),
            "news": now.news[-_LINES_SHOWN:],
        }

    def do_chat(self, request: PageRequest) -> None:
        if text := request.text("text").strip():
            self.window.send(SendChat(text))

    def do_leave(self, _: PageRequest) -> None:
        if question := quit_question(self.window.snapshot, on_page=True):
            self.ask(question)
        else:
            self.window.leave_table()

    def do_vote(self, _: PageRequest) -> None:
        self.ask(vote_question(self.window.snapshot))

    def do_yes(self, _: PageRequest) -> None:
        question, self.question = self.question, None
        for command in question.commands if question else ():
            self.window.send(command)
        if question and not question.commands:
            self.window.leave_table()

    def do_instead(self, _: PageRequest) -> None:
        if self.question and self.question.instead:
            self.ask(self.question.instead)

    def do_cancel(self, _: PageRequest) -> None:
        self.question = None
        self.point_at("leave")

    def ask(self, question: Question) -> None:
        self.question = question
        self.point_at("cancel")
