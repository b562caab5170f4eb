"""What the commands that play have in common: the map's flags, and the choice of a front end."""

import argparse
import signal
from types import FrameType
from typing import NoReturn

from engine.phrases import phrase
from maps import DEFAULT_MAP
from p2p_ttr.bots import LEVELS
from p2p_ttr.cli.flags import wants_full_screen
from p2p_ttr.client.language import tr
from p2p_ttr.errors import BadInput
from p2p_ttr.net import bound_address
from p2p_ttr.session import JoinPrompt, Plan, Setup
from p2p_ttr.text import MAX_NAME, clean


def add_map_flags(parser: argparse.ArgumentParser, bots: int) -> None:
    parser.add_argument(
        "--map",
        default=DEFAULT_MAP,
        metavar="M",
        help=tr("a name from `ttr-peer maps`, or a map file"),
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
        raise BadInput(
            phrase("A name has 1 to {most} visible characters. Choose another.", most=MAX_NAME)
        )
    bind = bound_address(getattr(args, "bind", None))
    return Setup(name, args.auto or "", bind, not getattr(args, "no_discovery", False))


def _leave(number: int, _: FrameType | None) -> NoReturn:
    """Unwinds, so that a lobby hears that we have gone."""
    raise SystemExit(128 + number)
