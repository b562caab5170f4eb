"""The story of a finished game: on the screen, as JSON, or as a page to share."""

import argparse
import json
import sys
import threading
import zlib
from pathlib import Path

from engine.phrases import phrase
from p2p_ttr.cli import flags
from p2p_ttr.cli.replay import add_game_argument, checked_replay, show
from p2p_ttr.client.language import shown, tr
from p2p_ttr.errors import BadInput, Failure
from p2p_ttr.review.report import review_json
from p2p_ttr.review.shared import ReplayAtReview, ReviewWatch
from p2p_ttr.review.story import Story
from p2p_ttr.streams import is_terminal
from p2p_ttr.ui.review_file import check_path, save_review

_NAP = 0.5  # on Windows, Ctrl-C is noticed only between waits
_BAR = 25


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser)
    flags.add_screen_flags(parser, json_help=tr("one JSON object"))
    parser.add_argument(
        "--html", type=Path, metavar="FILE", help=tr("save it as one web page, to share")
    )
    parser.add_argument(
        "--seed", default="0", metavar="S", help=tr("the same seed, the same review")
    )


def run(args: argparse.Namespace) -> int:
    if args.web and (args.json or args.html):
        raise BadInput(phrase("--web goes with neither --json nor --html. Leave one out."))
    if args.html:
        check_path(args.html)
    replay = ReplayAtReview.of(checked_replay(args.game, for_review=True), _number(args.seed))
    if args.json or args.html:
        _write(_worked_out(replay), args.html, as_json=args.json)
    elif args.web or flags.wants_full_screen(args):
        return show(args, replay)
    else:
        from p2p_ttr.ui import plain

        plain.review(replay)
    return 0


def _number(seed: str) -> int:
    """A seed is any text, as in the other commands."""
    is_number = seed.isascii() and seed.isdecimal() and len(seed) < 100
    return int(seed) if is_number else zlib.crc32(seed.encode(errors="replace"))


def _worked_out(replay: ReplayAtReview) -> Story:
    stirred, has_bar = threading.Event(), is_terminal(sys.stderr)
    watch = ReviewWatch(replay, stirred.set)
    try:
        while (status := watch.status).working:
            if has_bar:
                done = status.progress.fraction
                bar = f"[{'#' * round(done * _BAR):<{_BAR}}] {done:4.0%}"
                print(f"\r{bar}", end="", file=sys.stderr, flush=True)
            stirred.wait(_NAP)
            stirred.clear()
    finally:
        watch.close()
        if has_bar:
            print(f"\r{' ' * (_BAR + 7)}\r", end="", file=sys.stderr, flush=True)
    if status.error or not status.story:
        raise Failure(status.error)
    return status.story


def _write(story: Story, path: Path | None, *, as_json: bool) -> None:
    for player in story.players:
        if player.left_out:
            print(shown(player.left_out), file=sys.stderr)
    if path:
        print(shown(save_review(story, path)), file=sys.stderr if as_json else sys.stdout)
    if as_json:
        print(json.dumps(review_json(story.replay, story.review)))
