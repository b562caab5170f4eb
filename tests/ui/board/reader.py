"""Read a drawn board as a player does: follow each line from a name plate, and read its badge."""

import re
from collections import Counter

from wcwidth import wcwidth

from engine.board import GREY
from p2p_ttr.ui.board.draw import as_drawn
from p2p_ttr.ui.board.names import PlateNames

N, S, E, W = (0, -1), (0, 1), (1, 0), (-1, 0)
PIECES = {
    (E, W): "─═━╌╍-=▰",
    (N, S): "│║┃╎╏|#:▮",
    (S, E): "╭╔┏┌,",
    (S, W): "╮╗┓┐.",
    (N, E): "╰╚┗└`",
    (N, W): "╯╝┛┘'",
    (N, S, E, W): "┼+",
}
ARMS = {char: arms for arms, chars in PIECES.items() for char in chars}
CARS = "▰▮"
TAKEN = re.compile(r"[A-Z×x]*")
KIND = re.compile(r"(\d+)(/\1(?![\da-z*])|[a-z*]*)(\^?)(~\d+|~*)(!?)")
LETTERS = dict(
    zip(
        "roygbpwk*",
        ["red", "orange", "yellow", "green", "blue", "pink", "white", "black"],
        strict=False,
    )
)
LETTERS |= {"*": GREY}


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
            return (marks.initials[marks.owners[route.id]],)
        if route.id in marks.closed:
            return ("closed",)
        return route.length, route.colour, route.tunnel, route.wilds, bool(route.any_cards)

    return Counter((frozenset((route.a, route.b)), *state(route)) for route in board.routes)


def read(board, layout, theme, rows):
    """The tracks that the characters show. Fails on any that is loose, stray or ambiguous."""
    chars = {cell: char for cell, (_, char) in cells_of(rows).items()}
    assert set(chars) == {(x, y) for x in range(layout.width) for y in range(layout.height)}
    (layout, labels), plates = as_drawn(board, layout, theme), {}
    assert len(set(labels.values())) == len(board.cities)
    names = PlateNames(board, theme)
    for plate in layout.plates:
        spot = [(plate.x + offset, plate.y) for offset in range(plate.width)]
        text = "".join(chars.pop(cell) for cell in spot)
        city = next(city for city in board.cities if city.name == plate.city)
        forms = (names.within(city, room) for room in range(plate.width, 2, -1))
        assert labels[city.name] in text or any(form in text for form in forms)
        plates |= dict.fromkeys(spot, plate.city)
    lines = {cell: ARMS[char] for cell, char in chars.items() if char in ARMS}
    words = {cell: char for cell, char in chars.items() if char != " " and cell not in lines}
    initials = {
        (x, y): words.pop((x, y))
        for x, y in list(words)
        if S in lines.get((x, y - 1), ()) and N in lines.get((x, y + 1), ())
    }
    lines |= dict.fromkeys(initials, (N, S))
    found, seen = Counter(), Counter()
    for (x, y), city in plates.items():
        for dx, dy in (N, S, E, W):
            if (-dx, -dy) in lines.get((x + dx, y + dy), ()):
                end, badge, walked = _follow((x, y), (dx, dy), plates, lines, words)
                seen.update(walked)
                (badge,) = badge + [initials[cell] for cell in walked if cell in initials]
                tracks = list(_tracks(badge))
                if cars := sum(chars[cell] in CARS for cell in walked):
                    assert [track[0] for track in tracks] == [cars]
                found.update((frozenset((city, end)), *track) for track in tracks)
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
    texts = ["".join(words[spot] for spot in sorted(badge)) for badge in badges]
    return plates[cell], texts, walked + [spot for badge in badges for spot in badge]


def _word(cell, step, words):
    word = []
    while cell in words:
        word.append(cell)
        cell = cell[0] + step[0], cell[1]
    return word


def _tracks(badge):
    taken = TAKEN.match(badge)[0]
    yield from ((letter if letter.isupper() else "closed",) for letter in taken)
    free = badge[len(taken) :]
    assert not KIND.sub("", free).strip("/"), badge
    for length, letters, tunnel, waves, any_cards in KIND.findall(free):
        wilds = int(waves.strip("~") or len(waves))
        for letter in "**" if letters.startswith("/") else letters or "*":
            yield int(length), LETTERS[letter], bool(tunnel), wilds, bool(any_cards)
