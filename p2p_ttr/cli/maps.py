"""List the maps, draw one, print one to edit, check a file, or import one."""

import argparse
import json
import sys
from dataclasses import asdict
from glob import glob

from engine.phrases import phrase, term
from maps import GameMap, MapError, built_in_maps, load_map
from maps.loading import load_files, load_own_format
from p2p_ttr.cli.columns import columns
from p2p_ttr.client.describe import board_title
from p2p_ttr.client.language import shown, tr
from p2p_ttr.errors import BadInput
from p2p_ttr.program import own_command

_TRIAL_GAMES = 200


def configure(parser: argparse.ArgumentParser) -> None:
    _add_options(parser)
    parser.set_defaults(task=_list, edition="", ascii=False, json=False)
    tasks = parser.add_subparsers(title=tr("tasks"), metavar="TASK")
    for name, task, subject, summary in (
        ("show", _show, "M", tr("draw a map")),
        ("export", _export, "M", tr("print a map, with all its editions, as a file to edit")),
        ("check", _check, "FILE", tr("report every fault of a map file")),
    ):
        subparser = tasks.add_parser(name, help=summary, description=summary)
        subparser.add_argument("map", metavar=subject, help=tr("a map's name or file"))
        subparser.set_defaults(task=task)
        _add_options(subparser)
        if task is _show:
            subparser.add_argument("--svg", action="store_true", help=tr("print a picture, as SVG"))
        if task is _check:
            _add_trial_options(subparser)
    summary = tr("make a map from CSV, TSV, JSON, .xlsx or .map files")
    subparser = tasks.add_parser("import", help=summary, description=summary)
    subparser.add_argument(
        "files", nargs="+", metavar="FILE", help=tr("routes, and any tickets and positions")
    )
    subparser.add_argument("--y-up", action="store_true", help=tr("y counts from the bottom"))
    subparser.set_defaults(task=_import)
    _add_options(subparser)


def _add_trial_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--play",
        nargs="?",
        const=_TRIAL_GAMES,
        type=int,
        metavar="N",
        help=tr("also judge it by N games between bots (default: {games})", games=_TRIAL_GAMES),
    )
    parser.add_argument("--players", type=int, metavar="N", help=tr("how many bots play them"))


def _add_options(parser: argparse.ArgumentParser) -> None:
    # With no defaults of their own, the options work before the task or after it.
    unset = argparse.SUPPRESS
    parser.add_argument("--edition", default=unset, metavar="E", help=tr("an edition of the map"))
    parser.add_argument("--ascii", default=unset, action="store_true", help=tr("draw in ASCII"))
    parser.add_argument("--json", default=unset, action="store_true", help=tr("print JSON"))


def run(args: argparse.Namespace) -> int:
    args.task(args)
    return 0


def _list(args: argparse.Namespace) -> None:
    if args.edition:
        raise BadInput(
            phrase(
                "--edition needs a map, as in `{command} maps show usa --edition mega`.",
                command=own_command(),
            )
        )
    game_maps = [load_map(name) for name in built_in_maps()]
    if args.json:
        for game_map in game_maps:
            print(json.dumps(_summary(game_map)))
        return
    rows: list[list[object]] = [
        [tr("Map"), tr("Players"), tr("Cities"), tr("Routes"), tr("Tickets"), tr("Editions")]
    ]
    for game_map in game_maps:
        board = game_map.board
        sizes = map(len, (board.cities, board.routes, board.tickets))
        rows.append([board.name, _players(game_map), *sizes, ", ".join(game_map.editions)])
    print(columns(rows, right=range(1, 5)))
    print()
    print(
        tr(
            "Play one with --map NAME. To make your own: {command} maps export usa > my-map.toml",
            command=own_command(),
        )
    )


def _show(args: argparse.Namespace) -> None:
    game_map = load_map(args.map, args.edition)
    _tell_assumed(game_map)
    if args.svg:
        if args.json:
            raise BadInput(phrase("Give --svg or --json, not both."))
        from p2p_ttr.ui.picture import printable_svg  # slow to import, like the one below

        names = {name: shown(term("city", name)) for name in game_map.board.places}
        print(printable_svg(game_map.board, names, shown(board_title(game_map.board))))
        return
    if args.json:
        print(json.dumps({**asdict(game_map.board), "editions": game_map.editions}))
        return
    from p2p_ttr.ui.board import show_map  # slow to import, and no other task draws

    show_map(game_map.board, ascii_only=args.ascii)


def _export(args: argparse.Namespace) -> None:
    _print_file(load_map(args.map, args.edition), args.json)


def _import(args: argparse.Namespace) -> None:
    # The Windows shells leave *.csv to the program.
    paths = [path for word in args.files for path in _matching(word)]
    _print_file(load_files(paths, args.edition, y_up=args.y_up), args.json)


def _matching(word: str) -> list[str]:
    return sorted(glob(word) if "*" in word else []) or [word]  # noqa: PTH207 (may be absolute)


def _tell_assumed(game_map: GameMap) -> None:
    for sentence in game_map.assumed:
        print(shown(sentence), file=sys.stderr)


def _print_file(game_map: GameMap, as_json: bool) -> None:
    _tell_assumed(game_map)
    if as_json:
        print(json.dumps({**_summary(game_map), "text": game_map.text}))
    else:
        print(game_map.text, end="")


def _check(args: argparse.Namespace) -> None:
    if args.players is not None and args.play is None:
        raise BadInput(phrase("--players goes with --play."))
    try:
        game_map = load_own_format(args.map, args.edition)
    except MapError as error:
        if args.json:
            print(json.dumps({"ok": False, "faults": [asdict(fault) for fault in error.faults]}))
        raise
    board = game_map.board
    _tell_assumed(game_map)
    report, judged = {"ok": True, "faults": [], **_summary(game_map)}, []
    if args.play is not None:
        from p2p_ttr.cli import map_trial  # the bots are slow to import

        verdict = map_trial.judge(game_map, args.play, args.players)
        report["play"] = map_trial.verdict_facts(verdict)
        judged = list(map_trial.verdict_lines(verdict, board))
    ready = tr(
        "{map} is ready to play: {cities} cities, {routes} routes, {tickets} tickets, "
        "{players} players.",
        map=term("map", board.title),
        cities=len(board.cities),
        routes=len(board.routes),
        tickets=len(board.tickets),
        players=_players(game_map),
    )
    print(json.dumps(report) if args.json else "\n".join([ready, *judged]))


def _players(game_map: GameMap) -> str:
    least, most = game_map.board.rules.min_players, game_map.board.rules.max_players
    return f"{least}-{most}" if least < most else str(most)


def _summary(game_map: GameMap) -> dict[str, object]:
    board = game_map.board
    return {
        "name": board.name,
        "title": board.title,
        "edition": board.edition,
        "editions": game_map.editions,
        "min_players": board.rules.min_players,
        "max_players": board.rules.max_players,
        "cities": len(board.cities),
        "routes": len(board.routes),
        "tickets": len(board.tickets),
        **({"assumed": game_map.assumed} if game_map.assumed else {}),
    }
