"""Join a table, or watch it."""

import argparse
import json

from engine.phrases import phrase
from p2p_ttr.cli import flags, playing, table_flags
from p2p_ttr.client.language import tr
from p2p_ttr.errors import BadInput, Failure
from p2p_ttr.net import bound_address, parse_address
from p2p_ttr.program import own_command
from p2p_ttr.session import Join, JoinPrompt, find_tables

_LOOK_SECONDS = 3.0
_LOOKS_TO_JOIN = 3  # a question over multicast is easily lost


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "address",
        nargs="?",
        metavar="ADDRESS[:PORT]",
        help=tr("as on the host's screen (default: list the tables on the LAN)"),
    )
    parser.add_argument("--code", help=tr("the table code (default: ask for it)"))
    parser.add_argument("--watch", action="store_true", help=tr("follow the game without a seat"))
    table_flags.add_colour_flag(parser)
    flags.add_seat_flags(parser)
    flags.add_people_flags(parser)
    flags.add_phone_flags(parser)


def run(args: argparse.Namespace) -> int:
    if args.watch and args.also:
        raise BadInput(phrase("A laptop that only watches seats nobody. Leave out --watch."))
    addresses = () if args.address is None else (parse_address(args.address),)
    if addresses and args.code is not None:
        return playing.play(args, Join(addresses, args.code, args.watch))
    if not args.json or (args.web and args.code is None):
        return playing.play(args, None, JoinPrompt(addresses, args.code or "", args.watch))
    if addresses:
        raise BadInput(
            phrase("With --json nobody can be asked for the table code. Give it with --code.")
        )
    plan = _only_table(args)
    return playing.play(args, plan) if plan else 0


def _only_table(args: argparse.Namespace) -> Join | None:
    """Lists the tables for a script. With a code, it joins the one that is open."""
    if args.no_discovery:
        raise BadInput(phrase("With --no-discovery, give the address on the host's screen."))
    looks = range(1 if args.code is None else _LOOKS_TO_JOIN)
    found = (find_tables(bound_address(args.bind), _LOOK_SECONDS) for _ in looks)
    tables = next(filter(None, found), [])
    listed = [
        {
            "host": table.info.host,
            "map": table.info.map,
            "players": table.info.players,
            "seats": table.info.seats,
            "started": table.info.started,
            "address": str(table.addresses[0]),
            "addresses": [str(address) for address in table.addresses],
        }
        for table in tables
    ]
    print(json.dumps({"event": "tables", "tables": listed}), flush=True)
    if args.code is None:
        return None
    wanted = [table for table in tables if args.watch or not table.info.started] or tables
    if not wanted:
        raise Failure(
            phrase(
                "No table was found on the LAN. Give the address on the host's screen; "
                "`{command} doctor` looks for a firewall, a VPN or Wi-Fi that isolates its "
                "clients.",
                command=own_command(),
            )
        )
    if len(wanted) > 1:
        raise BadInput(phrase("There are several tables on the LAN. Give the address of one."))
    return Join(wanted[0].addresses, args.code, args.watch, wanted[0].info.link_key)
