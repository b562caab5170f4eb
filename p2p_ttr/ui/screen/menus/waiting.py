"""While a table is being reached, or the cards are being dealt."""

from collections.abc import Callable

from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.next_game import FAIR_SHUFFLE, doing_text
from p2p_ttr.client.seats import awaited_text
from p2p_ttr.client.snapshot import Stage
from p2p_ttr.ui.screen.kit.canvas import Box, Canvas
from p2p_ttr.ui.screen.kit.lines import Line, Span, centred, paragraph
from p2p_ttr.ui.screen.kit.page import Shell
from p2p_ttr.ui.screen.kit.widgets import BACK, CHAT, QUIT, progress_bar
from p2p_ttr.ui.screen.log_panel import log_lines
from p2p_ttr.ui.screen.menus.menu import masthead
from p2p_ttr.ui.screen.table_page import PageState, TablePage


class WaitingPage(TablePage):
    def __init__(
        self,
        shell: Shell,
        state: PageState,
        joining: str = "",
        cancel: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(shell, state)
        self._joining, self._cancel = joining, cancel

    def draw(self, canvas: Canvas) -> None:
        now, width, dialog = self.snapshot, canvas.width, self.dialog
        dealing = now.stage is Stage.DEALING
        doing = tr("{doing}...", doing=doing_text(now, self._joining))
        lines: list[Line] = [*masthead(canvas, self.theme), [], [Span(doing, "bold")], []]
        if now.progress:
            lines += [progress_bar(now.progress.fraction, 40, self.theme), []]
        lines += [[Span(shown(awaited_text(now)))], []]
        if dealing and not now.solo:
            lines += paragraph(shown(FAIR_SHUFFLE), 60, self.theme.style("dim"))
        top = Box(0, max(0, (canvas.height - 20) // 2), width, 17)
        canvas.put(top, (centred(line, width) for line in lines))
        keys = [BACK] if self._cancel and not dealing else []
        keys += [CHAT] if dealing and now.has_company else []
        keys = dialog.keys() if dialog else [*keys, QUIT]
        foot = dialog.lines(width, 3)[:3] if dialog else log_lines(now.news, width, 2, self.theme)
        foot += self.foot(width, [], keys, self.away_banner(width))
        canvas.put(Box(0, canvas.height - len(foot), width, len(foot)), foot)

    def key(self, key: str) -> None:
        if self.dialog:
            self.dialog.key(key)
        elif key == "escape" and self._cancel and self.snapshot.stage is Stage.CONNECTING:
            self._cancel()
        else:
            self.table_key(key)
