"""Find a board's layout: among those that we ship, in the cache, or by making it."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

from engine.board import Board
from maps.layout.files import decode, encode, geometry
from maps.layout.model import NAMES, Layout
from maps.layout.search import Progress, draft_layout, make_layout

# What terminals of 180x50, 120x30 and 80x24 leave for the map. Windows keeps the last column.
AREAS = ((140, 44), (118, 24), (79, 18))


def layout_for(
    board: Board,
    width: int,
    height: int,
    cache: Path | None = None,
    progress: Progress | None = None,
    draft: Callable[[Layout], object] | None = None,
) -> Layout:
    """The best layout for an area. If the board fits in none, the layout is larger than the area.

    Layouts are made only for the sizes in AREAS, so dragging a window's edge starts no search.
    Only if one must be made, `draft` first gets a hasty one, and `progress` gets 0 to 1.
    """
    stored = stored_layouts(board)
    if fitting := [layout for layout in stored if layout.fits(width, height)]:
        return fitting[0]
    if stored:
        return stored[-1]
    area = next(((w, h) for w, h in AREAS if w <= width and h <= height), AREAS[-1])
    path = cache and cache / f"layout-{geometry(board)}-{area[0]}x{area[1]}.json"
    with suppress(OSError):
        if path and (layout := decode(board, path.read_bytes())):
            return layout
    if draft:
        draft(draft_layout(board, *area))
    layout = make_layout(board, *area, progress or (lambda _: None))
    if path:
        save_quietly(path, encode(board, layout))
    return layout


@lru_cache(maxsize=16)
def stored_layouts(board: Board) -> tuple[Layout, ...]:
    """Those shipped for this board's geometry, the roomiest first."""
    wanted = geometry(board).encode()
    entries = sorted((files("maps") / "layouts").iterdir(), key=lambda entry: entry.name)
    contents = (entry.read_bytes() for entry in entries if entry.name.endswith(".json"))
    found = (decode(board, data) for data in contents if wanted in data)
    return tuple(sorted(filter(None, found), key=lambda it: (-it.height, NAMES.index(it.names))))


def save_quietly(path: Path, text: str) -> None:
    """A cache that can't be written only costs the next start some time."""
    draft = path.with_suffix(f".{os.getpid()}.tmp")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_text(text, encoding="utf-8")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
