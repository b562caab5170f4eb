"""Flags that several commands share. `--help` loads this, so it imports little."""

import argparse
import sys

from p2p_ttr.bots import LEVELS
from p2p_ttr.client.language import tr
from p2p_ttr.streams import is_terminal


def add_screen_flags(parser: argparse.ArgumentParser, json_help: str = "") -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--plain", action="store_true", help=tr("line by line, for screen readers"))
    group.add_argument(
        "--json", action="store_true", help=json_help or tr("JSON lines, for scripts")
    )
    parser.add_argument("--ascii", action="store_true", help=tr("draw with ASCII characters only"))
    parser.add_argument("--web", action="store_true", help=tr("play in the browser"))
    parser.add_argument(
        "--web-port", type=_port, metavar="P", help=tr("the page's port; 0 picks a free one")
    )
    parser.add_argument(
        "--no-open", action="store_true", help=tr("give the page's link, but start no browser")
    )


def _port(text: str) -> int:
    if not (text.strip().isdecimal() and len(text) < 9 and int(text) < 2**16):
        raise argparse.ArgumentTypeError(tr("a port is a number from 0 to 65535"))
    return int(text)


def add_seat_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", help=tr("your name at the table"))
    parser.add_argument("--auto", choices=LEVELS, type=str.lower, help=tr("a bot plays your seat"))
    add_screen_flags(parser)


def add_phone_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--phones", action="store_true", help=tr("let people play here from their phones")
    )
    add_lan_flags(parser)


def add_people_flags(parser: argparse.ArgumentParser, *, may_serve: bool = True) -> None:
    parser.add_argument(
        "--also",
        action="append",
        default=[],
        metavar="NAME",
        help=tr("another person at this keyboard; may be repeated"),
    )
    if may_serve:
        parser.add_argument(
            "--no-seat", action="store_true", help=tr("serve others here, and don't play")
        )


def add_lan_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bind", metavar="ADDRESS", help=tr("listen, announce and look there only")
    )
    parser.add_argument(
        "--no-discovery", action="store_true", help=tr("neither announce nor look for tables")
    )


def wants_full_screen(args: argparse.Namespace) -> bool:
    if args.plain or not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        return False
    from p2p_ttr.ui import screen

    return screen.usable()
