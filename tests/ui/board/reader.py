"""Read a drawn board as a player does: follow each line from a name plate, and read its badge."""

import re
from collections import Counter

from wcwidth import wcwidth

from engine.board import GREY
from maps.layout import city_labels

N, S, E, W = (0, -1), (0, 1), (1, 0), (-1, 0)
PIECES = {
    (E, W): "─═━╌╍-=",
    (N, S): "│║┃╎╏|#:",
    (S, E): "╭╔┏┌,",
    (S, W): "╮╗┓┐.",
    (N, E): "╰╚┗└`",
    (N, W): "╯╝┛┘'",
    (N, S, E, W): "┼+",
}
ARMS = {char: arms for arms, chars in PIECES.items() for char in chars}
KIND = re.compile(r"(\d+)([a-zA-Z*×]+)(\^?)(~\d+|~*)(!?)")
LETTERS = dict(
    zip(
        "roygbpwk*",
        ["red", "orange", "yellow", "green", "blue", "pink", "white", "black"],
        strict=False,
    )
)
LETTERS |= {"*": GREY, "x": "closed", "×": "closed"}


def text_of(rows):
    return ["".join(fragment[1] for fragment in row) for row in rows]


def cells_of(rows):
    """(x, y) to (style, character). The second cell of a wide character holds ''."""
    cells = {}
    for y, row in enumerate(rows):
        x = 0
        for style, text in row:
            for char in text:
                for part in [char, ""][: wcwidth(char)]:
                    cells[x, y] = style, part
                    x += 1
    return cells


def plate_text(rows, box):
    cells = cells_of(rows)
    return "".join(cells[box.x + offset, box.y][1] for offset in range(box.width))


def expected(board, marks):
    def state(route):
        if route.id in marks.owners:
            return marks.initials[marks.owners[route.id]]
        return "closed" if route.id in marks.closed else route.colour

    return Counter(
        (frozenset((r.a, r.b)), r.length, state(r), r.tunnel, r.wilds, bool(r.any_cards))
        for r in board.routes
    )


def read(board, layout, theme, rows):
    """The tracks that the characters show. Fails on any that is loose, stray or ambiguous."""
    chars = {cell: char for cell, (_, char) in cells_of(rows).items()}
    assert set(chars) == {(x, y) for x in range(layout.width) for y in range(layout.height)}
    labels, plates = city_labels(board, layout.names), {}
    assert len(set(labels.values())) == len(board.cities)
    for plate in layout.plates:
        spot = [(plate.x + offset, plate.y) for offset in range(plate.width)]
        assert theme.text(labels[plate.city]) in "".join(chars.pop(cell) for cell in spot)
        plates |= dict.fromkeys(spot, plate.city)
    lines = {cell: ARMS[char] for cell, char in chars.items() if char in ARMS}
    words = {cell: char for cell, char in chars.items() if char != " " and cell not in lines}
    found, seen = Counter(), Counter()
    for (x, y), city in plates.items():
        for dx, dy in (N, S, E, W):
            if (-dx, -dy) in lines.get((x + dx, y + dy), ()):
                end, badge, walked = _follow((x, y), (dx, dy), plates, lines, words)
                seen.update(walked)
                found.update((frozenset((city, end)), *track) for track in _tracks(badge))
    # Each line was walked from both of its ends.
    assert seen == {cell: len(arms) for cell, arms in lines.items()} | dict.fromkeys(words, 2)
    return Counter({track: count / 2 for track, count in found.items()})


def _follow(cell, step, plates, lines, words):
    badges, walked = [], []
    while (cell := (cell[0] + step[0], cell[1] + step[1])) not in plates:
        if cell in words:
            assert step in (E, W), f"a line runs into a badge at {cell}"
            badges.append(_word(cell, step, words))
            cell = badges[-1][-1]
            assert (cell[0] + step[0], cell[1]) in lines
            continue
        back = -step[0], -step[1]
        assert back in lines.get(cell, ()), f"a line breaks off at {cell}"
        walked.append(cell)
        if len(lines[cell]) == 2:
            (step,) = set(lines[cell]) - {back}
        for side in (E, W):
            beside = cell[0] + side[0], cell[1]
            if beside in words and side not in lines[cell]:
                assert lines[cell] == (N, S), f"a badge touches a corner at {cell}"
                badges.append(_word(beside, side, words))
                beyond = badges[-1][-1][0] + side[0], cell[1]
                assert beyond not in lines and beyond not in plates
    (badge,) = badges
    return plates[cell], "".join(words[spot] for spot in sorted(badge)), walked + badge


def _word(cell, step, words):
    word = []
    while cell in words:
        word.append(cell)
        cell = cell[0] + step[0], cell[1]
    return word


def _tracks(badge):
    for kind in badge.split("/"):
        length, letters, tunnel, waves, any_cards = KIND.fullmatch(kind).groups()
        wilds = int(waves.strip("~") or len(waves))
        for letter in letters:
            state = letter if letter.isupper() else LETTERS[letter]
            yield int(length), state, bool(tunnel), wilds, bool(any_cards)
