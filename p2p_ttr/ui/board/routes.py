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
        elif look.lit and not look.selected:
            stroke = "lit"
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
        # The track that stands out most gives its style to what twins share.
        leader = max(about, key=lambda track: _rank(look_of[track]))
        state = look_of[leader]
        if kind == "track":
            shut = theme.glyph("closed") if state.closed else ""
            text = state.initial or shut or theme.letter(leader.colour)
        style = _badge_style(leader, state, theme, kind == "track")
        cells += [((style, char), about) for char in text]
    return cells


def _rank(look: Look) -> tuple[bool, ...]:
    return look.selected, look.lit, look.mine, not look.faded, look.owner is None


def _ink(track: Route, look: Look, theme: Theme) -> str:
    if look.faded:
        return theme.style("dim")
    if look.owner is not None:
        return theme.seat(look.owner)
    return "" if look.lit and track.colour == GREY else theme.ink(track.colour)


def _badge_style(track: Route, look: Look, theme: Theme, letter: bool) -> str:
    """A free track's letter is a little card. All of a badge is filled if it is lit or mine."""
    if look.faded:
        return theme.style("dim")
    if look.selected and not (letter and theme.coloured):
        return theme.style("plate_lit")
    if look.lit and not theme.coloured:
        return "reverse"
    if look.owner is not None:
        filled = look.mine or look.lit
        return theme.seat_chip(look.owner) if filled else f"{theme.seat(look.owner)} bold"
    if look.lit:
        return f"{theme.card(track.colour)} bold" + (" underline" if look.selected else "")
    return theme.card(track.colour) if letter and theme.coloured and track.colour != GREY else ""
