"""Whether a guest's player has had their look at the map and the terms.

The program agrees to a header only after that. House rules and a clock wait for the player's word.
Any other change is left on show for a moment, so that a table with box rules takes no extra key.
"""

from collections.abc import Callable

from engine import Board
from p2p_ttr.wire.headers import Header2, Terms

READING_TIME = 4.0  # seconds


class Consent:
    def __init__(self, differs_from_box: Callable[[Board], bool] | None = None) -> None:
        """With no `differs_from_box` nobody is reading: a script or a bot agrees to anything."""
        self._differs_from_box = differs_from_box
        self._shown: tuple[str, str, Terms] | None = None
        self._number = 0  # of what is shown, so that a word given to the terms before is void
        self._needs_word = False
        self._read_by = 0.0

    @property
    def asked(self) -> int | None:
        """Set while the player must say yes. It is what `give` takes."""
        return self._number if self._needs_word else None

    def show(self, offer: Header2, printed: Board, board: Board, now: float) -> None:
        """`board` is `printed` with the house rules."""
        if self._differs_from_box is None or _game_in(offer) == self._shown:
            return
        is_news = self._shown or not offer.terms.hints or self._differs_from_box(printed)
        self._shown, self._number = _game_in(offer), self._number + 1
        self._needs_word = board.rules != printed.rules or offer.terms.clock is not None
        self._read_by = now + READING_TIME if is_news else now

    def show_again(self, now: float) -> None:
        """To somebody who has just sat down at this laptop."""
        if self._differs_from_box and self._shown and self._shown[2] != Terms():
            self._read_by = now + READING_TIME

    def give(self, asked: int) -> None:
        if asked == self._number:
            self._needs_word, self._read_by = False, 0.0

    def assume(self, header: Header2) -> None:
        """For what was agreed to before a restart, or has just been played."""
        self._shown = _game_in(header)
        self.give(self._number)

    def is_given(self, now: float) -> bool:
        return not self._needs_word and now >= self._read_by


def _game_in(header: Header2) -> tuple[str, str, Terms]:
    return header.map_text, header.edition, header.terms
