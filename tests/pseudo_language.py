"""A made-up language, in which text that went through a catalogue can be told from the rest."""

import re

_PLACE = re.compile(r"(\{[^{}]*\})")
_WIDE = {code: code + 0xFEE0 for code in (*range(65, 91), *range(97, 123))}


class Pseudo:
    """Every letter becomes its full-width form; the places of a template stay."""

    code, tag, name = "xx", "xx", "Ｐｓｅｕｄｏ"

    def gettext(self, message):
        parts = _PLACE.split(message)
        return "".join(p if _PLACE.fullmatch(p) else p.translate(_WIDE) for p in parts)

    def ngettext(self, one, many, count):
        return self.gettext(many)

    def pgettext(self, context, message):
        return message.translate(_WIDE)


def untranslated(text):
    """The words in it that no catalogue has seen."""
    return set(re.findall(r"[A-Za-z]{2,}", text))
