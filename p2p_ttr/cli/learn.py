"""A guided first game."""

import argparse

from p2p_ttr.cli import flags, playing
from p2p_ttr.ui.learning import lesson_plan


def configure(parser: argparse.ArgumentParser) -> None:
    flags.add_seat_flags(parser)
    flags.add_lan_flags(parser)  # for the start screen, to which it leads


def run(args: argparse.Namespace) -> int:
    return playing.play(args, lesson_plan())
