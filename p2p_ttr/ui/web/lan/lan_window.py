"""What the windows that are served to the LAN share: none may act for the laptop."""

from p2p_ttr.client.people import only_at_laptop
from p2p_ttr.session import Plan, Setup
from p2p_ttr.ui.phones import Phones
from p2p_ttr.ui.web.preferences import Preferences
from p2p_ttr.ui.web.window import SessionWindow


class LanWindow(SessionWindow):
    def __init__(self, phones: Phones, preferences: Preferences) -> None:
        super().__init__(phones.sessions, phones.setup, preferences)
        self._phones = phones

    def sit_down(self, plan: Plan, setup: Setup) -> None:
        raise only_at_laptop(self.snapshot)

    def leave_table(self) -> None:
        raise only_at_laptop(self.snapshot)

    def phones_changed(self) -> None:
        """Called when the invitation, a knock or a seat may have."""
        self._post(self._follow_phones)

    def close(self) -> None:
        self.closed = True
        self.sessions.unfollow(self._follow)
        self._change_session(None)

    def _follow_phones(self) -> None:
        """The window is drawn anew afterwards."""
