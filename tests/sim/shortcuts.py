"""What makes thousands of games affordable, and changes none of their logic."""

from contextlib import ExitStack, contextmanager
from functools import cache
from unittest.mock import patch

from p2p_ttr import deck
from p2p_ttr.table import Roster
from tests.deck.fast_group import fast_group


@contextmanager
def shortcuts(real_group):
    """Every peer makes the same pure checks of the same bytes, so each is made once."""
    with ExitStack() as stack:
        if not real_group:
            stack.enter_context(fast_group())
        stack.enter_context(patch("os.fsync", lambda _: None))
        for name in ("open", "open_step"):
            stack.enter_context(patch.object(Roster, name, _once_for_bytes(getattr(Roster, name))))
        for name in ("check_mix", "check_blind", "check_shares", "read_pile", "mix", "commit"):
            stack.enter_context(patch.object(deck, name, _once(getattr(deck, name))))
        yield


def _once(function):
    cached = cache(function)
    return lambda *given: cached(*(tuple(x) if isinstance(x, list) else x for x in given))


def _once_for_bytes(method):
    known = {}

    def remembering(roster, raw):
        if raw not in known:
            known[raw] = method(roster, raw)
        return known[raw]

    return remembering
