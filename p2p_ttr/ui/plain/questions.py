"""Numbered choices, and what typed words can mean."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine import Action

MOST_LISTED = 12


class NotUnderstood(Exception):
    """The message says what could be typed instead."""


@dataclass(frozen=True)
class Question:
    """A move that needs one more answer. `answer` raises NotUnderstood or IllegalAction."""

    lines: Sequence[str]
    answer: Callable[[str], "Step"]


Step = Action | Question


def folded(text: str) -> str:
    """Any letter case, and the full-width letters and digits of Asian keyboards."""
    return unicodedata.normalize("NFKC", text).casefold()


def number_in(text: str, count: int) -> int | None:
    """The place, from 0, that a number from 1 stands for. None if the text is no number."""
    digits = folded(text).rstrip(".")
    if not digits.isdecimal():
        return None
    if not 1 <= int(digits) <= count:
        raise NotUnderstood(f"Type a number from 1 to {count}." if count > 1 else "Type 1.")
    return int(digits) - 1


def numbered(labels: Sequence[str]) -> list[str]:
    return [f"  {number}. {label}" for number, label in enumerate(labels, 1)]


def choice(
    asking: str,
    options: Sequence[tuple[str, Callable[[], Step]]],
    advice: str,
    in_words: Callable[[str], Step],
) -> Question:
    """Is answered by an option's number; `in_words` gets any other answer."""
    listed = options[:MOST_LISTED]
    more = [f"  and {len(options) - len(listed)} more."] if options[MOST_LISTED:] else []

    def answer(text: str) -> Step:
        if len(options) == 1 and folded(text) in ("y", "yes"):
            text = "1"
        place = number_in(text, len(listed))
        return in_words(text) if place is None else listed[place][1]()

    return Question([asking, *numbered([label for label, _ in listed]), *more, advice], answer)
