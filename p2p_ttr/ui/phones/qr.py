"""QR codes, for a terminal and for a page."""

from functools import lru_cache

_MARGIN = 2  # modules; a screen's code needs less than the four of a printed one
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


@lru_cache(maxsize=4)
def modules(url: str) -> tuple[tuple[bool, ...], ...]:
    """Rows, with the margin. True is dark."""
    import segno

    code = segno.make_qr(url, error="L")
    return tuple(tuple(map(bool, row)) for row in code.matrix_iter(border=_MARGIN))


def half_blocks(url: str, *, ink_is_dark: bool) -> list[str]:
    """Two modules to a character, which makes them square."""
    rows = [tuple(dark == ink_is_dark for dark in row) for row in modules(url)]
    rows += rows[:1] * (len(rows) % 2)
    return [
        "".join(_HALVES[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]


@lru_cache(maxsize=4)
def svg_path(url: str) -> str:
    """Of the dark modules, each one unit wide."""
    return "".join(
        f"M{x} {y}h1v1h-1z"
        for y, row in enumerate(modules(url))
        for x, dark in enumerate(row)
        if dark
    )
