"""The built-in boards, and two short ones that leave more time for faults."""

from functools import cache

from maps import built_in_maps, load_map, parse_map
from tests.table.party import ISLET

SPRINT = "sprint"  # New York for up to six, with a few turns each
ISLAND = "islet"  # for up to four, with so few cards and tickets that both may be reshuffled
BOARDS = (*built_in_maps(), SPRINT, ISLAND)


@cache
def game_map(name, edition=""):
    if name == ISLAND:
        return parse_map(ISLET.replace("pieces = 7", "pieces = 7\nlast_round_at = 4"))
    if name == SPRINT:
        text = load_map("new-york").text
        return parse_map(text.replace("max_players = 4", "max_players = 6\nlast_round_at = 12"))
    return load_map(name, edition)
