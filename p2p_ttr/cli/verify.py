"""Check a game's record offline: signatures, proofs, seeds, rules and score."""

import argparse
import json

from p2p_ttr.errors import Failure
from p2p_ttr.review.replay import verified
from p2p_ttr.store.games import find_record
from p2p_ttr.ui.json_lines import result_json
from p2p_ttr.ui.plain.reports import result_lines


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="an id, the start of one, or a record's path")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    path = find_record(args.game)
    try:
        replica, result = verified(path)
    except Failure as error:
        if args.json:
            print(json.dumps({"valid": False, "error": str(error)}))
        raise
    game, names = replica.roster.game.hex(), replica.roster.names
    if args.json:
        print(
            json.dumps({"valid": True, "steps": replica.step, **result_json(game, names, result)})
        )
    else:
        print(f"The record of game {game[:8]} is valid: all {replica.step} steps were checked.")
        print(*result_lines(result, names), f"State hash: {result.state_hash}", sep="\n")
    if result.cheated:
        raise Failure(f"The audit found a cheat. {result.audit}")
    return 0
