"""Which trains each seat has. A header names only the colours that were chosen."""

from collections.abc import Sequence

from p2p_ttr.wire.headers import TrainColour

# In the order of the seats that have them by default.
TRAIN_COLOURS: tuple[TrainColour, ...] = (
    *("blue", "red", "green", "yellow"),
    *("black", "white", "pink", "orange"),
)


def seat_colours(chosen: Sequence[TrainColour | None]) -> tuple[TrainColour, ...]:
    """A seat with no choice has that of its place; if that is taken, the first that is left."""
    colours = [
        own or (usual if usual not in chosen else None)
        for own, usual in zip(chosen, TRAIN_COLOURS, strict=False)
    ]
    left = iter([colour for colour in TRAIN_COLOURS if colour not in colours])
    return tuple(colour or next(left) for colour in colours)
