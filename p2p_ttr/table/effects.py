"""What a table asks of the world. They are to be done in order, and each in full."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Journal:
    """A message of our own. It must be safe on disk before anything later is done."""

    message: bytes


@dataclass(frozen=True, slots=True)
class Record:
    entry: bytes


@dataclass(frozen=True, slots=True)
class Send:
    link: bytes
    frame: bytes


@dataclass(frozen=True, slots=True)
class Notice:
    text: str


@dataclass(frozen=True, slots=True)
class Said:
    peer: int
    text: str
    seat: int | None  # none for the owner of a laptop who does not play


@dataclass(frozen=True, slots=True)
class Rang:
    peer: int
    seat: int | None  # as in `Said`
    to: tuple[int, ...]  # seats that must decide


Effect = Journal | Record | Send | Notice | Said | Rang
