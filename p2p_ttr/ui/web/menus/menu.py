"""What the screens before a game share: a frame, a place for what went wrong, and a way back."""

from abc import abstractmethod
from typing import ClassVar

from markupsafe import Markup

from engine.phrases import reason
from p2p_ttr.client.language import tr
from p2p_ttr.errors import Failure
from p2p_ttr.session import BadField, Plan, with_name
from p2p_ttr.text import MAX_NAME
from p2p_ttr.ui.picture import signs_svg
from p2p_ttr.ui.web.html import render
from p2p_ttr.ui.web.requests import PageRequest
from p2p_ttr.ui.web.screen import Parts, Screen, Window


class MenuScreen(Screen):
    name: ClassVar[str]  # of its template

    def __init__(self, window: Window, back: "MenuScreen | None" = None) -> None:
        super().__init__(window)
        self.back = back
        self.error = ""
        self.focus = 0, ""  # the id of an element, which takes the focus when the number changes

    @property
    @abstractmethod
    def heading(self) -> str: ...

    @property
    def title(self) -> str:
        return tr("{page} - Ticket to Ride", page=self.heading)

    def values(self) -> dict[str, object]:
        """For its template, beside `screen`, `now` and `me`."""
        return {}

    def parts(self) -> Parts:
        frame = render("menus/frame.html", name=self.name, signs=signs_svg())
        return {"app": frame, f"menu-{self.name}": self.draw(self.name, **self.values())}

    def draw(self, template: str, /, **values: object) -> Markup:
        window = self.window
        shared = {"screen": self, "now": window.snapshot, "me": window.preferences}
        return render(f"menus/{template}.html", **shared, longest_name=MAX_NAME, **values)

    def answer(self, request: PageRequest) -> None:
        self.error = ""
        try:
            super().answer(request)
        except BadField as error:
            self.error = reason(error)
            self.point_at(error.field)

    def returned(self, error: Failure | None) -> None:
        self.error = reason(error) if error else ""

    def point_at(self, element: str) -> None:
        self.focus = self.focus[0] + 1, element

    def sit_down(self, plan: Plan) -> None:
        window = self.window
        window.sit_down(plan, with_name(window.setup, window.preferences.name))

    def do_back(self, _: PageRequest) -> None:
        if self.back:
            self.window.show(self.back)
            self.back.returned(None)

    def do_name(self, request: PageRequest) -> None:
        self.window.preferences.name = request.text()[: 4 * MAX_NAME]
