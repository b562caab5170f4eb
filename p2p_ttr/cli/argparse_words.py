"""What argparse itself says, in the player's language."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager

from p2p_ttr.client.language import tr


class WideFormatter(argparse.HelpFormatter):
    """argparse counts characters, and a Korean or Japanese one takes two columns."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        if text.isascii():
            return super()._split_lines(text, width)
        from p2p_ttr.wrapping import wrap  # slow to load

        return wrap(" ".join(text.split()), width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(indent + line for line in self._split_lines(text, width - len(indent)))


@contextmanager
def translated_argparse() -> Iterator[None]:
    """It asks gettext through the name `_`, and offers no other way in."""
    words, names = _words(), vars(argparse)
    before, names["_"] = names["_"], lambda text: words.get(text, text)
    try:
        yield
    finally:
        names["_"] = before


def _words() -> dict[str, str]:
    """All that our parsers can make it say, in the wordings of Python 3.11 to 3.14."""
    invalid_choice = "invalid choice: %(value)r (choose from %(choices)s)"
    unknown_parser = "unknown parser %(parser_name)r (choices: %(choices)s)"
    return {
        "usage: ": tr("usage: "),
        "positional arguments": tr("positional arguments"),
        "options": tr("options"),
        "show this help message and exit": tr("show this help message and exit"),
        "argument %(argument_name)s: %(message)s": tr(
            "argument {flag}: {message}", flag="%(argument_name)s", message="%(message)s"
        ),
        "unrecognized arguments: %s": tr("unrecognized arguments: {words}", words="%s"),
        "not allowed with argument %s": tr("not allowed with argument {flag}", flag="%s"),
        "ignored explicit argument %r": tr("ignored explicit argument {value}", value="%r"),
        "the following arguments are required: %s": tr(
            "the following arguments are required: {words}", words="%s"
        ),
        "one of the arguments %s is required": tr(
            "one of the arguments {words} is required", words="%s"
        ),
        "expected one argument": tr("expected one argument"),
        "expected at most one argument": tr("expected at most one argument"),
        "expected at least one argument": tr("expected at least one argument"),
        "ambiguous option: %(option)s could match %(matches)s": tr(
            "ambiguous option: {flag} could match {words}", flag="%(option)s", words="%(matches)s"
        ),
        "invalid %(type)s value: %(value)r": tr(
            "invalid {type} value: {value}", type="%(type)s", value="%(value)r"
        ),
        invalid_choice: _invalid_choice("%(value)r"),
        unknown_parser: _invalid_choice("%(parser_name)r"),
    }


def _invalid_choice(value: str) -> str:
    return tr("invalid choice: {value} (choose from {words})", value=value, words="%(choices)s")
