"""The requests about who plays at this page, which the lobby and the game both answer."""

from engine.phrases import phrase
from p2p_ttr.client.commands import Refused
from p2p_ttr.client.pace import Nudge
from p2p_ttr.client.seat_menu import seat_choices, seat_prompt
from p2p_ttr.ui.web.requests import PageRequest
from p2p_ttr.ui.web.screen import Screen


class SeatControls(Screen):
    def do_seat(self, request: PageRequest) -> None:
        now = self.window.snapshot
        prompt = seat_prompt(now)
        for choice in [*seat_choices(now), *([prompt.choice] if prompt else [])]:
            if choice.key == request.text():
                self.window.send(choice.command_for(request.text("person")))
                return
        raise Refused(phrase("The game has moved on since you chose that. Look again."))

    def do_nudge(self, _: PageRequest) -> None:
        self.window.send(Nudge())
