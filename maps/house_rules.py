"""A table's own changes to the [rules] of a map."""

from collections.abc import Mapping
from dataclasses import replace

from engine.board import Board
from maps import playable
from maps.fields import Report, Section
from maps.read_rules import read_rules


def with_house_rules(board: Board, changes: Mapping[str, object]) -> Board:
    """Keys and values are as in a map. Raises MapError if the board could then not be played."""
    if not changes:
        return board
    table = Section(Report(""), (), dict(changes))
    rules = read_rules(table, board.rules)
    table.report.raise_any()
    changed = replace(board, rules=rules)
    distances = playable.Distances(changed)
    checks = [
        playable.rule_findings(rules),
        playable.station_findings(changed),
        playable.pile_findings(rules, changed.tickets),
        *(playable.route_findings(route, changed) for route in changed.routes),
        *(playable.ticket_findings(ticket, rules, distances) for ticket in changed.tickets),
    ]
    for findings in checks:
        for key, problem, advice in findings:
            table.fault(key, problem, advice)
            table.report.raise_any()  # one rule can spoil every route, and one example is enough
    return changed
