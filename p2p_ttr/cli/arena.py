"""Play bots against each other, with seats rotated, and report their win rates."""

import argparse
import json
import sys
from collections import Counter

from engine.phrases import joined, phrase, series, term
from maps import DEFAULT_MAP, load_map
from maps.names import cells
from p2p_ttr.arena import Match, Played, Standing, play_match, standings
from p2p_ttr.bots import LEVELS
from p2p_ttr.child_processes import MAX_JOBS, usable_cores
from p2p_ttr.cli.columns import columns
from p2p_ttr.client.language import tr
from p2p_ttr.errors import BadInput
from p2p_ttr.program import own_command
from p2p_ttr.streams import is_terminal
from p2p_ttr.text import clean

MAX_GAMES = 1_000_000
MAX_TIMEOUT = 86_400
_FORFEITS_TOLD = 5  # for each bot
_NAME = 60


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "bots",
        nargs="+",
        metavar="BOT",
        help=tr("{levels}, or a program's command line", levels=series(LEVELS)),
    )
    add("--map", default=DEFAULT_MAP, metavar="M", help=tr("a map's name or file"))
    add("--edition", default="", metavar="E", help=tr("an edition of the map"))
    add("--games", type=int, default=100, metavar="N", help=tr("default: {value}", value=100))
    add("--seed", default="0", metavar="S", help=tr("the same seed, the same games (default: 0)"))
    add(
        "--jobs",
        type=int,
        default=usable_cores(),
        metavar="N",
        help=tr("games at once (default: all cores)"),
    )
    add(
        "--timeout",
        type=float,
        default=10,
        metavar="T",
        help=tr("seconds for a program's move (10)"),
    )
    add("--json", action="store_true", help=tr("print one JSON object a game, then the standings"))
    parser.epilog = tr(
        "Example: {command}", command=f'{own_command()} arena hard "python my_bot.py" --games 200'
    )


def run(args: argparse.Namespace) -> int:
    for flag, most in (("games", MAX_GAMES), ("jobs", MAX_JOBS), ("timeout", MAX_TIMEOUT)):
        if not 0 < getattr(args, flag) <= most:
            raise BadInput(
                phrase("--{flag} takes a number above 0, and at most {most}.", flag=flag, most=most)
            )
    game_map = load_map(args.map, args.edition)
    board = game_map.board
    bots = tuple(bot.lower() if bot.lower() in LEVELS else bot for bot in args.bots)
    match = Match(game_map.text, board.edition, bots, args.games, args.seed, args.timeout)
    progress = _GamesCounter(match)
    games = []
    for game in play_match(match, args.jobs):
        games.append(game)
        if args.json:
            progress.clear()
            forfeits = [forfeit._asdict() for forfeit in game.forfeits]
            print(json.dumps({"event": "game", **game._asdict(), "forfeits": forfeits}), flush=True)
        progress.show(game)
    progress.clear()
    rows = standings(args.bots, games)
    if args.json:
        facts = {
            "map": board.name,
            "edition": board.edition,
            "games": len(games),
            "seed": args.seed,
        }
        print(json.dumps({"event": "standings", **facts, "bots": [row._asdict() for row in rows]}))
    else:
        title = joined(" ", (term("map", name) for name in (board.title, board.edition) if name))
        seed = clean(args.seed, _NAME)
        print(tr("{map}, seed {seed}, games: {count}", map=title, seed=seed, count=len(games)))
        print(_table(rows))
    return 0


def _table(rows: list[Standing]) -> str:
    lines: list[list[object]] = [
        [tr("Bot"), tr("Wins"), tr("95% interval"), tr("Mean score"), tr("Forfeits")]
    ]
    for name, rate, (low, high), score, forfeits in rows:
        interval = tr("{low:.1%} to {high:.1%}", low=low, high=high)
        lines.append([clean(name, _NAME), f"{rate:.1%}", interval, f"{score:.1f}", forfeits])
    return columns(lines, right=range(1, 5))


class _GamesCounter:
    """On standard error: one line that a terminal rewrites, or else ten lines in all."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._forfeits: Counter[int] = Counter()
        self._width = 0

    def show(self, game: Played) -> None:
        self.clear()
        for bot, reason in game.forfeits:
            self._forfeits[bot] += 1
            name = clean(self._match.bots[bot], _NAME)
            if self._forfeits[bot] <= _FORFEITS_TOLD:
                print(
                    tr(
                        "`{name}` forfeits game {number}: {reason}.",
                        name=name,
                        number=game.number,
                        reason=reason,
                    ),
                    file=sys.stderr,
                )
            elif self._forfeits[bot] == _FORFEITS_TOLD + 1:
                print(
                    tr("`{name}` forfeits again; from here on that is only counted.", name=name),
                    file=sys.stderr,
                )
        done, total = game.number, self._match.games
        line = tr("Played {done} of {total}.", done=done, total=total)
        if is_terminal(sys.stderr):
            self._width = cells(line)
            print(line, end="", file=sys.stderr, flush=True)
        elif done * 10 // total > (done - 1) * 10 // total:
            print(line, file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._width:
            print("\r" + " " * self._width, end="\r", file=sys.stderr, flush=True)
            self._width = 0
