"""List the saved games."""

import argparse
import json
import sys
from datetime import UTC, datetime

from p2p_ttr.advice import own_command
from p2p_ttr.cli.columns import columns
from p2p_ttr.store.games import SavedGame, saved_games, unreadable_games


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="one JSON object for each game")


def run(args: argparse.Namespace) -> int:
    games, troubles = saved_games(), unreadable_games()
    if args.json:
        for game in games:
            print(json.dumps(_game_json(game)))
    elif games:
        print(columns([("Game", "Last move", "Map", "State", "Players"), *map(_row, games)]))
        print(
            f"\nGo on with `{own_command()} resume GAME`, "
            f"or look back with `{own_command()} replay GAME`."
        )
    elif not troubles:
        print(f"No games are saved yet. Start one with `{own_command()}`.")
    for trouble in troubles:
        print(trouble, file=sys.stderr)
    return 0


def _when(game: SavedGame) -> datetime:
    return datetime.fromtimestamp(game.modified, UTC).astimezone()


def _row(game: SavedGame) -> tuple[str, ...]:
    ended = "left" if game.left else "finished"
    state = ended if game.finished else "unfinished" if game.me else "watched"
    players = ", ".join(f"{name} (you)" if name == game.me else name for name in game.names)
    return game.id[:8], f"{_when(game):%Y-%m-%d %H:%M}", game.title, state, players


def _game_json(game: SavedGame) -> dict[str, object]:
    return {
        "game": game.id,
        "map": game.title,
        "players": game.names,
        "name": game.me or None,
        "finished": game.finished,
        "left": game.left,
        "modified": _when(game).isoformat(timespec="seconds"),
        "record": str(game.record),
    }
