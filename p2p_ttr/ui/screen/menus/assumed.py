"""What was assumed about the file that `--map` gave, to be read before the table opens."""

from collections.abc import Callable, Sequence

from engine.phrases import phrase, term
from p2p_ttr.client.language import shown
from p2p_ttr.ui.screen.kit.canvas import Box, Canvas
from p2p_ttr.ui.screen.kit.lines import Line, paragraph
from p2p_ttr.ui.screen.kit.page import Page, Shell
from p2p_ttr.ui.screen.kit.sheet import Sheet, SheetTab
from p2p_ttr.ui.screen.kit.widgets import Key, key_bar

_KEYS = (
    Key("enter", term("at a table", "play")),
    Key("down", phrase("scroll"), "↑↓"),
    Key("escape", phrase("quit")),
)


class AssumedPage(Page):
    def __init__(self, shell: Shell, assumed: Sequence[str], play: Callable[[], object]) -> None:
        super().__init__(shell)
        self._assumed, self._play = assumed, play
        tabs = {"assumed": SheetTab(phrase("What was assumed"), self._lines)}
        self._sheet = Sheet(lambda: tabs, "assumed")

    def _lines(self, width: int) -> list[Line]:
        return [line for each in self._assumed for line in ([], *paragraph(shown(each), width))]

    def draw(self, canvas: Canvas) -> None:
        theme, last = self.shell.theme, canvas.height - 1
        self._sheet.draw(canvas, last, theme)
        canvas.put(Box(0, last, canvas.width, 1), [key_bar(_KEYS, canvas.width, theme, self.key)])

    def key(self, key: str) -> None:
        if key == "enter":
            self._play()
        elif key in ("escape", "q"):
            self.shell.leave()
        else:
            self._sheet.key(key)
