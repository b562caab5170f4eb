"""What a page of the interface is, and what it may ask of the terminal."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from p2p_ttr.client.language import tr
from p2p_ttr.errors import Failure
from p2p_ttr.review.replay import Replay
from p2p_ttr.session import Plan, Setup
from p2p_ttr.ui.screen.kit.canvas import Canvas
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.keyboard import Paste
from p2p_ttr.ui.theme import Theme

T = TypeVar("T")
Back = Callable[[Failure | None], object]  # returns to the page that I came from, and says why


class Ways(Protocol):
    """Where any page can lead."""

    def sit_down(self, plan: Plan, setup: Setup, back: Back | None = None) -> None:
        """If that fails before a game is on, and there is a way `back`, takes it."""

    def leave_table(self) -> None:
        """For the start screen."""

    def invite_phones(self) -> None: ...

    def open_browser(self, replay: Replay | None = None) -> None: ...


class Shell(Protocol):
    theme: Theme
    ways: Ways
    page: "Page"

    def show(self, page: "Page") -> None: ...

    def leave(self, status: int = 0, error: BaseException | None = None) -> None: ...

    def bell(self) -> None: ...

    def post(self, callback: Callable[[], object]) -> None:
        """From any thread: runs `callback` on the interface's own, then redraws."""

    def later(self, seconds: float, callback: Callable[[], object]) -> None: ...

    def work(self, job: Callable[[], T], done: Callable[[T], object]) -> None:
        """Runs `job` on another thread, and posts its result to `done`."""


class Page:
    """Drawn afresh from its state for each frame, so a resize can lose nothing."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    @property
    def title(self) -> str:
        return tr("Ticket to Ride")

    @property
    def field(self) -> Field | None:
        """Where typed text goes now."""
        return None

    @property
    def on_lan(self) -> bool:
        """Whether other laptops need this one to keep running."""
        return False

    def refuse(self, why: str) -> None:
        """Says why a key did nothing. A page with no room for that rings the bell."""
        self.shell.bell()

    def inform(self, text: str) -> None:
        """Shows news that is not of the game, on a page that has room for it."""

    def draw(self, canvas: Canvas) -> None:
        """The plain page is blank."""

    def key(self, key: str) -> None:
        """Called with each key that is not part of a paste."""

    @property
    def frame_delay(self) -> float:
        """Seconds for which news is expected, that a frame now would only hold up."""
        return 0.0

    def touched(self) -> None:
        """Called before each key, click and paste."""

    def paste(self, paste: Paste) -> None:
        if self.field:
            text = paste.text.removesuffix("\n")
            self.field.insert(text)
            if not paste.bracketed and text != paste.text and "\n" not in text:
                self.key("enter")

    def hidden(self) -> None:
        """Called when another page takes its place."""

    def close(self) -> str:
        """Called when the program ends. Returns what to print on the normal screen."""
        return ""
