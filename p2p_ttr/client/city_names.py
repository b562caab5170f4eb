"""What a city is called for the present reader, and every name that it may be asked for by."""

from engine.phrases import term
from maps.places import other_names
from p2p_ttr.catalogues import catalogue, codes
from p2p_ttr.client.language import shown


def city_name(name: str) -> str:
    """Of a city or a country. In a sentence, `term("city", name)` becomes the same."""
    return shown(term("city", name))


def shown_names(name: str) -> list[str]:
    """The map's own name, and the one in each language."""
    return list(dict.fromkeys([name, *(catalogue(it).pgettext("city", name) for it in codes())]))


def all_names(name: str) -> list[str]:
    return [*shown_names(name), *other_names(name)]
