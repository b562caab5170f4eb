"""Check a game's record offline, or compare two copies of it."""

import argparse
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.phrases import Phrase, listing, phrase, plural, sentences
from p2p_ttr.client.language import tr
from p2p_ttr.errors import BadInput, Failure
from p2p_ttr.program import own_command
from p2p_ttr.review.comparison import Fork, find_fork
from p2p_ttr.review.replay import verified
from p2p_ttr.review.workers import proof_workers
from p2p_ttr.store.games import find_record
from p2p_ttr.store.records import CheckedRecord, check_record
from p2p_ttr.ui.json_lines import result_json
from p2p_ttr.ui.plain.reports import result_lines


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", metavar="GAME", help=tr("an id, the start of one, or a record's path")
    )
    parser.add_argument(
        "other", metavar="OTHER", nargs="?", help=tr("another player's copy, to compare it with")
    )
    parser.add_argument("--json", action="store_true", help=tr("print one JSON object"))


def run(args: argparse.Namespace) -> int:
    path = find_record(args.game)
    if args.other is None:
        _verify(path, args.json)
    else:
        _compare(path, find_record(args.other), args.json)
    return 0


@contextmanager
def _reporting_failure(as_json: bool) -> Iterator[None]:
    try:
        yield
    except Failure as error:
        if as_json:
            print(json.dumps({"valid": False, "error": str(error)}))
        raise


def _verify(path: Path, as_json: bool) -> None:
    with _reporting_failure(as_json):
        replica, result = verified(path)
    game, names = replica.roster.game.hex(), result.names
    if as_json:
        found = {"valid": True, "steps": replica.step, "signers": list(result.signers)}
        print(json.dumps({**found, **result_json(game, names, result)}))
    else:
        valid = tr(
            "The record of game {game} is valid: all {count} steps were checked.",
            game=game[:8],
            count=replica.step,
        )
        print(valid, *result_lines(result, names), sep="\n")
        print(tr("The ending was signed by {names}.", names=listing(result.signers)))
        stayers = [replica.roster.members[peer].name for peer in replica.live]
        if absent := [*result.put_out, *(n for n in stayers if n not in result.signers)]:
            print(
                tr(
                    "One record can't show that it is the only one. Ask {names} for a copy, "
                    "and compare: {command} verify {game} OTHER",
                    names=listing(absent),
                    command=own_command(),
                    game=game[:8],
                )
            )
        print(tr("State hash: {hash}", hash=result.state_hash))
    if result.cheated:
        raise Failure(phrase("The audit found a cheat. {findings}", findings=result.audit))


def _compare(first: Path, second: Path, as_json: bool) -> None:
    with _reporting_failure(as_json), proof_workers() as workers:
        one, other = check_record(first, workers.map), check_record(second, workers.map)
        roster, other_game = one.replica.roster, other.replica.roster.game
        if roster.game != other_game:
            raise BadInput(
                phrase(
                    "These are records of different games, {first} and {second}.",
                    first=roster.game.hex()[:8],
                    second=other_game.hex()[:8],
                )
            )
    fork = find_fork(one, other)
    steps = [one.replica.step, other.replica.step]
    names = [roster.members[peer].name for peer in fork.signed_both] if fork else []
    if as_json:
        found = {"steps": steps, "parted_at": fork.step if fork else None, "signed_both": names}
        print(json.dumps({"valid": True, "game": roster.game.hex(), **found}))
    if fork:
        raise Failure(_fork_text(fork, names, {first: one, second: other}))
    if as_json:
        return
    if steps[0] == steps[1]:
        print(tr("The two records agree, in all {count} steps.", count=steps[0]))
    else:
        print(
            tr(
                "The two records agree: {path} holds the first {count} of the {total} steps.",
                path=first if steps[0] < steps[1] else second,
                count=min(steps),
                total=max(steps),
            )
        )


def _fork_text(fork: Fork, names: list[str], records: dict[Path, CheckedRecord]) -> str:
    said: list[Phrase] = [
        phrase("The records part at step {step}: this game has two histories.", step=fork.step)
    ]
    for path, record in records.items():
        replica = record.replica
        if out := [replica.roster.members[peer].name for peer in replica.put_out]:
            said.append(
                plural(
                    "In {path}, {names} was put out without a farewell.",
                    "In {path}, {names} were put out without a farewell.",
                    len(out),
                    path=path,
                    names=listing(out),
                )
            )
    if names:
        both = phrase(
            "{names} signed both. A laptop does that only if it cheats, or has lost saved steps.",
            names=listing(names),
        )
    else:
        both = phrase("Nobody signed both.")
    return sentences([*said, both])
