"""Lines in and out."""

import sys
from collections.abc import Callable
from typing import TextIO

from p2p_ttr.client.language import shown
from p2p_ttr.client.phones import PhoneKnock
from p2p_ttr.errors import Failure
from p2p_ttr.text import clean
from p2p_ttr.ui.browser import Browser
from p2p_ttr.ui.line_reader import LineReader
from p2p_ttr.ui.plain.language_word import language_answer
from p2p_ttr.ui.plain.phones import knock_lines, phones_answer
from p2p_ttr.ui.plain.review import ReviewTeller
from p2p_ttr.ui.visits import Visits

MAX_TYPED = 1000


class CalledAway(Exception):
    """The page has begun a game, or has quit."""


class Console(LineReader):
    def __init__(
        self, read: Callable[[], bytes], out: TextIO | None = None, *, interactive: bool
    ) -> None:
        super().__init__(read, interactive=interactive)
        self._out = out or sys.stdout
        self._browser: Browser | None = None
        self._visits: Visits | None = None
        self.review = ReviewTeller(self.stir)

    def share_with(self, browser: Browser, visits: Visits) -> None:
        self._browser, self._visits, browser.stir = browser, visits, self.stir
        self.tell_of_page()

    @property
    def has_page(self) -> bool:
        """Then ended input ends nothing."""
        return bool(self._browser and self._browser.serves)

    def tell_of_page(self) -> None:
        if not (browser := self._browser):
            return
        for text, subject in browser.news():
            self.say(
                *(
                    knock_lines(browser.phones, subject)
                    if isinstance(subject, PhoneKnock)
                    else [text]
                )
            )

    def answer_about_phones(self, line: str) -> bool:
        """False if the line is about something else."""
        lines = phones_answer(self._browser.phones, line) if self._browser else None
        self.tell_of_page()
        self.say(*lines or ())
        return lines is not None

    def say(self, *lines: str) -> None:
        self._out.writelines(f"{shown(line)}\n" for line in lines)
        self._out.flush()

    def poll(self) -> str | None:
        """Piped lines are echoed, as typed ones are. They wait until a review has been told."""
        if (self.review.busy and not self.interactive) or (line := super().poll()) is None:
            return None
        line = clean(line, MAX_TYPED)
        if line and not self.interactive:
            self.say(f"> {line}")
        if answer := language_answer(line):  # at any prompt, which then still stands
            self.say(answer)
            self.stir()
            return None
        if (lines := self.review.answer(line)) is not None:
            self.say(*lines)
            self.stir()
            return None
        return line

    def tell_of_review(self) -> None:
        if not self.review.busy:
            return
        try:
            for line in self.review.news():
                self.say(line)
        except Failure as error:
            self.say(shown(error))
        if not self.review.busy:
            self.stir()  # for the lines that have waited

    def open_page(self) -> None:
        try:
            if self._browser:
                self._browser.open()
        except Failure as error:
            self.say(shown(error))
        self.tell_of_page()

    def ask(self) -> str | None:
        """Waits for a line. None if input has ended. Raises CalledAway."""
        while (line := self.poll()) is None and (self.has_page or not self.ended):
            self.tell_of_page()
            self.tell_of_review()
            quitting = self._browser and self._browser.sessions.quitting.is_set()
            if quitting or (self._visits and self._visits.pending):
                raise CalledAway
            self.wait()
        return line
