"""What a dialog needs of the page on which it makes a move."""

from typing import Protocol

from engine import Action
from p2p_ttr.ui.screen.game.scene import Scene


class Mover(Protocol):
    @property
    def scene(self) -> Scene: ...

    def act(self, action: Action) -> bool:
        """Makes the move, or shows why not."""

    def refuse(self, reason: str) -> None: ...

    def close_dialog(self) -> None: ...
