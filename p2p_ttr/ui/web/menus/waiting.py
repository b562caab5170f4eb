"""While a table is being reached, or the cards are being dealt."""

from p2p_ttr.client.language import shown, tr
from p2p_ttr.ui.web.html import render
from p2p_ttr.ui.web.requests import Request
from p2p_ttr.ui.web.screen import Parts, Screen


class WaitingScreen(Screen):
    @property
    def title(self) -> str:
        progress = self.window.snapshot.progress
        return shown(progress.text) if progress else tr("Setting up")

    def parts(self) -> Parts:
        return {"app": render("waiting.html", title=self.title, now=self.window.snapshot)}

    def do_leave(self, _: Request) -> None:
        self.window.leave_table()
