"""Answer each `turn` event on standard input with one action, as a chess engine would."""

import argparse
import codecs
import sys
from collections.abc import Iterator

from engine.phrases import phrase
from p2p_ttr.arena import MAX_EVENT_BYTES, answer_line, read_turn
from p2p_ttr.bots import LEVELS, choose
from p2p_ttr.client.language import tr
from p2p_ttr.errors import BadInput


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--level",
        default="hard",
        type=str.lower,
        choices=LEVELS,
        help=tr("default: {value}", value="hard"),
    )
    parser.add_argument(
        "--seed", default="0", metavar="S", help=tr("the same seed, the same moves")
    )
    parser.add_argument("--json", action="store_true", help=tr("changes nothing: answers are JSON"))


def run(args: argparse.Namespace) -> int:
    """Reads to the end. A bad line is named and skipped, and shows in the exit status."""
    status = 0
    for number, line in enumerate(_lines(), 1):
        try:
            if line is None:
                raise BadInput(phrase("it is longer than {most} bytes", most=MAX_EVENT_BYTES))
            if line and (view := read_turn(line)):
                print(answer_line(view, choose(args.level, view, args.seed)), flush=True)
        except BadInput as error:
            said = tr(
                "Line {number} was skipped: {error}. "
                "Send the events that `--json` prints, one a line.",
                number=number,
                error=error,
            )
            print(said, file=sys.stderr, flush=True)
            status = error.status
    return status


def _lines() -> Iterator[bytes | None]:
    """None stands for a line that is too long to keep."""
    read = sys.stdin.buffer.readline
    while line := read(MAX_EVENT_BYTES + 1):
        if len(line) <= MAX_EVENT_BYTES:
            yield line.removeprefix(codecs.BOM_UTF8).strip()
            continue
        yield None
        while line and not line.endswith(b"\n"):
            line = read(MAX_EVENT_BYTES)
