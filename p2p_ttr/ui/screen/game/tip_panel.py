"""A tip on the screen, and the keys that go with it. It never covers the map.

Where the map leaves room, it has rows of its own at the top. Otherwise it takes the log's rows; and
if a choice needs those, the tip is read first and the choice comes after it.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

from engine import Claim, Draw, Keep, Tickets
from engine.phrases import listing, phrase, sentences
from p2p_ttr.client.language import shown
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.client.tips import Guide, Step, Tip, Topic, is_lesson
from p2p_ttr.ui.board import BoardMarks
from p2p_ttr.ui.screen.dialog import Dialog, QuestionDialog
from p2p_ttr.ui.screen.game.cards import ROW_KEYS
from p2p_ttr.ui.screen.game.map_view import COLUMN_ROWS, MapView, area_for
from p2p_ttr.ui.screen.game.offer import OfferDialog
from p2p_ttr.ui.screen.game.sites import ClaimDialog
from p2p_ttr.ui.screen.kit.canvas import Box, Canvas
from p2p_ttr.ui.screen.kit.lines import Line, Span, clickable, paragraph, wrap
from p2p_ttr.ui.screen.kit.page import Shell
from p2p_ttr.ui.screen.kit.widgets import Key
from p2p_ttr.ui.screen.table_page import PageState
from p2p_ttr.ui.theme import Theme

TIPS_KEY = "e"
_NARROWEST = 80
_FOOT_ROWS = 2  # the most that leave the row, the hand and the tickets in the smallest window
_TEXT_ROWS = 2  # kept for a shorter text too, so that the map stays where it is
_SIGNS = phrase("On the map, 2r is a route for 2 red cards.")
_KEYS = {
    Topic.TURN: (phrase("A card's number takes it."), (*ROW_KEYS, "d")),
    Topic.CARDS: (phrase("Press its number, or d."), (*ROW_KEYS, "d")),
    Topic.CLAIMING: (phrase("Press c."), ("c",)),
    Topic.BLOCKED: (phrase("Tab shows a way."), ("tab",)),
    Topic.MORE_TICKETS: (phrase("Press t."), ("t",)),
    Topic.GREY: (phrase("It shows as a bare number."), ()),
    Topic.FERRIES: (phrase("Each ~ is a wild."), ()),
    Topic.STATIONS: (phrase("Press s."), ("s",)),
}


class _Page(Protocol):
    shell: Shell
    state: PageState

    @property
    def now(self) -> Snapshot: ...
    @property
    def dialog(self) -> Dialog | None: ...
    @property
    def is_held_up(self) -> bool: ...
    def key(self, key: str) -> None: ...
    def inform(self, text: str) -> None: ...


DrawTable = Callable[[Canvas, Dialog | None, list[Line]], None]  # the lines go above the keys


class TipPanel:
    def __init__(self, page: _Page, map_view: MapView) -> None:
        self._page, self._map_view = page, map_view
        self._guide, self._theme = Guide(page.state.tips), page.shell.theme
        self._shown: Tip | None = None  # in the last frame
        self._read_first = False

    def draw(self, canvas: Canvas, draw_table: DrawTable) -> None:
        page, width = self._page, canvas.width
        tip, dialog = self._guide.tip(page.now), page.dialog
        self._shown, self._read_first = tip, False
        if tip is None:
            draw_table(canvas, dialog, [])
            return
        band, brief = self._band(tip, width), _brief(tip, width, self._theme)
        if is_lesson(page.now) or self._has_room_above(canvas, len(band)):
            table = Canvas(width, canvas.height - len(band))
            draw_table(table, dialog, [])
            canvas.put(Box(0, 0, width, len(band)), band)
            canvas.inset(table, len(band))
        elif page.state.dialog or page.state.notice.text or page.is_held_up:
            self._shown = None
            draw_table(canvas, dialog, [])
        elif dialog or page.now.result or len(brief) > _FOOT_ROWS:
            self._read_first = True
            draw_table(canvas, _ReadFirst(tip, self._theme), [])
        else:
            draw_table(canvas, None, brief)
        if self._shown and self._is_current and not dialog:
            canvas.restyle(partial(_is_label, _pointed_keys(tip)), self._theme.style("plate_lit"))

    def marks(self, marks: BoardMarks) -> BoardMarks:
        if not (tip := self._shown) or not (tip.spot.routes or tip.spot.cities):
            return marks
        return replace(marks, lit_routes=tip.spot.routes, lit_cities=tip.spot.cities)

    def keys(self, others: list[Key]) -> list[Key]:
        """For the bottom line."""
        if self._takes_enter:
            return [Key("enter", phrase("go on")), *(key for key in others if key.key != "enter")]
        return [Key("escape", phrase("close the tip")), *others] if self._takes_escape else others

    def key(self, key: str) -> bool:
        page, tip = self._page, self._shown
        if tip and self._takes_enter and key == "enter" and tip.topic is Topic.FRIENDS:
            page.shell.ways.leave_table()
        elif (self._takes_enter and key == "enter") or (self._takes_escape and key == "escape"):
            self._guide.dismiss(page.now)
            self._shown, self._read_first = None, False
        elif key == TIPS_KEY and not page.state.dialog:
            settings = self._guide.settings
            settings.turn(not settings.on)
            if is_lesson(page.now) or not self._guide.tip(page.now):
                page.inform(settings.text)
        else:
            # The choice that is still out of sight takes no key.
            return self._read_first and page.dialog is not None and key not in ("q", "?")
        return True

    @property
    def _takes_enter(self) -> bool:
        tip, page = self._shown, self._page
        if tip is None or page.state.dialog or tip is not self._guide.tip(page.now):
            return False
        return self._read_first or tip.leads_on or tip.topic is Topic.FRIENDS

    @property
    def _takes_escape(self) -> bool:
        free = self._read_first or not self._page.dialog
        return self._shown is not None and free and not is_lesson(self._page.now)

    @property
    def _is_current(self) -> bool:
        """The lesson keeps a tip up while the bot moves."""
        now = self._page.now
        return now.asked is not None or now.result is not None

    def _band(self, tip: Tip, width: int) -> list[Line]:
        theme, page = self._theme, self._page
        text = paragraph(shown(tip.text), width - 3)
        text += [[]] * (_TEXT_ROWS - len(text))
        said = _to_do(tip, page.dialog) if self._is_current else ""
        to_do = paragraph(shown(said), width - 3, theme.style("accent"))
        if self._takes_enter:
            to_do = [clickable(line, partial(page.key, "enter")) for line in to_do]
        lit = theme.style("plate_lit")
        title = [Span(f"  {shown(tip.title)}  ", lit)]
        return [title, *([Span(" ", lit), Span(" "), *line] for line in (*text, *to_do))]

    def _has_room_above(self, canvas: Canvas, rows: int) -> bool:
        """With the same map, all of it in sight, and the longest choice below it."""
        width, height = canvas.width, canvas.height
        same = area_for(width, height) == area_for(width, height - rows)
        return same and self._map_view.fit(width, height)[1] <= height - rows - COLUMN_ROWS


class _ReadFirst(Dialog):
    """In place of a choice that leaves the tip no room."""

    def __init__(self, tip: Tip, theme: Theme) -> None:
        self._tip, self._theme = tip, theme
        self.rows = len(_brief(tip, _NARROWEST, theme))

    def lines(self, width: int, height: int) -> list[Line]:
        return _brief(self._tip, width, self._theme)

    def keys(self) -> list[Key]:
        return [Key(TIPS_KEY, phrase("tips off"))]

    def key(self, key: str) -> bool:
        return False


def _brief(tip: Tip, width: int, theme: Theme) -> list[Line]:
    """The title runs into the text. The keys are named if that takes no row too many."""
    title = f" {shown(tip.title)} "
    keys = _KEYS[tip.topic][0] if tip.topic in _KEYS else ""
    rows = wrap(f"{title} {shown(sentences([tip.text, keys]))}", width - 1)
    if len(rows) > _FOOT_ROWS:
        rows = wrap(f"{title} {shown(tip.text)}", width - 1)
    first = [Span(title, theme.style("plate_lit")), Span(rows[0][len(title) :], "bold")]
    return [first, *([Span(row, "bold")] for row in rows[1:])]


def _pointed_keys(tip: Tip) -> tuple[str, ...]:
    if tip.step:
        return _step_keys(tip.step)[1]
    return _KEYS[tip.topic][1] if tip.topic in _KEYS else ()


def _is_label(keys: tuple[str, ...], span: Span) -> bool:
    """Of one of these keys, on a card or in the bottom line."""
    return span.click is not None and span.text.strip().casefold() in keys


def _to_do(tip: Tip, dialog: Dialog | None) -> str:
    if tip.leads_on:
        signs = _SIGNS if tip.topic is Topic.GOAL else ""
        return sentences([signs, phrase("Press Enter to go on.")])
    if tip.topic is Topic.FRIENDS:
        return phrase("Press Enter for the start screen. There, h hosts a table and j joins one.")
    if tip.step is None:
        return _KEYS[tip.topic][0] if tip.topic in _KEYS else ""
    move = tip.step.move
    if isinstance(dialog, ClaimDialog) and isinstance(move, Claim):
        return phrase("Enter pays and claims. ↑↓ choose another route, and ←→ other cards.")
    if isinstance(dialog, OfferDialog) and dialog.move == move:
        return sentences([tip.step.text, phrase("Press Enter.")])
    if isinstance(dialog, QuestionDialog):
        return phrase("Enter says yes, and Esc no.")
    if dialog and not isinstance(move, Keep):
        return phrase("Look around as you like. Esc goes back.")
    return sentences([tip.step.text, _step_keys(tip.step)[0]])


def _step_keys(step: Step) -> tuple[str, tuple[str, ...]]:
    match step.move:
        case Keep(places):
            keys = listing(ROW_KEYS[place] for place in places)
            return phrase("Tick it with {key}, then press Enter.", key=keys), ()
        case Draw(slot):
            key = "d" if slot is None else ROW_KEYS[slot]
        case Claim():
            key = "c"
        case Tickets():
            key = "t"
        case _:
            return phrase("Press Enter."), ("enter",)
    return phrase("Press {key}.", key=key), (key,)
