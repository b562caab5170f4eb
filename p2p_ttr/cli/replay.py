"""Step through a finished game with all hands open."""

import argparse
import json
import sys

from p2p_ttr.cli import flags
from p2p_ttr.client.language import tr
from p2p_ttr.review.replay import open_replay
from p2p_ttr.streams import is_terminal
from p2p_ttr.ui.json_lines.events import replay_events


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", metavar="GAME", help=tr("an id, the start of one, or a record's path")
    )
    flags.add_screen_flags(parser)


def run(args: argparse.Namespace) -> int:
    if is_terminal(sys.stderr):
        print(tr("Checking the record..."), file=sys.stderr)
    replay = open_replay(args.game)
    if args.json:
        for event in replay_events(replay):
            print(json.dumps(event))
        return 0
    if flags.wants_full_screen(args):
        from p2p_ttr.ui import screen

        return screen.replay(replay, ascii_only=args.ascii)
    from p2p_ttr.ui.plain.replay import step_through

    step_through(replay)
    return 0
