"""The standings over the latest game and the rematches that led to it."""

import argparse
import json
from dataclasses import asdict

from p2p_ttr.cli.columns import columns
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.tally import tally_heading
from p2p_ttr.program import own_command
from p2p_ttr.review.scores import tally_of
from p2p_ttr.store.games import saved_games


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=tr("one JSON object"))


def run(args: argparse.Namespace) -> int:
    tally = tally_of(saved_games())
    if args.json:
        print(json.dumps(asdict(tally)))
    elif tally.games:
        rows = [(row.name, row.wins, row.points) for row in tally.players]
        print(shown(tally_heading(tally)))
        print(columns([(tr("Player"), tr("Wins"), tr("Points")), *rows], right=(1, 2)))
    else:
        print(tr("No game is finished yet. Start one with `{command}`.", command=own_command()))
    return 0
