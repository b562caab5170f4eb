"""Step through a finished game with all hands open."""

import argparse
import sys

from p2p_ttr.cli import flags, playing
from p2p_ttr.client.language import tr
from p2p_ttr.review.replay import Replay, open_replay
from p2p_ttr.session import Setup
from p2p_ttr.streams import is_terminal
from p2p_ttr.ui import json_lines, link_only


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser)
    flags.add_screen_flags(parser)


def add_game_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", metavar="GAME", help=tr("an id, the start of one, or a record's path")
    )


def run(args: argparse.Namespace) -> int:
    return show(args, checked_replay(args.game))


def checked_replay(game: str, *, for_review: bool = False) -> Replay:
    if is_terminal(sys.stderr):
        print(tr("Checking the record..."), file=sys.stderr)
    return open_replay(game, for_review=for_review)


def show(args: argparse.Namespace, replay: Replay) -> int:
    """In the front end that the flags choose."""
    with playing.browser_for(args, Setup(), replay) as browser:
        if args.web:
            browser.open()
        if args.json:
            return json_lines.replay(replay, browser)
        full_screen = flags.wants_full_screen(args)
        waits = args.web and not args.plain
        if (
            waits
            and (status := link_only.wait(browser, None, offer_screen=full_screen)) is not None
        ):
            return status
        if full_screen:
            from p2p_ttr.ui import screen

            return screen.replay(replay, browser, ascii_only=args.ascii)
        from p2p_ttr.ui import plain

        return plain.replay(replay, browser)
