"""Numbered choices, and what typed words can mean."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from engine import Action
from p2p_ttr.client.language import shown, tr

T = TypeVar("T")

MOST_LISTED = 12


class NotUnderstood(Exception):
    """The message says what could be typed instead."""


@dataclass(frozen=True)
class FollowUp:
    """A move that needs one more answer. `answer` raises NotUnderstood or IllegalAction."""

    lines: Sequence[str]
    answer: Callable[[str], "Step"]


Step = Action | FollowUp


def folded(text: str) -> str:
    """Any letter case, and the full-width letters and digits of Asian keyboards."""
    return unicodedata.normalize("NFKC", text).casefold()


def number_in(text: str, count: int) -> int | None:
    """The place, from 0, that a number from 1 stands for. None if the text is no number."""
    digits = folded(text).rstrip(".")
    if not digits.isdecimal():
        return None
    if not 1 <= int(digits) <= count:
        raise NotUnderstood(
            tr("Type a number from 1 to {count}.", count=count) if count > 1 else tr("Type 1.")
        )
    return int(digits) - 1


def not_understood(error: Exception) -> str:
    return tr("Not understood. {reason}", reason=error)


def indented(lines: Iterable[str]) -> list[str]:
    return [f"  {shown(line)}" for line in lines]


def numbered(labels: Iterable[str]) -> list[str]:
    return [f"  {number}. {shown(label)}" for number, label in enumerate(labels, 1)]


def choice(
    asking: str,
    options: Mapping[T, str],
    chosen: Callable[[T], Step],
    advice: str,
    in_words: Callable[[str], Step],
) -> FollowUp:
    """Is answered by an option's number; `in_words` gets any other answer."""
    listed, unlisted = list(options)[:MOST_LISTED], len(options) - MOST_LISTED
    more = indented([tr("and {count} more.", count=unlisted)] if unlisted > 0 else [])

    def answer(text: str) -> Step:
        if len(options) == 1 and folded(text) in ("y", "yes"):
            text = "1"
        place = number_in(text, len(listed))
        return in_words(text) if place is None else chosen(listed[place])

    return FollowUp([asking, *numbered([options[each] for each in listed]), *more, advice], answer)
