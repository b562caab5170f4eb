"""List the maps, draw one, print one as a file to edit, or check a file."""

import argparse
import json
from dataclasses import asdict

from engine.phrases import phrase, term
from maps import GameMap, MapError, built_in_maps, load_map
from p2p_ttr.cli.columns import columns
from p2p_ttr.client.describe import board_title
from p2p_ttr.client.language import shown, tr
from p2p_ttr.errors import BadInput
from p2p_ttr.program import own_command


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
    game_map = load_map(args.map, args.edition)
    if args.json:
        print(json.dumps({**_summary(game_map), "text": game_map.text}))
    else:
        print(game_map.text, end="")


def _check(args: argparse.Namespace) -> None:
    try:
        game_map = load_map(args.map, args.edition)
    except MapError as error:
        if args.json:
            print(json.dumps({"ok": False, "faults": [asdict(fault) for fault in error.faults]}))
        raise
    board = game_map.board
    if args.json:
        print(json.dumps({"ok": True, "faults": [], **_summary(game_map)}))
    else:
        print(
            tr(
                "{map} is ready to play: {cities} cities, {routes} routes, {tickets} tickets, "
                "{players} players.",
                map=term("map", board.title),
                cities=len(board.cities),
                routes=len(board.routes),
                tickets=len(board.tickets),
                players=_players(game_map),
            )
        )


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
    }
