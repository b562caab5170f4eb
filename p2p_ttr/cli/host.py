"""Open a table for friends to join."""

import argparse

from maps import load_map
from p2p_ttr.cli import flags, playing, table_flags
from p2p_ttr.client.language import tr
from p2p_ttr.net import normal_code
from p2p_ttr.session import Host
from p2p_ttr.text import MAX_NAME, clean


def configure(parser: argparse.ArgumentParser) -> None:
    playing.add_map_flags(parser, bots=0)
    parser.add_argument(
        "--players",
        type=playing.count,
        metavar="N",
        help=tr("start as soon as N seats are filled, bots included"),
    )
    parser.add_argument(
        "--first", default="", metavar="NAME", help=tr("who begins (default: by lot)")
    )
    parser.add_argument("--port", type=playing.count, metavar="P", help=tr("0 picks a free one"))
    parser.add_argument("--code", help=tr("the table code (default: a new one)"))
    table_flags.add_terms_flags(parser)
    table_flags.add_colour_flag(parser)
    flags.add_seat_flags(parser)
    flags.add_people_flags(parser)
    flags.add_phone_flags(parser)


def run(args: argparse.Namespace) -> int:
    if args.code is not None:
        normal_code(args.code)
    game_map, first = load_map(args.map, args.edition), clean(args.first, MAX_NAME)
    terms, code = table_flags.terms_in(args, game_map.board), args.code or ""
    plan = Host(game_map, args.players, args.bots, args.level, first, args.port, code, terms)
    return playing.play(args, plan)
