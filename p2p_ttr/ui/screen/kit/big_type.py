"""Letters that can be read from across a room."""

from itertools import groupby
from typing import Literal

from p2p_ttr.ui.screen.kit.lines import Line, Span

Size = Literal["small", "wide"]

# Five rows of three dots, a digit a row, with 4 for the left dot and 1 for the right.
_NARROW = {
    "0": "75557", "1": "26227", "2": "71747", "3": "71317", "4": "55711", "5": "74717",
    "6": "74757", "7": "71122", "8": "75757", "9": "75717", "A": "25755", "B": "65656",
    "C": "34443", "D": "65556", "E": "74647", "F": "74644", "H": "55755", "I": "72227",
    "J": "11152", "K": "55655", "L": "44447", "P": "65644", "R": "65655", "S": "34216",
    "T": "72222", "U": "55557", "V": "55552", "X": "55255", "Y": "55222", "Z": "71247",
    "-": "00700", " ": "00000",
}  # fmt: skip
_GLYPHS = {
    **{
        char: tuple(f"{int(row):03b}".replace("0", " ").replace("1", "#") for row in rows)
        for char, rows in _NARROW.items()
    },
    "G": (" ###", "#   ", "# ##", "#  #", " ###"),
    "M": ("#   #", "## ##", "# # #", "#   #", "#   #"),
    "N": ("#  #", "## #", "# ##", "#  #", "#  #"),
    "O": (" ## ", "#  #", "#  #", "#  #", " ## "),
    "Q": (" ## ", "#  #", "#  #", "# # ", " # #"),
    "W": ("#   #", "#   #", "# # #", "## ##", "#   #"),
    ".": (" ", " ", " ", " ", "#"),
    ":": (" ", "#", " ", "#", " "),
}
_HALVES = {"  ": " ", "# ": "▀", " #": "▄", "##": "█"}


def big(text: str, width: int, size: Size, ascii_only: bool = False) -> list[str]:
    """Five rows, or three in small block letters. None if it is too wide, or has other signs."""
    if not text or any(char not in _GLYPHS for char in text.upper()):
        return []
    dots = [" ".join(_GLYPHS[char][y] for char in text.upper()) for y in range(5)]
    if size == "wide":
        dots = [row.replace(" ", "  ").replace("#", "##") for row in dots]
    if len(dots[0]) > width:
        return []
    if ascii_only or size == "wide":
        return dots
    dots.append(" " * len(dots[0]))
    return [
        "".join(_HALVES[upper + lower] for upper, lower in zip(dots[y], dots[y + 1], strict=True))
        for y in (0, 2, 4)
    ]


def inked(rows: list[str], style: str) -> list[Line]:
    """A whole dot becomes a reversed blank, which is solid in any font and is ASCII too."""
    return [
        [
            Span(" " * len(list(run)), f"{style} reverse") if dot else Span("".join(run), style)
            for dot, run in groupby(row, "#".__eq__)
        ]
        for row in rows
    ]
