"""The tests' own terminal must not take other news for the answer to a click or a key."""

import sys

import pytest

from tests.ui.screen.players import solo

# Ticking a ticket first shows something else, and then takes its time.
_SLOW_TO_TICK = """
import os, time
from p2p_ttr.ui.screen.game.offer import OfferDialog
toggle = OfferDialog._toggle
def slowly(dialog, place):
    os.write(1, f"\\x1b7\\x1b[H{place}\\x1b8\\x1b[0m".encode())
    until = time.monotonic() + 0.3
    while time.monotonic() < until:
        pass
    toggle(dialog, place)
patch.object(OfferDialog, "_toggle", slowly).start()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows what a process waits for")
def test_a_click_and_a_key_are_answered_before_the_next(tmp_path):
    with solo(tmp_path, prelude=_SLOW_TO_TICK) as me:
        me.click(r"\[ \]")
        assert me.text.count("[✓]") == 1
        me.press("1")
        assert me.text.count("[✓]") == 2
