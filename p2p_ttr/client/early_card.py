"""A second card may be asked for while the first is on its way, but none that was not seen."""

from engine import Action, Draw, IllegalAction
from engine.phrases import phrase
from engine.state import Phase
from p2p_ttr.client.snapshot import Snapshot


class EarlyCard:
    def __init__(self) -> None:
        self.first: Draw | None = None
        self.asked: int | None = None  # the decision that the first card answered
        self._second: Draw | None = None
        self._row: list[str | None] = []  # as it was seen

    @property
    def is_open(self) -> bool:
        return self.first is not None and self._second is None

    def note_move(self, now: Snapshot, action: Action) -> None:
        """For each of my moves, with the snapshot on which it was made."""
        self.first = self._second = None
        if isinstance(action, Draw) and now.view and now.view.state.phase is Phase.TURN:
            self.first, self.asked, self._row = action, now.asked, now.view.state.row

    def ask_for(self, draw: Draw) -> None:
        """While it `is_open`. Raises IllegalAction."""
        if draw == self.first and draw.slot is not None:
            raise IllegalAction(phrase("Wait until the new card is turned up."))
        self._second = draw

    def due(self, now: Snapshot) -> Draw | None:
        """The card to take now, if any. It is given only once."""
        if now.view is None:
            return None
        state, draw = now.view.state, self._second
        if now.asked in (None, self.asked) and state.turn == now.seat:
            return None
        owed = now.asked is not None and state.phase is Phase.SECOND_CARD
        if draw or not owed:  # else one may still be asked for on the board as it was
            self.first = self._second = None
        if not (draw and owed):
            return None
        return draw if draw.slot is None or state.row[draw.slot] == self._row[draw.slot] else None
