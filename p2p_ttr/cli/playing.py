"""What the commands that play have in common: their flags, and the choice of a front end."""

import argparse
import signal
import sys
from types import FrameType
from typing import NoReturn

from maps import DEFAULT_MAP
from p2p_ttr.bots import LEVELS
from p2p_ttr.errors import BadInput
from p2p_ttr.net import bound_address
from p2p_ttr.session import JoinPrompt, Plan, Setup
from p2p_ttr.streams import is_terminal
from p2p_ttr.text import MAX_NAME, clean


def add_map_flags(parser: argparse.ArgumentParser, bots: int) -> None:
    parser.add_argument(
        "--map", default=DEFAULT_MAP, metavar="M", help="a name from `ttr-peer maps`, or a map file"
    )
    parser.add_argument("--edition", default="", metavar="E", help="one of that map's editions")
    parser.add_argument(
        "--bots", type=count, default=bots, metavar="N", help=f"seats for bots (default: {bots})"
    )
    parser.add_argument(
        "--level", choices=LEVELS, type=str.lower, default="normal", help="the bots' strength"
    )


def add_screen_flags(parser: argparse.ArgumentParser, *, json: bool = True) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--plain", action="store_true", help="line by line, for screen readers")
    if json:
        group.add_argument("--json", action="store_true", help="JSON lines, for scripts")
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")


def add_seat_flags(parser: argparse.ArgumentParser, *, json: bool = True) -> None:
    parser.add_argument("--name", help="your name at the table")
    parser.add_argument("--auto", choices=LEVELS, type=str.lower, help="a bot plays your seat")
    add_screen_flags(parser, json=json)


def add_lan_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bind", metavar="ADDRESS", help="listen, announce and look there only")
    parser.add_argument(
        "--no-discovery", action="store_true", help="neither announce nor look for tables"
    )


def count(text: str) -> int:
    if not text.strip().isdecimal() or len(text) > 9:
        raise argparse.ArgumentTypeError(f"'{clean(text, 20)}' is not a whole number from 0")
    return int(text)


def wants_full_screen(args: argparse.Namespace) -> bool:
    if args.plain or not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        return False
    from p2p_ttr.ui import screen

    return screen.usable()


def play(args: argparse.Namespace, plan: Plan | None, join: JoinPrompt | None = None) -> int:
    """Front ends are imported late: the full screen is slow to load, and scripts don't need it."""
    setup = _setup(args)
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):  # the last is Windows' Ctrl-Break
        if (number := getattr(signal, name, None)) and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, _leave)
    if plan and args.json:
        from p2p_ttr.ui import json_lines

        return json_lines.play(plan, setup)
    if wants_full_screen(args):
        from p2p_ttr.ui import screen

        return screen.play(plan, setup, ascii_only=args.ascii, join=join)
    from p2p_ttr.ui import plain

    return plain.play(plan, setup, join=join)


def _setup(args: argparse.Namespace) -> Setup:
    name = clean(args.name or "", MAX_NAME + 1)
    if args.name is not None and not 0 < len(name) <= MAX_NAME:
        raise BadInput(f"A name has 1 to {MAX_NAME} visible characters. Choose another.")
    bind = bound_address(getattr(args, "bind", None))
    return Setup(name, args.auto or "", bind, not getattr(args, "no_discovery", False))


def _leave(number: int, _: FrameType | None) -> NoReturn:
    """Unwinds, so that a lobby hears that we have gone."""
    raise SystemExit(128 + number)
