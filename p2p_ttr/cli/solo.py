"""Play against bots, with no network."""

import argparse

from maps import load_map
from p2p_ttr.cli import flags, playing, table_flags
from p2p_ttr.client.language import tr
from p2p_ttr.session import Solo


def configure(parser: argparse.ArgumentParser) -> None:
    playing.add_map_flags(parser, bots=1)
    parser.add_argument(
        "--seed", metavar="S", help=tr("the same seed and moves give the same game")
    )
    table_flags.add_terms_flags(parser)
    table_flags.add_colour_flag(parser)
    flags.add_seat_flags(parser)
    flags.add_people_flags(parser, may_serve=False)
    flags.add_phone_flags(parser)


def run(args: argparse.Namespace) -> int:
    game_map = load_map(args.map, args.edition)
    terms = table_flags.terms_in(args, game_map.board)
    return playing.play(args, Solo(game_map, args.bots, args.level, args.seed, terms))
