"""Finishes a map in our own format that has no tickets.

They go into its text, so that neither a guest nor a saved game depends on how they were made.
"""

from dataclasses import replace

import tomlkit

from maps.fields import keyword
from maps.importing import sizing
from maps.importing.writing import rule_lines, ticket_line
from maps.parse import GameMap, parse_map, parse_unfinished


def with_tickets(text: str, edition: str) -> GameMap:
    unfinished = parse_unfinished(text)
    board, document, assumed = unfinished.board, tomlkit.parse(unfinished.text), []
    keys = {keyword(key): key for key in document}
    pieces, players, ending = board.rules.pieces, board.rules.max_players, []
    if not keys.keys() & {"rules", "editions"}:
        rules = sizing.fitting_rules(board, [])
        pieces, players, ending = rules["pieces"], rules["max_players"], rule_lines(rules)
        assumed.append(sizing.told_size(rules))
    count = max(sizing.usual_count(board, players), players * board.rules.first_offer)
    tickets = sizing.made_tickets(board, pieces, count)
    document[keys.get("tickets", "tickets")] = tomlkit.value(
        "\n".join(["[", *map(ticket_line, tickets), "]"])
    )
    finished = parse_map("\n".join([tomlkit.dumps(document).rstrip("\n"), *ending, ""]), edition)
    return replace(finished, assumed=(*finished.assumed, sizing.told_tickets(count), *assumed))
