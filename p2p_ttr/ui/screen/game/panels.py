"""Shares out the window among the map and the panels, in one of three arrangements."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from engine import Board
from p2p_ttr.client.language import language, tr
from p2p_ttr.ui.board import BoardMarks, Hit, legend, short_legend
from p2p_ttr.ui.screen.dialog import Dialog
from p2p_ttr.ui.screen.game import cards, players, score, tickets
from p2p_ttr.ui.screen.game.map_view import COLUMN_ROWS, SIDE_WIDTH, STRIP_ROWS, MapView, area_for
from p2p_ttr.ui.screen.game.model import GameModel
from p2p_ttr.ui.screen.game.offer import OfferDialog
from p2p_ttr.ui.screen.kit.canvas import Box, Canvas
from p2p_ttr.ui.screen.kit.lines import Line, Span, clickable, width_of
from p2p_ttr.ui.screen.kit.widgets import Press, from_fragments, heading
from p2p_ttr.ui.screen.log_panel import log_lines, ticker
from p2p_ttr.ui.theme import Theme

_CARD_ROWS = 4
_HAND_COLUMN, _CARDS_COLUMN = 8, 26  # beside a dialog: the hand; the face-up row too
_DIALOG_WIDTH, _NARROW_DIALOG = 80, 70
_COLUMNS_WIDTH = 116
_WIDEST_SIDE = 56
_LEAST_LOG = 12


def log_has_one_row(width: int, height: int, map_view: MapView) -> bool:
    columns, rows = map_view.fit(width, height)
    return not _fits_beside(width, columns) and height - rows <= STRIP_ROWS


def _fits_beside(width: int, columns: int) -> bool:
    return width - columns >= SIDE_WIDTH and width >= _COLUMNS_WIDTH


@lru_cache(maxsize=4)
def _key_lines(
    board: Board, theme: Theme, width: int, me: int | None, initials: tuple[str, ...], _said: object
) -> list[Line]:
    """Kept for each language, since painting its samples would be a tenth of every frame."""
    rows = legend(board, theme, width, BoardMarks(me=me, initials=initials))
    return [from_fragments(row) for row in rows]


@lru_cache(maxsize=4)
def _key_line(board: Board, theme: Theme, width: int, _said: object) -> Line:
    return from_fragments(short_legend(board, theme, width))


@dataclass
class Panels:
    canvas: Canvas
    model: GameModel
    map_view: MapView
    marks: BoardMarks
    dialog: Dialog | None
    foot: list[Line]  # the last line has the keys; any before it cover a panel's last rows
    lit: int | None  # which of my tickets
    light: Callable[[int], object]
    press: Press
    clicked: Callable[[Hit], object]
    _whole_key: bool = False  # whether the side panel had room for it

    def draw(self) -> None:
        width, height = self.canvas.width, self.canvas.height
        columns, rows = self.map_view.fit(width, height)
        area = area_for(width, height)
        if columns > area[0] or rows > area[1]:  # it scrolls, and takes what the panels leave
            columns = max(area[0], min(columns, width - SIDE_WIDTH))
            rows = max(area[1], min(rows, height - COLUMN_ROWS))
        self.canvas.put(Box(0, height - len(self.foot), width, len(self.foot)), self.foot)
        if _fits_beside(width, columns):
            self._beside(columns, rows)
        elif height - rows >= COLUMN_ROWS and width >= _COLUMNS_WIDTH:
            self._below(rows)
        else:
            self._strip(rows)

    def _beside(self, columns: int, rows: int) -> None:
        """Panels to the right of the map, and cards below both."""
        width, height = self.canvas.width, self.canvas.height
        side = min(_WIDEST_SIDE, width - columns - 1)
        band = max(STRIP_ROWS, min(height - rows - 1, COLUMN_ROWS - 1))
        top = height - band
        self._map(Box(0, 0, width - side - 1, top))
        self._side(Box(width - side, 0, side, top))
        self._band(Box(0, top, width, band - len(self.foot)))

    def _side(self, box: Box) -> None:
        model, width = self.model, box.width
        if model.result:
            lines = score.breakdown(model, model.result, width)
            if len(lines) > box.height:
                more = Span(tr("… Enter shows the whole score"), model.theme.style("dim"))
                lines[box.height - 1 :] = [[more]]
            self._panel(box, lines, "enter")
            return
        lines = [*self._pressing(players.player_table(model, width), "p"), []]
        if model.holdings:
            lines += [*players.open_hands(model, width), []]
        room = max(3, box.height - len(lines) - 7)
        if held := tickets.ticket_panel(model, width, room, self.lit, self.light):
            lines += [*held, []]
        self.canvas.put(box._replace(height=min(box.height, len(lines))), lines)
        rest = box._replace(y=box.y + len(lines), height=box.height - len(lines))
        signs = _key_lines(
            model.board, model.theme, width, model.view.seat, model.initials, language()
        )
        key = [[], heading(tr("On the map"), width, model.theme), *signs, []]
        if rest.height - len(key) >= _LEAST_LOG:
            rest = rest._replace(height=rest.height - len(key))
            self._panel(rest._replace(y=rest.y + rest.height, height=len(key)), key, "?")
            self._whole_key = True
        self._log(rest)

    def _band(self, box: Box) -> None:
        model, dialog = self.model, self._covering
        left = min(_DIALOG_WIDTH, box.width * 5 // 9)
        chat = self.dialog is not dialog
        box = box._replace(height=box.height - chat)
        if dialog or model.result:
            spare = box.width - cards.hand_block_width(model) - 2
            left = max(_NARROW_DIALOG, min(_DIALOG_WIDTH, spare)) if dialog else box.width
            self._dialog(box._replace(width=left), dialog)
        else:
            lines = cards.row_block(model, left, self._take)
            self.canvas.put(box._replace(height=min(box.height, _CARD_ROWS)), lines)
            if box.height > _CARD_ROWS and not self._whole_key:
                self._panel(Box(0, box.y + _CARD_ROWS, box.width, 1), [self._key(box.width)], "?")
        if chat:
            self._dialog(box._replace(y=box.y + box.height, height=1), self.dialog)
        if left < box.width:
            right = Box(left + 2, box.y, box.width - left - 2, box.height)
            lines = cards.hand_block(model, right.width)
            if self._offering:
                lines.append(cards.face_up_line(model, right.width))
                if len(lines) > right.height:
                    lines = cards.row_and_hand_column(model, right.width, right.height)
            self.canvas.put(right, lines)

    def _below(self, rows: int) -> None:
        """Tickets, players and the log side by side under the map, and cards under those."""
        model, width, height = self.model, self.canvas.width, self.canvas.height
        top = max(rows, height - 20)
        self._map(Box(0, 0, width, top))
        room, third = height - top - len(self.foot), (width - 2) // 3
        tall = height - rows > COLUMN_ROWS + _CARD_ROWS
        if tall:
            room -= _CARD_ROWS + 1
            self._band(Box(0, top + room, width, _CARD_ROWS + 1))
        elif self.dialog is not self._covering:
            room -= 1
            self._dialog(Box(0, top + room, width, 1), self.dialog)
        covered = not tall and bool(self._covering or model.result)
        lines = [] if tall or model.result else self._card_lines(2 * third + 1, room)
        beside_log = all(width_of(line) <= 2 * third + 1 for line in lines)
        self.canvas.put(Box(0, top + room - len(lines), width, len(lines)), lines)
        box = Box(0, top, third - 1, room - len(lines))
        if held := tickets.ticket_panel(model, box.width, box.height, self.lit, self.light):
            self.canvas.put(box, held)
            box = box._replace(x=third + 1)
        if covered:
            self._dialog(box._replace(width=width - box.x), self._covering)
            return
        people = players.player_table(model, third if held else 2 * third)
        if model.holdings:
            people = [heading(tr("Hands"), third, model.theme), *players.open_hands(model, third)]
        people = people[len(people) > box.height :]  # the heading gives way before a player does
        self._panel(box._replace(width=2 * third + 1 - box.x), people, "p")
        x = 2 * third + 3
        self._log(Box(x, top, width - x, room if beside_log else box.height))

    def _card_lines(self, width: int, room: int) -> list[Line]:
        """The row above the hand; or beside it, where the panels above need the height."""
        model, dialog = self.model, self._covering
        hand = [] if model.holdings else cards.hand_line(model, width)
        if not hand or room - 2 >= (dialog.rows if dialog else len(model.seats) + 1):
            return [line for line in (cards.row_line(model, width, self._take), hand) if line]
        return [cards.row_and_hand(model, self.canvas.width, self._take)]

    def _strip(self, rows: int) -> None:
        """A line for each thing, of which the least needed give way to a dialog."""
        model, width, height = self.model, self.canvas.width, self.canvas.height
        top = max(min(rows, height - STRIP_ROWS), height - 14)
        self._map(Box(0, 0, width, top))
        room = height - top - len(self.foot)
        asked = self.dialog.rows if self.dialog else 1 + len(model.seats) if model.result else 0
        asked = min(room, asked + (max(0, room - 7) if self._covering else 0))
        if model.holdings:
            across = 1 if len(model.seats) <= room - 3 else 2
            people, hand = players.open_hands(model, width, across), []
        else:
            people, hand = [players.player_strip(model, width)], cards.hand_line(model, width)
        held = tickets.ticket_strip(model, width, self.lit, self.light)
        row = cards.row_line(model, width, self._take)
        cards_beside = self._offering and room - asked < 3
        if cards_beside:
            asked, row, hand = min(room, max(asked, _CARD_ROWS)), [], []
        elif hand and width >= _COLUMNS_WIDTH and self._wants_key:
            row, hand = cards.row_and_hand(model, width, self._take), []
            people.insert(0, clickable(self._key(width), partial(self.press, "?")))
        ranked = [(3 * (not model.holdings), line) for line in self._pressing(people, "p")]
        ranked += [(rank, line) for rank, line in ((2, row), (0, hand), (1, held)) if line]
        if model.result and not self.dialog:
            ranked = [(0, held)] if self.lit is not None else []
        # A replay is no use without the move, nor chat without the last thing said.
        spare = room - asked - bool(model.holdings or (self.dialog and not self._covering))
        kept = sorted(sorted(range(len(ranked)), key=lambda i: ranked[i][0])[: max(0, spare)])
        lines = [ranked[index][1] for index in kept]
        log = [ticker(model.news, model.view.seat, width, model.theme)]
        if (left := room - asked - len(lines)) != 1:
            log = log_lines(model.news, width, left, model.theme)
        lines += self._pressing(log, "l")
        self.canvas.put(Box(0, top, width, room - asked), lines)
        self.canvas.on_wheel(Box(0, top, width, room - asked), self._open_log)
        box = Box(0, top + room - asked, width, asked)
        if cards_beside or (hand and self._covering and asked == room):
            least = _CARDS_COLUMN if cards_beside else _HAND_COLUMN
            box = box._replace(width=min(_NARROW_DIALOG, width - least - 2))
            column = box._replace(x=box.width + 2, width=width - box.width - 2)
            fill = cards.row_and_hand_column if cards_beside else cards.hand_column
            self.canvas.put(column, fill(model, column.width, column.height))
        if asked:
            self._dialog(box, self.dialog, ruled=False)

    @property
    def _covering(self) -> Dialog | None:
        return self.dialog if self.dialog and self.dialog.covers_cards else None

    @property
    def _offering(self) -> bool:
        return isinstance(self.dialog, OfferDialog)

    @property
    def _wants_key(self) -> bool:
        """Until my first route, the key is worth more than a line of its own for the hand."""
        seat = self.model.view.seat
        return seat not in self.model.state.owners and not (self.dialog or self.model.result)

    def _key(self, width: int) -> Line:
        return _key_line(self.model.board, self.model.theme, width, language())

    def _map(self, box: Box) -> None:
        self.map_view.draw(self.canvas, box, self.marks, self.clicked)

    def _dialog(self, box: Box, dialog: Dialog | None, *, ruled: bool = True) -> None:
        """With no dialog, the score. A rule sets it off where there is a row to spare."""
        model = self.model
        needed = max(4, dialog.rows) if dialog else len(model.seats) + 1
        if ruled and box.height > needed:
            rule = [Span("─" * box.width, model.theme.style("dim"))]
            self.canvas.put(box._replace(height=1), [rule])
            box = box._replace(y=box.y + 1, height=box.height - 1)
        if dialog:
            self.canvas.put(box, dialog.lines(box.width, box.height))
            self.canvas.on_wheel(box, dialog.wheel)
        elif model.result:
            self._panel(box, score.summary(model, model.result, box.width, box.height), "enter")

    def _log(self, box: Box) -> None:
        theme = self.model.theme
        lines = log_lines(self.model.news, box.width, max(0, box.height - 1), theme)
        self._panel(box, [heading(tr("Log and chat"), box.width, theme), *lines], "l")
        self.canvas.on_wheel(box, self._open_log)

    def _take(self, key: str) -> None:
        """A dialog would mistake a click on a card for one of its own keys."""
        if not self.dialog:
            self.press(key)

    def _open_log(self, step: int) -> None:
        if step < 0:
            self.press("pageup")

    def _panel(self, box: Box, lines: list[Line], key: str) -> None:
        self.canvas.put(box, self._pressing(lines, key))

    def _pressing(self, lines: list[Line], key: str) -> list[Line]:
        """A click on a panel opens it in full, unless a choice is being made."""
        click = None if self.dialog else partial(self.press, key)
        return [clickable(line, click) for line in lines]
