"""Go back to an unfinished game."""

import argparse

from p2p_ttr.cli import flags, playing
from p2p_ttr.client.language import tr
from p2p_ttr.net import parse_address
from p2p_ttr.session import Resume


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game",
        nargs="?",
        default="",
        metavar="GAME",
        help=tr("an id, the start of one, or a record's path (default: the latest)"),
    )
    parser.add_argument(
        "--peer",
        action="append",
        default=[],
        metavar="ADDRESS[:PORT]",
        help=tr("where another player is now, if they can't be found"),
    )
    flags.add_seat_flags(parser)
    flags.add_phone_flags(parser)


def run(args: argparse.Namespace) -> int:
    return playing.play(args, Resume(args.game, tuple(map(parse_address, args.peer))))
