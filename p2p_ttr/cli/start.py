"""The start screen: host, join, solo or resume."""

import argparse
from importlib.metadata import version

from p2p_ttr.cli import playing


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--version", action="version", version=f"ttr-peer {version('ttr-peer')}")
    playing.add_seat_flags(parser, json=False)
    playing.add_lan_flags(parser)


def run(args: argparse.Namespace) -> int:
    return playing.play(args, None)
