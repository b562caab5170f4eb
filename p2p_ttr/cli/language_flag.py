"""Which language a command speaks: that of `--lang`, else the saved one, else the system's."""

import argparse
from collections.abc import Sequence
from contextlib import suppress

from p2p_ttr.catalogues import ENGLISH, codes, named
from p2p_ttr.catalogues.system import system_language
from p2p_ttr.client.language import set_laptop_language, tr
from p2p_ttr.errors import BadInput
from p2p_ttr.store.home import settings_path

_FLAG = "--lang"


def add_language_flag(parser: argparse.ArgumentParser) -> None:
    """For the help, and to refuse what `choose_language` has left."""
    parser.add_argument(
        _FLAG,
        choices=codes(),
        default=argparse.SUPPRESS,
        help=tr("the language (default: the saved one, or the system's)"),
    )


def choose_language(given: Sequence[str]) -> list[str]:
    """Returns the other words. It comes before parsing, since the parser has things to say."""
    words, code, at = list(given), "", 0
    while at < len(words) and words[at] != "--":
        flag, equals, value = words[at].partition("=")
        size = 1 if equals else 2
        if flag == _FLAG and (found := named(value if equals else "".join(words[at + 1 : at + 2]))):
            code = found
            del words[at : at + size]
        else:
            at += 1
    # A script reads errors too, and must get the same ones on every laptop.
    for_a_script = words[:1] == ["bot"] or ("--json" in words and "--web" not in words)
    for_a_script &= not {"-h", "--help"} & set(words)
    set_laptop_language(code or (ENGLISH if for_a_script else _saved() or system_language()))
    return words


def _saved() -> str:
    """Settings that can't be read are reported by the commands that need them."""
    with suppress(OSError, BadInput):
        path = settings_path()
        # Their reader is slow to load, and most people never set this. Zeros are UTF-16's.
        if path.is_file():
            with path.open("rb") as file:
                if b"language" not in file.read(1 << 16).replace(b"\0", b"").lower():
                    return ""
            from p2p_ttr.store.settings import setting

            return named(setting("language").strip())
    return ""
