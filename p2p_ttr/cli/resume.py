"""Go back to an unfinished game."""

import argparse

from p2p_ttr.cli import playing
from p2p_ttr.net import parse_address
from p2p_ttr.session import Resume


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game",
        nargs="?",
        default="",
        metavar="GAME",
        help="an id, the start of one, or a record's path (default: the latest)",
    )
    parser.add_argument(
        "--peer",
        action="append",
        default=[],
        metavar="ADDRESS[:PORT]",
        help="where another player is now, if they can't be found",
    )
    playing.add_seat_flags(parser)
    playing.add_lan_flags(parser)


def run(args: argparse.Namespace) -> int:
    return playing.play(args, Resume(args.game, tuple(map(parse_address, args.peer))))
