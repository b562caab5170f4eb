"""The flags that set a table's terms, and a player's colour."""

import argparse

from engine import Board
from engine.phrases import clause
from maps.house_rules import read_house_rules
from p2p_ttr.client.colours import TrainColour, train_colour
from p2p_ttr.client.house_rules import Terms, read_clock
from p2p_ttr.client.language import shown, tr
from p2p_ttr.errors import BadInput


def add_terms_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help=tr("a house rule, from a map's [rules], such as pieces=30; may be repeated"),
    )
    parser.add_argument("--clock", type=_clock, metavar="SECONDS", help=tr("time for a turn"))
    parser.add_argument("--no-hints", action="store_true", help=tr("nobody gets the bot's advice"))


def add_colour_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--colour",
        "--color",
        type=_colour,
        metavar="C",
        help=tr("the colour of your trains, such as red"),
    )


def terms_in(args: argparse.Namespace, board: Board) -> Terms:
    """Raises MapError."""
    return Terms(read_house_rules(board, args.rule), args.clock, not args.no_hints)


def _clock(text: str) -> int:
    try:
        return read_clock(text)
    except BadInput as error:
        raise argparse.ArgumentTypeError(shown(clause(error))) from None


def _colour(text: str) -> TrainColour:
    try:
        return train_colour(text)
    except BadInput as error:
        raise argparse.ArgumentTypeError(shown(clause(error))) from None
