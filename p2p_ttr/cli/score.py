"""Score finished positions, such as a game on a real table."""

import argparse
import json
import sys
from dataclasses import replace

from engine.phrases import joined, listing, phrase, plural, term
from engine.scoring import Outcome, Score, score_game, score_json
from maps import DEFAULT_MAP, GameMap, MapError, load_map, parse_map
from maps.decoding import decode, read_text
from maps.faults import printable
from p2p_ttr.cli.columns import columns
from p2p_ttr.cli.positions import Finished, PositionReader, entries, games_in
from p2p_ttr.client.language import shown, tr
from p2p_ttr.errors import BadInput
from p2p_ttr.program import own_command

MAX_FILE_BYTES = 32_000_000
MAX_BAD_LINES = 20
_STANDARD_INPUT = phrase("standard input")
_DEALING_RULES = ("first_offer", "first_long", "first_keep", "long_keep_limit", "offer", "keep")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=tr("one game a line; - for standard input"))
    parser.add_argument("--map", default=DEFAULT_MAP, metavar="M", help=tr("a map's name or file"))
    parser.add_argument("--edition", default="", metavar="E", help=tr("an edition of the map"))
    parser.add_argument("--json", action="store_true", help=tr("print one JSON object a game"))
    example = (
        '{"players": [{"name": "Red", "routes": [["Denver", "Omaha", "pink", 4]], '
        '"tickets": [["Denver", "El Paso", 4]], "stations": []}]}'
    )
    parser.epilog = tr("A line: {example}", example=example)


def run(args: argparse.Namespace) -> int:
    """Scores every good line, and then names the bad ones."""
    game_map = load_map(args.map, args.edition)
    board = game_map.board
    reader = PositionReader(board)
    source = _STANDARD_INPUT if args.file == "-" else printable(args.file)
    faults: list[str] = []
    scored = 0
    for number, entry in entries(_read(args.file)):
        try:
            games = [reader.read(game) for game in games_in(entry)]
        except BadInput as error:
            faults.append(
                phrase(
                    "{source}, line {number}: {error}", source=source, number=number, error=error
                )
            )
            if len(faults) < MAX_BAD_LINES:
                continue
            faults.append(
                phrase("Reading stopped here. Mend these lines and score the file again.")
            )
            break
        for game in games:
            outcome = score_game(board, game.positions)
            if args.json:
                print(json.dumps(_as_json(game, outcome)), flush=True)
            else:
                print("\n" * bool(scored) + _as_text(game, outcome, number))
            scored += 1
    if scored and not (args.edition or args.json) and _editions_score_otherwise(game_map):
        # The box on a real table is likely to be one of the editions, with other bonuses.
        note = tr(
            "Scored by the default rules of {map}. For others, add --edition and one of: {names}.",
            map=term("map", board.title),
            names=", ".join(game_map.editions),
        )
        print(f"\n{note}")
    if faults:
        raise BadInput(joined("\n", faults))
    if not scored:
        raise BadInput(
            phrase(
                "There is no finished game in {source}. See `{command} score --help`.",
                source=source,
                command=own_command(),
            )
        )
    return 0


def _editions_score_otherwise(game_map: GameMap) -> bool:
    """Not if they only deal other tickets, as Europe's do."""
    usual = game_map.board
    deal = {key: getattr(usual.rules, key) for key in _DEALING_RULES}
    points = {(goal.a, goal.b): goal.points for ticket in usual.tickets for goal in ticket.goals}
    for edition in game_map.editions:
        board = parse_map(game_map.text, edition).board
        goals = (goal for ticket in board.tickets for goal in ticket.goals)
        if replace(board.rules, **deal) != usual.rules or any(
            points.get((goal.a, goal.b), goal.points) != goal.points for goal in goals
        ):
            return True
    return False


def _read(file: str) -> str:
    if file != "-":
        return read_text(file, MAX_FILE_BYTES)
    try:
        return decode(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), MAX_FILE_BYTES)
    except MapError as error:
        raise MapError(error.faults, _STANDARD_INPUT) from None


def _as_json(game: Finished, outcome: Outcome) -> dict[str, object]:
    return {
        "id": game.id,
        "winners": [game.names[seat] for seat in outcome.winners],
        "tie_break": outcome.tie_break,
        "players": list(map(score_json, outcome.scores, game.names)),
    }


def _as_text(game: Finished, outcome: Outcome, line: int) -> str:
    title = tr("Line {number}", number=line) if game.id is None else game.id
    done = shown(term("of tickets", "Done"))
    headings = tr("Routes"), tr("Tickets"), done, tr("Longest"), tr("Bonus"), tr("Total")
    rows: list[list[object]] = [[title, *headings]]
    notes = []
    for name, score in zip(game.names, outcome.scores, strict=True):
        done = f"{score.tickets_completed}/{len(score.tickets)}"
        row = [score.route_points, score.ticket_points, done, score.longest, score.bonus]
        rows.append([shown(name), *row, score.total])
        if details := _details(score):
            notes.append(tr("{name}: {details}.", name=name, details=joined("; ", details)))
    table = columns(rows, right=range(1, len(rows[0])))
    return "\n".join([table, *notes, shown(_winners(game, outcome))])


def _winners(game: Finished, outcome: Outcome) -> str:
    names, count = listing(game.names[seat] for seat in outcome.winners), len(outcome.winners)
    if not outcome.tie_break:
        return plural("{names} wins.", "{names} share the win.", count, names=names)
    return plural(
        "{names} wins (tie-break: {tie_break}).",
        "{names} share the win (tie-break: {tie_break}).",
        count,
        names=names,
        tie_break=outcome.tie_break,
    )


def _details(score: Score) -> list[str]:
    return [
        *(
            phrase("{bonus} +{points}", bonus=term("bonus", label), points=points)
            for label, points in score.bonuses
        ),
        *(
            phrase("{ticket} counts for the Mandala", ticket=held.ticket)
            for held in score.tickets
            if held.mandala
        ),
        *(phrase("borrows {route}", route=route) for route in score.borrowed),
        *(phrase("missed {ticket}", ticket=held.ticket) for held in score.tickets if not held.done),
        *([phrase("dealt anew, so can't win")] if score.position.redealt else []),
    ]
