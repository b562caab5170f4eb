"""What is written beside each city, and how much room it takes in a bold sans-serif face."""

import unicodedata

from engine.board import Board

# In ems, and no narrower than in the faces that the stylesheet asks for.
_WIDTHS = {
    letter: width
    for letters, width in (
        (" .,:;'!|ijl", 0.3),
        ("-()[]IJfrt", 0.43),
        ("cszxyvLFETSZ", 0.57),
        ("aek0123456789", 0.6),
        ("bdghnopquBCKPRVXY", 0.65),
        ("ADGHNOQU&w", 0.79),
        ("mMW@%", 0.97),
    )
    for letter in letters
}


def default_labels(board: Board) -> dict[str, str]:
    """A border end bears the name of its country, as tickets do."""
    return {city.name: city.country or city.name for city in board.cities}


def text_width(text: str) -> float:
    """An estimate, in ems."""
    return sum(map(_letter_width, unicodedata.normalize("NFC", text)))


def _letter_width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return _WIDTHS.get(unicodedata.normalize("NFD", letter)[0], 0.8 if letter.isupper() else 0.68)


def in_two_lines(text: str) -> tuple[str, str] | None:
    """The most even break at a space, a hyphen or a middle dot, if there is one."""
    breaks = [
        (text[: index + 1].rstrip(), text[index + 1 :])
        for index, letter in enumerate(text)
        if letter in " -・" and 1 < index < len(text) - 3
    ]
    return min(breaks, key=lambda lines: max(map(text_width, lines)), default=None)
