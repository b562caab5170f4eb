"""On this laptop's own page: the invitation to phones, and the answers to their knocks."""

from collections.abc import Callable

from markupsafe import Markup

from p2p_ttr.client.people import MovePerson, RemovePerson
from p2p_ttr.client.phones import HOW_TO_COME, NOT_SERVED
from p2p_ttr.ui.phones import Phones
from p2p_ttr.ui.web.html import render
from p2p_ttr.ui.web.requests import PageRequest
from p2p_ttr.ui.web.screen import Parts, Window


class PhonesPanel:
    """It lies over whichever screen shows the table."""

    def __init__(self, window: Window, phones: Phones) -> None:
        self._window, self._phones = window, phones
        self._open: bool | None = None  # None until there is a table, or the owner has chosen
        self.requests: dict[str, Callable[[PageRequest], None]] = {
            "phones": self._toggle,
            "admit": self._admit,
            "turn_away": lambda request: phones.turn_away(request.number()),
            "free_seat": lambda request: window.send(RemovePerson(request.number())),
            "to_keyboard": lambda request: window.send(MovePerson(request.number(), False)),
        }

    def parts(self) -> Parts:
        now, status = self._window.snapshot, self._phones.status
        if self._open is None and status and (now.lobby or now.view):
            self._open = not (now.lobby or status.seated)  # a lobby shows the code itself
        is_open = bool(status and status.inviting and now.board and self._open)

        def draw(template: str) -> Markup:
            return render(
                f"phones/{template}.html",
                phones=status,
                now=now,
                how=HOW_TO_COME,
                not_served=NOT_SERVED,
            )

        return {
            **({"phones-invitation": draw("invitation")} if now.lobby else {}),
            "phones-panel": draw("panel") if is_open else Markup(),
            "knocks": Markup() if is_open else draw("knocks"),
        }

    def _toggle(self, request: PageRequest) -> None:
        wanted = request.one_of(("invite", "open", "close", "stop"))
        if wanted == "stop":
            self._phones.stop_inviting()
        elif wanted != "close":
            self._phones.invite()
        self._open = wanted == "open"

    def _admit(self, request: PageRequest) -> None:
        seat = request.number() if request.text() else None
        self._phones.admit(request.number("knock"), seat)
        self._open = bool(self._open and self._window.snapshot.lobby)
