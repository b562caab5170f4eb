"""People at terminals."""

import re

from tests.terminal import Terminal

LOCAL = ("--bind", "127.0.0.1", "--no-discovery")
CODE = "otter-piano-tulip"
# The real program, but its bots don't pause for people to follow them.
_HURRIED = """
import sys
from unittest.mock import patch
from p2p_ttr.cli import main
from p2p_ttr.ui.screen import router
patch.object(router, "BOT_PACE", 0).start()
{}
sys.exit(main())
"""


def hurried(*args, prelude="", **options):
    return Terminal(*args, program=("-c", _HURRIED.format(prelude)), **options)


def solo(home, *args, game_map="new-york", seed=1, **options):
    flags = ("--map", game_map, "--seed", seed, "--name", "Mina", "--level", "easy")
    return hurried("solo", *flags, *args, home=home, **options)


def host(home, *args, **options):
    flags = ("--map", "new-york", "--port", 0, "--code", CODE, "--name", "Mina")
    return hurried("host", *flags, *LOCAL, *args, home=home / "host", **options)


def address_of(hosting):
    return hosting.see(r"ttr-peer join (127\.0\.0\.1:\d+)")[1]


def guest(home, hosting, *args, name="Ada", code=CODE, **options):
    flags = ("--name", name, *LOCAL, *(("--code", code) if code else ()))
    return hurried("join", address_of(hosting), *flags, *args, home=home / name, **options)


def keep_tickets(player):
    player.see("CHOOSE TICKETS")
    player.press("a")
    player.see(r"Enter keep \d")
    player.press("enter")
    player.gone("CHOOSE TICKETS")


def on_turn(player):
    return re.search("YOUR (LAST )?TURN|SECOND CARD", player.bottom)


def cards_in_hand(player):
    hand = player.see(r"Hand (.*)")[1]
    return sum(map(int, re.findall(r"×(\d+)", hand)))


def make_a_move(player):
    """Claims the first route on offer, or else takes a card."""
    if "Enter pass" in player.bottom:
        player.press("enter")
        return
    hand = player.see("Hand .*")[0]
    player.press(_choose_key(player))
    player.until(lambda: hand not in player.text, "the hand to change")


def _choose_key(player):
    if "SECOND CARD" not in player.bottom:
        player.press("c")
        player.see("Claim:")
        if "Pay [" in player.text:
            return "enter"
        player.press("escape")
    row = player.see("Take (.*)")[1]
    if not re.search(r"deck 0 .*(discards|used) 0", row):
        return "d"
    faces = re.findall(r"(\d) ([a-z]+)", row.partition("d deck")[0])
    return min(faces, key=lambda face: face[1] == "wild")[0]
