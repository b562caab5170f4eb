"""A choice in the making. It takes the keys, and a few rows beside the map."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from engine.phrases import phrase
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.questions import Question
from p2p_ttr.text import MAX_CHAT
from p2p_ttr.ui.board import BoardMarks, Hit
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.lines import Line, Span, cells, paragraph
from p2p_ttr.ui.screen.kit.widgets import BACK, Key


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


class QuestionDialog(Dialog):
    """Enter and y both say yes."""

    rows = 3

    def __init__(
        self,
        question: Question,
        yes: str,
        answer: Callable[[Question | None], object],
        ask: Callable[[Question], object],
    ) -> None:
        """`yes` is the key to show. `answer` gets the question, or None for no."""
        self.question, self._yes, self._answer, self._ask = question, yes, answer, ask

    def lines(self, width: int, height: int) -> list[Line]:
        about = paragraph(shown(self.question.about), width)
        return [[Span(shown(self.question.text), "bold")], *about]

    def keys(self) -> list[Key]:
        instead = [Key("b", other.offer)] if (other := self.question.instead) else []
        return [Key(self._yes, self.question.yes), *instead, Key("escape", phrase("no"))]

    def key(self, key: str) -> bool:
        if key in ("enter", "y", "escape", "n"):
            self._answer(self.question if key in ("enter", "y") else None)
        elif key == "b" and self.question.instead:
            self._ask(self.question.instead)
        return True


class ChatDialog(Dialog):
    makes_move = False
    covers_cards = False
    field: Field

    def __init__(self, say: Callable[[str], bool], close: Callable[[], object]) -> None:
        self.field = Field(limit=MAX_CHAT)
        self._say, self._close = say, close

    def lines(self, width: int, height: int) -> list[Line]:
        label = tr("Say:") + " "
        return [[Span(label, "bold"), *self.field.line(width - cells(label))]]

    def keys(self) -> list[Key]:
        return [Key("enter", phrase("send")), BACK]

    def key(self, key: str) -> bool:
        text = self.field.text.strip()
        if key == "escape" or (key == "enter" and (not text or self._say(text))):
            self._close()
        return self.field.key(key) or key in ("escape", "enter")
