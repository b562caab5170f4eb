"""What the commands that play have in common: the map's flags, and the choice of a front end."""

import argparse
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from types import FrameType
from typing import NoReturn

from engine.phrases import reason
from maps import DEFAULT_MAP
from p2p_ttr.bots import LEVELS
from p2p_ttr.cli.flags import wants_full_screen
from p2p_ttr.client.language import tr
from p2p_ttr.client.people import typed_name
from p2p_ttr.client.refused import Refused
from p2p_ttr.errors import BadInput
from p2p_ttr.net import bound_address
from p2p_ttr.program import own_command
from p2p_ttr.review.replay import Replay
from p2p_ttr.session import (
    BOT_PACE,
    JoinPrompt,
    Plan,
    Sessions,
    Setup,
    prefer_browser,
    prefers_browser,
)
from p2p_ttr.streams import is_terminal
from p2p_ttr.text import clean
from p2p_ttr.ui import link_only
from p2p_ttr.ui.browser import Browser


def add_map_flags(parser: argparse.ArgumentParser, bots: int) -> None:
    parser.add_argument(
        "--map",
        default=DEFAULT_MAP,
        metavar="M",
        help=tr(
            "a name from `{command} maps`, or a map file", command=own_command().replace("%", "%%")
        ),
    )
    parser.add_argument("--edition", default="", metavar="E", help=tr("one of that map's editions"))
    parser.add_argument(
        "--bots",
        type=count,
        default=bots,
        metavar="N",
        help=tr("seats for bots (default: {bots})", bots=bots),
    )
    parser.add_argument(
        "--level", choices=LEVELS, type=str.lower, default="normal", help=tr("the bots' strength")
    )


def count(text: str) -> int:
    if not text.strip().isdecimal() or len(text) > 9:
        raise argparse.ArgumentTypeError(
            tr("'{text}' is not a whole number from 0", text=clean(text, 20))
        )
    return int(text)


def play(args: argparse.Namespace, plan: Plan | None, join: JoinPrompt | None = None) -> int:
    """Front ends are imported late: the full screen is slow to load, and scripts don't need it."""
    also = tuple(map(_checked_name, getattr(args, "also", ())))
    setup = replace(_setup(args), also=also, seated=not getattr(args, "no_seat", False))
    attended = not (args.json or args.auto) and (args.web or is_terminal(sys.stdin))
    setup = replace(setup, colour=getattr(args, "colour", None), attended=attended)
    full_screen = not args.json and wants_full_screen(args)
    by_habit = full_screen and not (plan or join or args.web) and prefers_browser()
    with browser_for(args, setup, join) as browser:
        if getattr(args, "phones", False):
            browser.phones.invite()
        if args.web or by_habit:
            browser.open_for(plan)
        if args.json:
            from p2p_ttr.ui import json_lines

            return json_lines.play(plan, setup, browser)
        if browser.wanted and not args.plain:
            if (status := link_only.wait(browser, plan, offer_screen=full_screen)) is not None:
                return status
            if by_habit:
                prefer_browser(False)
            plan = None  # the screen follows what is under way
        if full_screen:
            from p2p_ttr.ui import screen

            return screen.play(plan, setup, browser, ascii_only=args.ascii, join=join)
        from p2p_ttr.ui import plain

        return plain.play(plan, setup, browser, join=join)


@contextmanager
def browser_for(
    args: argparse.Namespace, setup: Setup, opening: JoinPrompt | Replay | None
) -> Iterator[Browser]:
    """Holds the sessions that every front end follows. All of it ends with the block."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):  # the last is Windows' Ctrl-Break
        if (number := getattr(signal, name, None)) and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, _leave)
    sessions, paced = Sessions(), replace(setup, pace=0.0 if args.json else BOT_PACE)
    browser = Browser(sessions, paced, opening, port=args.web_port, launches=not args.no_open)
    try:
        yield browser
    finally:
        sessions.quit()
        browser.close()
        sessions.close()


def _checked_name(given: str) -> str:
    try:
        return typed_name(given)
    except Refused as refusal:
        raise BadInput(reason(refusal)) from None


def _setup(args: argparse.Namespace) -> Setup:
    name = "" if args.name is None else _checked_name(args.name)
    bind = bound_address(getattr(args, "bind", None))
    return Setup(name, args.auto or "", bind, not getattr(args, "no_discovery", False))


def _leave(number: int, _: FrameType | None) -> NoReturn:
    """Unwinds, so that a lobby hears that we have gone."""
    raise SystemExit(128 + number)
