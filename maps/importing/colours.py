"""Colours as words, letters or RGB codes; and an even spread for a map that has none."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from engine.board import COLOURS, GREY
from engine.phrases import phrase, series, term
from maps.faults import nearest, quoted
from maps.importing.tables import Findings
from maps.importing.words import is_nothing
from maps.names import Names, colour_word, fold

_WORDS = {
    "red": "r rd piros rot rouge rojo rosso rood vermelho 빨강 빨간색 赤 красный",
    "orange": "o or org narancs naranja arancione oranje laranja 주황 주황색 橙 オレンジ оранжевый",
    "yellow": "y ye yel sarga gelb jaune amarillo giallo geel amarelo 노랑 노란색 黄 黄色 жёлтый",
    "green": "gn grn zold grun vert verde groen 초록 초록색 녹색 緑 зелёный",
    "blue": "u bu blu kek blau bleu azul blauw 파랑 파란색 青 синий",
    "pink": "p v pk pur violet magenta lila rosa rose roze viola morado"
    " 분홍 분홍색 보라 보라색 ピンク 桃 紫 розовый",
    "white": "w wh wht feher weiss blanc blanco bianco wit branco 하양 흰색 白 белый",
    "black": "k bk blk fekete schwarz noir negro nero zwart preto 검정 검은색 黒 чёрный",
    GREY: "x * gy gry any wild neutral blank colourless colorless rainbow multi grau gris grigio"
    " grijs cinza szurke 회색 灰 灰色 グレー серый",
}
_MEANINGS = {word: colour for colour, words in _WORDS.items() for word in (colour, *words.split())}
_SPELLINGS = Names(_MEANINGS)
_LONG_WORDS = ["red", *(word for word in _MEANINGS if len(word) > 3)]
# Each may be either of two colours. The first is the usual one.
_DOUBTFUL = {
    "b": ("blue", "black"),
    "bl": ("blue", "black"),
    "g": ("green", GREY),
    "gr": ("green", GREY),
}
_RGB = {
    "red": (220, 30, 30), "orange": (250, 140, 20), "yellow": (245, 225, 30),
    "green": (40, 170, 50), "blue": (30, 90, 220), "pink": (210, 80, 200),
    "white": (255, 255, 255), "black": (0, 0, 0), GREY: (150, 150, 150),
}  # fmt: skip
_GREY_SHARE = 2  # grey gets as many spaces as two colours


def _known(word: str) -> str | None:
    if re.fullmatch("#[0-9a-f]{6}", word):
        rgb = bytes.fromhex(word[1:])
        return min(_RGB, key=lambda c: sum((a - b) ** 2 for a, b in zip(rgb, _RGB[c], strict=True)))
    word = re.sub(r"^(light|dark)[ _-]?", "", word)
    return GREY if is_nothing(word) else _MEANINGS.get(_SPELLINGS.find(colour_word(word)) or "")


def colour_words(cell: str) -> list[str]:
    """One for each track: "red/blue" is a double route."""
    if is_nothing(cell):
        return []
    return [word for word in map(str.strip, re.split(r"[/,;+&|・、]| and ", fold(cell))) if word]


def is_colour(cell: str) -> bool:
    words = colour_words(cell)
    return bool(words) and all(word in _DOUBTFUL or _known(word) for word in words)


def colour_meanings(counts: Counter[str], findings: Findings) -> dict[str, str]:
    """Decides from all the words of a map, and how often each is used. A slip is left out."""
    meanings = {word: colour for word in counts if (colour := _known(word))}
    decided = [word for word in meanings if word.startswith("#")]
    commonest, *others = counts.most_common()
    # On the published boards, far more routes are grey than have any one colour.
    dominant = commonest[0] if others and commonest[1] >= max(5, 1.5 * others[0][1]) else None
    for word in sorted(counts.keys() & _DOUBTFUL.keys(), reverse=True):
        usual, other = _DOUBTFUL[word]
        is_grey = other == GREY and word == dominant and GREY not in meanings.values()
        taken = usual in meanings.values() and other not in meanings.values()
        meanings[word] = other if is_grey or taken else usual
        decided.append(word)
    unknown = [word for word, _ in counts.most_common() if word not in meanings]
    unknown = [word for word in unknown if word.replace(" ", "").isalnum()]
    if len(unknown) <= len(meanings):
        unknown = [word for word in unknown if not nearest(word, _LONG_WORDS)]
    spare = [colour for colour in COLOURS if colour not in meanings.values()]
    if (
        unknown
        and GREY not in meanings.values()
        and (unknown[0] == dominant or len(unknown) > len(spare))
    ):
        spare.insert(0, GREY)
    if len(unknown) <= len(spare):
        meanings.update(zip(unknown, spare, strict=False))
        decided += unknown
    if decided:
        findings.assume(
            phrase(
                "These colours were in doubt: it read {meanings}.",
                meanings=_told(decided, meanings),
            )
        )
    return meanings


def _told(words: Sequence[str], meanings: Mapping[str, str]) -> str:
    return series(
        phrase(
            "{written} as {meant}",
            written=quoted(word.upper() if len(word) < 3 else word),
            meant=term("colour", meanings[word]),
        )
        for word in words[:12]
    )


def spread_colours(tracks: Sequence[tuple[str, str, int]]) -> list[str]:
    """About as many spaces for each colour, with twins and neighbours unlike where that allows."""
    spaces: Counter[str] = Counter()
    used: dict[frozenset[str], list[str]] = {}  # at a city, or between two
    colours = [GREY] * len(tracks)
    for index in sorted(range(len(tracks)), key=lambda index: -tracks[index][2]):
        a, b, length = tracks[index]
        twins, at_a, at_b = (used.setdefault(frozenset(ends), []) for ends in ((a, b), (a,), (b,)))
        costs = {
            c: spaces[c] + length * (c in at_a or c in at_b) for c in COLOURS if c not in twins
        }
        costs[GREY] = spaces[GREY] // _GREY_SHARE
        colour = colours[index] = min(costs, key=costs.__getitem__)
        spaces[colour] += length
        for listed in (twins, at_a, at_b):
            listed.append(colour)
    return colours
