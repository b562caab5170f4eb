"""A choice in the making. It takes the keys, and a few rows beside the map."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from p2p_ttr.text import MAX_CHAT
from p2p_ttr.ui.board import BoardMarks, Hit
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.lines import Line, Span, paragraph
from p2p_ttr.ui.screen.kit.widgets import Key


class Dialog(ABC):
    field: Field | None = None
    rows = 1  # as many as it takes on the smallest screen
    makes_move = True  # if so, nothing pasted may confirm it
    covers_cards = True

    @abstractmethod
    def lines(self, width: int, height: int) -> list[Line]: ...

    @abstractmethod
    def keys(self) -> list[Key]: ...

    @abstractmethod
    def key(self, key: str) -> bool:
        """False if the key means nothing here."""

    def marks(self, marks: BoardMarks) -> BoardMarks:
        return marks

    def clicked(self, hit: Hit) -> None:
        """A click on the map."""

    def wheel(self, step: int) -> None:
        """The mouse wheel, over the dialog."""


@dataclass(frozen=True)
class Answer:
    key: Key
    then: Callable[[], object]


class Question(Dialog):
    """Enter and y both give the first answer."""

    rows = 3

    def __init__(
        self, question: str, about: str, answers: Sequence[Answer], close: Callable[[], object]
    ) -> None:
        self._question, self._about = question, about
        self._answers, self._close = answers, close

    def lines(self, width: int, height: int) -> list[Line]:
        return [[Span(self._question, "bold")], *paragraph(self._about, width)]

    def keys(self) -> list[Key]:
        return [*(answer.key for answer in self._answers), Key("escape", "no")]

    def key(self, key: str) -> bool:
        answers = {"enter": self._answers[0], "y": self._answers[0]}
        answers |= {answer.key.key: answer for answer in self._answers}
        if key in (*answers, "escape", "n"):
            self._close()
        if key in answers:
            answers[key].then()
        return True


class Chat(Dialog):
    makes_move = False
    covers_cards = False
    field: Field

    def __init__(self, say: Callable[[str], bool], close: Callable[[], object]) -> None:
        self.field = Field(limit=MAX_CHAT)
        self._say, self._close = say, close

    def lines(self, width: int, height: int) -> list[Line]:
        return [[Span("Say: ", "bold"), *self.field.line(width - 5)]]

    def keys(self) -> list[Key]:
        return [Key("enter", "send"), Key("escape", "back")]

    def key(self, key: str) -> bool:
        text = self.field.text.strip()
        if key == "escape" or (key == "enter" and (not text or self._say(text))):
            self._close()
        return self.field.key(key) or key in ("escape", "enter")
