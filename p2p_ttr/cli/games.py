"""List the saved games."""

import argparse
import json
import sys
from datetime import UTC, datetime

from engine.phrases import series, term
from p2p_ttr.cli.columns import columns
from p2p_ttr.client.language import shown, tr
from p2p_ttr.program import own_command
from p2p_ttr.review.scores import with_scores
from p2p_ttr.store.games import SavedGame, saved_games, unreadable_games


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=tr("one JSON object for each game"))


def run(args: argparse.Namespace) -> int:
    games, troubles = list(map(with_scores, saved_games())), unreadable_games()
    if args.json:
        for game in games:
            print(json.dumps(_game_json(game)))
    elif games:
        head = tr("Game"), tr("Last move"), tr("Map"), tr("State"), tr("Players"), tr("Won by")
        print(columns([head, *map(_row, games)]))
        print()
        print(
            tr(
                "Go on with `{command} resume GAME`, or look back with `{command} replay GAME`.",
                command=own_command(),
            )
        )
    elif not troubles:
        print(tr("No games are saved yet. Start one with `{command}`.", command=own_command()))
    for trouble in troubles:
        print(shown(trouble), file=sys.stderr)
    return 0


def _when(game: SavedGame) -> datetime:
    return datetime.fromtimestamp(game.modified, UTC).astimezone()


def _row(game: SavedGame) -> tuple[str, ...]:
    ended = tr("left") if game.left else tr("finished")
    state = ended if game.finished else tr("unfinished") if game.me else tr("watched")
    players = [tr("{name} (you)", name=name) if name == game.me else name for name in game.names]
    if game.scores:
        scored = zip(players, game.scores.totals, strict=True)
        players = [tr("{name} {score}", name=name, score=score) for name, score in scored]
    title = shown(term("map", game.title))
    people = shown(series(players)), shown(series(game.winners))
    return game.id[:8], f"{_when(game):%Y-%m-%d %H:%M}", title, state, *people


def _game_json(game: SavedGame) -> dict[str, object]:
    return {
        "game": game.id,
        "map": game.title,
        "players": game.names,
        "name": game.me or None,
        "finished": game.finished,
        "left": game.left,
        "winners": game.winners,
        "scores": game.scores.totals if game.scores else None,
        "modified": _when(game).isoformat(timespec="seconds"),
        "record": str(game.record),
    }
