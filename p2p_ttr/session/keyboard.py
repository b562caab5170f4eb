"""Whose cards a screen shows, when several people share it."""

from collections.abc import Sequence

LAST_LOOK = 2.5  # seconds after a turn, to see the card that was drawn


class Keyboard:
    """Behind a curtain, a hand is shown only when it is asked for, and until its turn has ended.

    People go by their numbers. `asked` are those who must decide.
    """

    def __init__(self) -> None:
        self.shown: int | None = None
        self._curtained = ""  # the game in which `shown` was asked for
        self._had_turn = False
        self._hide_at: float | None = None

    @property
    def is_about_to_hide(self) -> bool:
        """Then time alone changes who is shown."""
        return self._hide_at is not None

    def show(self, person: int | None) -> None:
        self.shown, self._had_turn, self._hide_at = person, False, None

    def follow_openly(self, people: Sequence[int], asked: Sequence[int]) -> None:
        self._curtained = ""
        if self.shown not in (asked or people):
            self.show(next(iter(asked or people), None))

    def follow(
        self, game: str, people: Sequence[int], asked: Sequence[int], mid_turn: bool, now: float
    ) -> None:
        """`mid_turn` is whether the one who is shown has more to do, or a card to come."""
        if game != self._curtained or self.shown not in people:
            self._curtained = game
            self.show(None)
        elif self.shown in asked:
            self._had_turn, self._hide_at = True, None
        elif self._hide_at is not None:
            if now >= self._hide_at:
                self.show(None)
        elif self._had_turn and not mid_turn:
            self._hide_at = now + LAST_LOOK
