"""The board as SVG, for the page and for printing. See docs/pictures.md."""

from p2p_ttr.ui.picture.svg import (
    STYLES,
    board_layers,
    board_svg,
    flag_svg,
    marker_svg,
    printable_svg,
    signs_svg,
    station_svg,
    stylesheet,
    ticket_svg,
    trains_svg,
)

__all__ = [
    "STYLES",
    "board_layers",
    "board_svg",
    "flag_svg",
    "marker_svg",
    "printable_svg",
    "signs_svg",
    "station_svg",
    "stylesheet",
    "ticket_svg",
    "trains_svg",
]
