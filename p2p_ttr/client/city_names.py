"""What a city is called for the present reader, and every name that it may be asked for by."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import combinations

from engine.phrases import term
from maps.names import cells
from maps.places import other_names, printed_name
from p2p_ttr.catalogues import catalogue, codes
from p2p_ttr.client.language import shown

_HALF_WIDTH = {
    ord(unicodedata.normalize("NFKC", chr(code))): chr(code) for code in range(0xFF65, 0xFFA0)
}
_VOICING = "ﾞﾟ"


def city_name(name: str) -> str:
    """Of a city or a country. In a sentence, `term("city", name)` becomes the same."""
    return shown(term("city", name))


def shown_names(name: str) -> list[str]:
    """The map's own name, and the one in each language."""
    return list(dict.fromkeys([name, *(catalogue(it).pgettext("city", name) for it in codes())]))


def all_names(name: str) -> list[str]:
    return [*shown_names(name), *other_names(name)]


def plate_names(labels: Mapping[str, str], room: Mapping[str, int]) -> dict[str, str]:
    """Distinct labels for a board in characters, each within its city's `room` in cells.

    `labels` are the map's own, whole or shortened, which the layout has made room for.
    """
    names = {city: city_name(city) for city in labels}
    foreign = {city: name for city, name in names.items() if name != printed_name(city)}
    plates = {
        city: _with_accents(label, city) for city, label in labels.items() if city not in foreign
    }
    # Kana of both widths on one board would look like two kinds of city.
    if any(cells(_squeezed(name)) > room[city] for city, name in foreign.items()):
        foreign = {city: _narrow(name) for city, name in foreign.items()}
    # Names that fit go first, so that no other is cut down to one of them.
    for city in sorted(foreign, key=lambda city: cells(foreign[city]) > room[city]):
        ideas = (it for it in _shortened(foreign[city], room[city]) if 0 < cells(it) <= room[city])
        plates[city] = next((it for it in ideas if it not in plates.values()), labels[city])
    return {city: plates[city] for city in labels}


def _with_accents(label: str, city: str) -> str:
    printed, stem = printed_name(city), label.rstrip(".")
    if label == city:
        return printed if cells(printed) <= cells(label) else label
    if len(printed) == len(city) and city.startswith(stem):
        return printed[: len(stem)] + label[len(stem) :]
    return label


def _squeezed(name: str) -> str:
    return re.sub("[ ・･＝]", "", name)


def _narrow(name: str) -> str:
    """Katakana take half the room in their half-width forms."""
    parted = unicodedata.normalize("NFD", name).translate(_HALF_WIDTH)
    return unicodedata.normalize("NFC", parted)


def _shortened(name: str, width: int) -> Iterator[str]:
    yield name
    name = _squeezed(name)
    yield name
    # A border end's number is all that tells it from the others.
    stem = name.rstrip("0123456789")
    number = name[len(stem) :]
    letters = re.findall(f".[{_VOICING}]?", stem)
    while letters[1:] and cells("".join(letters) + number) > width:
        letters.pop()
    yield "".join(letters) + number
    first, *rest = re.findall(f".[{_VOICING}]?", stem)[:8]
    for size in range(min(len(letters), len(rest)), 0, -1):
        yield from (first + "".join(some) + number for some in combinations(rest, size))
