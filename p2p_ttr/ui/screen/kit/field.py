"""A line of text being typed."""

from prompt_toolkit.document import Document

from p2p_ttr.text import clean
from p2p_ttr.ui.screen.kit.lines import CURSOR, Line, Span, cells, head


class Field:
    def __init__(self, text: str = "", limit: int = 200) -> None:
        self._limit = limit
        self.set(text)

    @property
    def text(self) -> str:
        return self._document.text

    def set(self, text: str) -> None:
        self._document = Document(text[: self._limit])

    def insert(self, text: str) -> None:
        # Cleaning strips spaces from the ends, where a typist needs them.
        safe = clean(f"|{text[: self._limit]}|", self._limit * 4)[1:-1]
        before, after = self._document.text_before_cursor, self._document.text_after_cursor
        self._edit(before + safe[: self._limit - len(self.text)], after)

    def key(self, key: str) -> bool:
        """False if the key means nothing to a field."""
        document = self._document
        before, after = document.text_before_cursor, document.text_after_cursor
        match key:
            case "backspace":
                self._edit(before[:-1], after)
            case "delete":
                self._edit(before, after[1:])
            case "left":
                self._edit(before[:-1], before[-1:] + after)
            case "right":
                self._edit(before + after[:1], after[1:])
            case "home" | "c-a":
                self._edit("", self.text)
            case "end" | "c-e":
                self._edit(self.text, "")
            case "c-u":
                self._edit("", after)
            case "c-k":
                self._edit(before, "")
            case "c-w":
                self._edit(before[: document.find_start_of_previous_word() or 0], after)
            case _ if len(key) == 1:
                self.insert(key)
            case _:
                return False
        return True

    def line(self, width: int, style: str = "") -> Line:
        """Scrolled so that the cursor is in sight."""
        before = head(self._document.text_before_cursor[::-1], width - 1)[::-1]
        after = head(self._document.text_after_cursor, width - cells(before))
        return [Span(before, style), Span("", CURSOR), Span(after, style)]

    def _edit(self, before: str, after: str) -> None:
        self._document = Document(before + after, len(before))
