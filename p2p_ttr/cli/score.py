"""Score finished positions, such as a game on a real table."""

import argparse
import json
import sys

from engine.phrases import listing
from engine.scoring import Outcome, Score, score_game, score_json
from maps import DEFAULT_MAP, MapError, load_map
from maps.decoding import decode, read_text
from maps.faults import printable
from p2p_ttr.advice import own_command
from p2p_ttr.cli.columns import columns
from p2p_ttr.cli.positions import Finished, PositionReader, entries, games_in
from p2p_ttr.errors import BadInput

MAX_FILE_BYTES = 32_000_000
MAX_BAD_LINES = 20
_STANDARD_INPUT = "standard input"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="one game a line; - for standard input")
    parser.add_argument("--map", default=DEFAULT_MAP, metavar="M", help="a map's name or file")
    parser.add_argument("--edition", default="", metavar="E", help="an edition of the map")
    parser.add_argument("--json", action="store_true", help="print one JSON object a game")
    parser.epilog = (
        'A line: {"players": [{"name": "Red", "routes": [["Denver", "Omaha", "pink", 4]], '
        '"tickets": [["Denver", "El Paso", 4]], "stations": []}]}'
    )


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
            faults.append(f"{source}, line {number}: {error}")
            if len(faults) < MAX_BAD_LINES:
                continue
            faults.append("Reading stopped here. Mend these lines and score the file again.")
            break
        for game in games:
            outcome = score_game(board, game.positions)
            if args.json:
                print(json.dumps(_as_json(game, outcome)), flush=True)
            else:
                print("\n" * bool(scored) + _as_text(game, outcome, number))
            scored += 1
    if scored and game_map.editions and not (args.edition or args.json):
        # The box on a real table is likely to be one of the editions, with other bonuses.
        print(
            f"\nScored by the default rules of {board.title}. "
            f"For others, add --edition and one of: {', '.join(game_map.editions)}."
        )
    if faults:
        raise BadInput("\n".join(faults))
    if not scored:
        raise BadInput(
            f"There is no finished game in {source}. See `{own_command()} score --help`."
        )
    return 0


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
    title = f"Line {line}" if game.id is None else game.id
    rows: list[list[object]] = [[title, "Routes", "Tickets", "Done", "Longest", "Bonus", "Total"]]
    notes = []
    for name, score in zip(game.names, outcome.scores, strict=True):
        done = f"{score.tickets_completed}/{len(score.tickets)}"
        row = [score.route_points, score.ticket_points, done, score.longest, score.bonus]
        rows.append([name, *row, score.total])
        if details := _details(score):
            notes.append(f"{name}: {'; '.join(details)}.")
    winners = listing([game.names[seat] for seat in outcome.winners])
    verdict = f"{winners} {'wins' if len(outcome.winners) == 1 else 'share the win'}"
    if outcome.tie_break:
        verdict += f" (tie-break: {outcome.tie_break})"
    return "\n".join([columns(rows, right=range(1, len(rows[0]))), *notes, f"{verdict}."])


def _details(score: Score) -> list[str]:
    return [
        *(f"{label} +{points}" for label, points in score.bonuses),
        *(f"borrows {route}" for route in score.borrowed),
        *(f"missed {ticket.ticket}" for ticket in score.tickets if not ticket.done),
    ]
