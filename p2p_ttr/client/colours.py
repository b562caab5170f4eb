"""The colours of the players' trains."""

from collections.abc import Sequence

from engine.phrases import phrase, series
from maps.faults import quoted
from maps.names import colour_word
from p2p_ttr.errors import BadInput
from p2p_ttr.lobby.colours import TRAIN_COLOURS, seat_colours
from p2p_ttr.wire.headers import TrainColour

__all__ = ["TRAIN_COLOURS", "TrainColour", "free_colours", "seat_colours", "train_colour"]


def train_colour(typed: str) -> TrainColour:
    """Raises BadInput."""
    for colour in TRAIN_COLOURS:
        if colour == colour_word(typed.strip()):
            return colour
    raise BadInput(
        phrase(
            "No trains are {word}. Choose from: {colours}.",
            word=quoted(typed),
            colours=series(TRAIN_COLOURS),
        )
    )


def free_colours(chosen: Sequence[str | None], seat: int) -> list[TrainColour]:
    """For this seat. A colour that another has only by default can be taken."""
    taken = [colour for place, colour in enumerate(chosen) if place != seat]
    return [colour for colour in TRAIN_COLOURS if colour not in taken]
