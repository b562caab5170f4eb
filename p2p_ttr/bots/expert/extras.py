"""The links that a player in a playout would build although no ticket asks for them."""

from p2p_ttr.bots.expert.playout import Playout
from p2p_ttr.bots.expert.seat import Seat

_RICHEST = 8  # from anywhere on the board; those at the ends of its trails come beside them


def list_extras(game: Playout, seat: Seat) -> list[tuple[int, float]]:
    """Each with its worth in points. It also notes how well the network covers the tickets."""
    tables, habits = game.tables, seat.habits
    length, ends, links, colours = tables.length, tables.ends, tables.graph.links, seat.colours
    turn, shares = tables.pace.turn, tables.ticket_share
    cities, odd, free, covered = 0, 0, seat.pieces, 0.0
    for link in seat.plan:
        if colours[link]:
            free -= length[link]
    tips = []
    for link in seat.links + seat.plan:
        edge = links[link]
        if not cities >> edge.a & 1:
            covered += shares[edge.a]
            tips.append(edge.a)
        if not cities >> edge.b & 1:
            covered += shares[edge.b]
            tips.append(edge.b)
        cities |= ends[link]
        odd ^= ends[link]
    seat.covered = covered
    shortlist: list[int] = []
    for link in tables.richest:
        if colours[link] and length[link] <= free and link not in seat.plan:
            shortlist.append(link)
            if len(shortlist) == _RICHEST:
                break
    for city in tips:
        if odd >> city & 1:
            for _, link in tables.graph.exits[city]:
                fits = colours[link] and length[link] <= free
                if fits and link not in shortlist and link not in seat.plan:
                    shortlist.append(link)
    trail = habits.extra_trail * tables.rules.longest_bonus / 10
    extras: list[tuple[int, float]] = []
    for link in shortlist:
        edge = links[link]
        worth = edge.points + habits.extra_piece * turn * edge.length
        if ends[link] & odd:
            worth += trail * edge.length
        for city in (edge.a, edge.b):
            if not cities >> city & 1:
                worth += tables.attraction[city]
                if ends[link] & cities:
                    worth += habits.extra_joins * turn
                    worth += habits.extra_covers * shares[city] * tables.mean_prize
        if free - edge.length <= tables.rules.last_round_at < free:
            worth += habits.extra_end * turn
        extras.append((link, worth))
    return extras
