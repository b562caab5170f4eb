"""While a table is being reached, or the cards are being dealt."""

from p2p_ttr.client.next_game import FAIR_SHUFFLE, doing_text
from p2p_ttr.client.seats import awaited_text, away_text
from p2p_ttr.session import Join, Plan
from p2p_ttr.ui.times import time_of_day
from p2p_ttr.ui.web.menus.at_table import AtTable
from p2p_ttr.ui.web.screen import Window


class WaitingScreen(AtTable):
    name = "waiting"

    def __init__(self, window: Window, plan: Plan) -> None:
        super().__init__(window)
        self._address = str(plan.addresses[0]) if isinstance(plan, Join) else ""

    @property
    def heading(self) -> str:
        return doing_text(self.window.snapshot, self._address)

    def values(self) -> dict[str, object]:
        now = self.window.snapshot
        away = away_text(now, time_of_day)
        return super().values() | {"awaited": awaited_text(now), "away": away, "why": FAIR_SHUFFLE}
