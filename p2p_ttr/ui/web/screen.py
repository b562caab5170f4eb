"""What a screen of the page is, and what it may ask of its window."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Protocol, TypeVar

from markupsafe import Markup

from engine.phrases import phrase, reason
from maps import GameMap, MapError
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.commands import Command, Refused
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.errors import Failure
from p2p_ttr.review.story import Story
from p2p_ttr.session import Plan, Sessions, Setup
from p2p_ttr.ui.web.preferences import Preferences
from p2p_ttr.ui.web.requests import BadRequest, PageRequest

T = TypeVar("T")

Parts = dict[str, Markup]
"""HTML by the id of the element that holds it, outer ones first; only what changes is sent.

"app" is the outermost. An element that holds a part has `data-part`. The id "a/b" is an element
that the page makes inside "a", and removes with the part: a long list then grows by small updates.
"""


class Window(Protocol):
    """One person's page. All their tabs show it, so a reload loses nothing."""

    own: bool
    only_shows: bool
    sessions: Sessions
    setup: Setup
    snapshot: Snapshot
    preferences: Preferences

    def show(self, menu: "Screen") -> None: ...
    def sit_down(self, plan: Plan, setup: Setup) -> None: ...
    def leave_table(self) -> None: ...
    def send(self, command: Command) -> None: ...
    def say(self, text: str, *, refusal: bool = False) -> None: ...
    def work(self, job: Callable[[], T], done: Callable[[T], object]) -> None: ...
    def redraw(self) -> None: ...
    def redraw_soon(self) -> None: ...


class Screen(ABC):
    """A request whose `do` is "x" calls the method `do_x`, and the screen is then drawn again.

    What that raises as Failure, MapError, Refused or IllegalAction is shown to the player.
    """

    def __init__(self, window: Window) -> None:
        self.window = window

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def parts(self) -> Parts: ...

    def changed(self, changes: Changes) -> None:
        """Called with each new snapshot."""

    @property
    def finished_story(self) -> Story | None:
        """The review that it shows, for a download."""
        return None

    def hidden(self) -> None:
        """Called when another screen has taken its place."""

    def returned(self, error: Failure | None) -> None:
        """Called on a menu when the session that it led to has ended."""
        if error:
            self.window.say(reason(error), refusal=True)

    def take_map(self, read: GameMap | MapError) -> None:
        """Called with a file that was dropped on the page."""
        raise Refused(
            phrase("A map can be chosen on the start screen, or in a lobby that you host.")
        )

    def answer(self, request: PageRequest) -> None:
        if (method := getattr(self, f"do_{request.text('do')}", None)) is None:
            raise BadRequest
        method(request)
