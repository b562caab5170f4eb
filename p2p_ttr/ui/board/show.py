"""Print a board, as large as the terminal allows."""

import shutil
import sys

from prompt_toolkit import print_formatted_text
from prompt_toolkit.formatted_text import FormattedText, StyleAndTextTuples
from prompt_toolkit.output import create_output
from prompt_toolkit.utils import is_dumb_terminal

from engine.board import Board
from engine.phrases import term
from maps.layout import Layout, layout_for
from p2p_ttr.client.language import tr
from p2p_ttr.store.home import cache_dir
from p2p_ttr.streams import is_terminal
from p2p_ttr.ui.board.draw import crop, draw_board
from p2p_ttr.ui.board.key import legend
from p2p_ttr.ui.board.marks import BoardMarks
from p2p_ttr.ui.theme import Theme

_PIPE_SIZE = 140, 50


def show_map(board: Board, *, ascii_only: bool = False) -> None:
    """A map too wide for the terminal is printed in strips, from west to east.

    On a terminal, a draft shows while a layout is being made, and is then rubbed out.
    """
    theme = Theme.detect(ascii_only)
    columns, lines = shutil.get_terminal_size(_PIPE_SIZE)
    drafted: list[StyleAndTextTuples] = []

    def draft(layout: Layout) -> None:
        drafted.extend(_strips(board, layout, theme, columns)[: lines - 2])
        _print(drafted, theme)

    on_screen = is_terminal(sys.stdout) and is_terminal(sys.stderr) and not is_dumb_terminal()
    progress = _Percentage(board.title)
    layout = layout_for(
        board, columns, lines - 5, cache_dir(), progress, draft if on_screen else None
    )
    if drafted:
        output = create_output()
        output.cursor_up(len(drafted) + 1)  # and the line of the percentage
        output.erase_down()
        output.flush()
    rows = _strips(board, layout, theme, columns)
    _print(rows + legend(board, theme, columns, layout=layout), theme)


def _strips(board: Board, layout: Layout, theme: Theme, columns: int) -> list[StyleAndTextTuples]:
    drawn = draw_board(board, layout, BoardMarks(), theme)
    rows: list[StyleAndTextTuples] = []
    for left in range(0, layout.width, columns):
        rows += [*(crop(row, left, columns) for row in drawn), []]
    return rows


def _print(rows: list[StyleAndTextTuples], theme: Theme) -> None:
    if is_terminal(sys.stdout):
        text = FormattedText(fragment for row in rows for fragment in (*row, ("", "\n")))
        print_formatted_text(text, end="", color_depth=theme.depth)
        return
    encoding = sys.stdout.encoding or "utf-8"
    for row in rows:
        line = "".join(fragment[1] for fragment in row).rstrip()
        print(line.encode(encoding, "replace").decode(encoding))


class _Percentage:
    """A percentage that is rewritten in place on a terminal, and one line in a log."""

    def __init__(self, title: str) -> None:
        self._text = tr("Laying out {map}", map=term("map", title))
        self._shown: int | None = None

    def __call__(self, done: float) -> None:
        percent = int(done * 100)
        if not is_terminal(sys.stderr):
            if self._shown is None:
                print(f"{self._text}...", file=sys.stderr, flush=True)
        elif percent != self._shown:
            end = "\n" if percent == 100 else ""
            print(f"\r{self._text}: {percent}%", end=end, file=sys.stderr, flush=True)
        self._shown = percent
