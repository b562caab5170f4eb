"""The requests that the lobby, the deal and the game all answer: chat, a vote, and leaving."""

from abc import abstractmethod

from p2p_ttr.client.commands import SendChat
from p2p_ttr.client.questions import Question, quit_question, vote_question
from p2p_ttr.ui.web.requests import PageRequest
from p2p_ttr.ui.web.screen import Screen


class TableControls(Screen):
    @abstractmethod
    def ask(self, question: Question) -> None: ...

    @abstractmethod
    def answered(self, request: PageRequest) -> Question | None:
        """The open question, if it is the one that the request answers."""

    @abstractmethod
    def close_question(self) -> None: ...

    def do_chat(self, request: PageRequest) -> None:
        if text := request.text("text").strip():
            self.window.send(SendChat(text))

    def do_vote(self, _: PageRequest) -> None:
        self.ask(vote_question(self.window.snapshot))

    def do_quit(self, _: PageRequest) -> None:
        if question := quit_question(self.window.snapshot, on_page=True):
            self.ask(question)
        else:
            self.window.leave_table()

    def do_yes(self, request: PageRequest) -> None:
        if question := self.answered(request):
            self.close_question()
            for command in question.commands:
                self.window.send(command)
            if not question.commands:
                self.window.leave_table()

    def do_instead(self, request: PageRequest) -> None:
        if (question := self.answered(request)) and question.instead:
            self.ask(question.instead)
