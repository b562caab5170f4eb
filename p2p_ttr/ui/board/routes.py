"""How the line and the badge between two cities look."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.board import GREY, Route
from maps.layout import badge_parts
from p2p_ttr.ui.board.marks import BoardMarks
from p2p_ttr.ui.board.strokes import Stroke
from p2p_ttr.ui.theme import Theme

Fragment = tuple[str, str]  # style, text


class Look(NamedTuple):
    """All that the marks say about one track."""

    owner: int | None
    initial: str
    mine: bool
    closed: bool
    lit: bool
    selected: bool
    faded: bool


def look(track: Route, marks: BoardMarks) -> Look:
    owner = marks.owners.get(track.id)
    mine = owner is not None and owner == marks.me
    closed = owner is None and track.id in marks.closed
    selected = track.id == marks.selected
    lit = selected or track.id in marks.lit_routes
    faded = not lit and (closed or (marks.dim and not mine) or (marks.by_owner and owner is None))
    initial = "" if owner is None else marks.initial(owner)
    return Look(owner, initial, mine, closed, lit, selected, faded)


def stretches(
    tracks: Sequence[Route], looks: Sequence[Look], theme: Theme
) -> list[tuple[str, Stroke]]:
    """The style and stroke of each equal share of a line. Twins share it unless one stands out."""
    pairs = list(zip(tracks, looks, strict=True))
    shown = (
        [(t, look) for t, look in pairs if look.selected]
        or [(t, look) for t, look in pairs if look.lit]
        or [(t, look) for t, look in pairs if look.mine]
        or [(t, look) for t, look in pairs if not look.faded]
        or [(t, look) for t, look in pairs if not look.closed]
        or pairs
    )
    free = sum(look.owner is None and not look.closed for look in looks)
    shares: list[tuple[str, Stroke]] = []
    for track, look in shown:
        stroke: Stroke = "double" if free > 1 else "single"
        if look.owner is not None:
            stroke = "mine" if look.mine else "rival"
        style = _ink(track, look, theme)
        if look.selected:
            style = theme.style("plate_lit") if theme.coloured else "reverse"
        elif look.lit or look.mine:
            style += " bold"
        shares.append((style, stroke))
    return shares


def badge(
    tracks: Sequence[Route], looks: Sequence[Look], theme: Theme
) -> list[tuple[Fragment, tuple[Route, ...]]]:
    """Each cell of a badge, and the tracks that it speaks for."""
    look_of = dict(zip(tracks, looks, strict=True))
    cells = []
    for kind, text, about in badge_parts(tracks):
        if kind == "track":
            fragment = _letter(about[0], look_of[about[0]], theme)
            cells.append((fragment, about))
            continue
        style = _figure([look_of[track] for track in about], theme)
        shown = theme.glyph("tunnel") if kind == "tunnel" else text
        cells += [((style, char), about) for char in shown]
    return cells


def _ink(track: Route, look: Look, theme: Theme) -> str:
    if look.faded:
        return theme.style("dim")
    return theme.ink(track.colour) if look.owner is None else theme.seat(look.owner)


def _letter(track: Route, look: Look, theme: Theme) -> Fragment:
    text = look.initial or (theme.glyph("closed") if look.closed else theme.letter(track.colour))
    if look.faded:
        return theme.style("dim"), text
    if not theme.coloured:
        style = "reverse" if look.lit else "bold" if look.initial else ""
    elif look.owner is not None:
        style = theme.seat_chip(look.owner)
    else:
        style = theme.card(track.colour) if look.lit or track.colour != GREY else ""
    return style + (" bold underline" if look.selected else ""), text


def _figure(looks: Sequence[Look], theme: Theme) -> str:
    """The style of a length, or of a sign, that these tracks share."""
    if any(look.lit for look in looks):
        return theme.style("plate_lit") if theme.coloured else "reverse"
    shown = [look for look in looks if not look.faded]
    if not shown:
        return theme.style("dim")
    owners = [look.owner for look in shown if look.owner is not None]
    return theme.seat_chip(owners[0]) if len(owners) == len(shown) else ""
