"""Rows of text in columns that line up, whatever the width of their letters."""

from collections.abc import Container, Sequence

from maps.names import cells


def columns(rows: Sequence[Sequence[object]], right: Container[int] = ()) -> str:
    """`right` holds the columns that are set flush right."""
    texts = [[str(value) for value in row] for row in rows]
    widths = [max(map(cells, column)) for column in zip(*texts, strict=True)]

    def padded(column: int, text: str) -> str:
        gap = " " * (widths[column] - cells(text))
        return gap + text if column in right else text + gap

    return "\n".join("  ".join(map(padded, range(len(row)), row)).rstrip() for row in texts)
