"""The styles of a line between two cities, and what its badge says."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.board import GREY, WILD, Route
from maps.layout import badge_parts
from p2p_ttr.ui.board.marks import BoardMarks
from p2p_ttr.ui.board.strokes import Stroke
from p2p_ttr.ui.theme import Theme

Fragment = tuple[str, str]  # style, text


class Look(NamedTuple):
    """All that the marks say about one track."""

    owner: int | None
    initial: str
    name: str
    mine: bool
    closed: bool
    lit: bool
    selected: bool
    banded: bool  # lit, on a map whose other routes are not faded
    faded: bool
    regretted: bool = False

    @property
    def free(self) -> bool:
        return self.owner is None and not self.closed


_FREE = Look(None, "", "", False, False, False, False, False, False)


class Sign(NamedTuple):
    """A character on the map, and the tracks that it speaks for."""

    style: str
    char: str
    about: tuple[Route, ...]


def look(track: Route, marks: BoardMarks) -> Look:
    owner = marks.owners.get(track.id)
    selected = track.id == marks.selected
    lit = selected or track.id in marks.lit_routes
    if owner is not None:
        name = marks.names[owner] if owner < len(marks.names) else ""
        mine = owner == marks.me
        return Look(owner, marks.initial(owner), name, mine, False, lit, selected, selected, False)
    if track.id == marks.regretted and not selected:
        return _FREE._replace(lit=True, regretted=True)
    closed = track.id in marks.closed
    faded = not lit and (closed or marks.dim or marks.by_owner)
    if not (lit or faded):
        return _FREE  # most tracks, in most frames
    banded = selected or (lit and not marks.dim)
    return Look(None, "", "", False, closed, lit, selected, banded, faded)


def stretches(
    tracks: Sequence[Route], looks: Sequence[Look], theme: Theme
) -> list[tuple[str, Stroke]]:
    """The style and stroke of each equal share of a line. Twins share it unless one stands out."""
    pairs = sorted(zip(tracks, looks, strict=True), key=lambda pair: pair[1].owner is None)
    offered = any(look.lit and look.free for look in looks)
    shown = (
        [(t, look) for t, look in pairs if look.selected]
        or [(t, look) for t, look in pairs if look.mine]
        or [(t, look) for t, look in pairs if offered and (look.lit or look.owner is not None)]
        or [(t, look) for t, look in pairs if not look.faded]
        or [(t, look) for t, look in pairs if not look.closed]
        or pairs
    )
    double = sum(look.free for look in looks) > 1
    return [(_line_style(t, look, theme), _stroke(t, look, double)) for t, look in shown]


def badge(tracks: Sequence[Route], looks: Sequence[Look], theme: Theme) -> list[Sign]:
    """The initials of the owners, then the price of what is still free."""
    look_of = dict(zip(tracks, looks, strict=True))
    signs = [
        Sign(owner_style(look, theme), look.initial, (track,))
        for track, look in look_of.items()
        if look.owner is not None
    ]
    signs += [
        Sign(_price_style(track, look, theme), theme.glyph("closed"), (track,))
        for track, look in look_of.items()
        if look.closed
    ]
    for kind, text, about in badge_parts([track for track in tracks if look_of[track].free]):
        # The track that stands out most gives its style to what twins share.
        leader = max(about, key=lambda track: (look_of[track].selected, look_of[track].lit))
        state = look_of[leader]
        style = _price_style(leader, state, theme)
        if kind == "colour":
            text = theme.letter(leader.colour)
        elif kind == "wilds" and theme.coloured and not state.faded:
            style = theme.card(WILD)
        signs += [Sign(style, char, about) for char in text]
    return signs


def owner_style(look: Look, theme: Theme) -> str:
    """For a claimed route's name or initial."""
    assert look.owner is not None
    if look.lit:
        return theme.style("plate_lit")
    return theme.seat_chip(look.owner) if theme.coloured else "reverse bold"


def _stroke(track: Route, look: Look, double: bool) -> Stroke:
    if look.owner is not None:
        return "claimed"
    if look.lit:
        return "lit"
    return "double" if double else "dashed" if track.tunnel or look.closed else "single"


def _line_style(track: Route, look: Look, theme: Theme) -> str:
    """Only a claimed route and what is pointed out have a background, which makes them bands."""
    if look.regretted:
        return theme.style("plate_bad")
    if look.banded:
        return theme.style("plate_lit") if theme.coloured else "reverse"
    if look.owner is not None:
        if theme.coloured:
            return f"{theme.seat_chip(look.owner)} {theme.seat(look.owner)}"
        return "reverse bold" if look.mine else "bold"
    if look.faded:
        return theme.style("dim")
    if look.lit:
        return "bold" if track.colour == GREY else f"{theme.ink(track.colour)} bold"
    return theme.ink(track.colour)


def _price_style(track: Route, look: Look, theme: Theme) -> str:
    """A price looks like a card that pays it."""
    if look.faded:
        return theme.style("dim")
    if not theme.coloured:
        return theme.style("plate_lit") if look.selected else "reverse" * look.lit
    if track.colour == GREY and not look.lit:
        return ""
    return theme.card(track.colour) + " bold" * look.lit + " underline" * look.selected
