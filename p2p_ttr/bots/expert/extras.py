"""The links that a player in a playout means to build although no ticket asks for them."""

from p2p_ttr.bots.expert.playout import Playout
from p2p_ttr.bots.expert.seat import Seat
from p2p_ttr.bots.expert.tables import Tables
from p2p_ttr.bots.hard.trail import long_trail

_RICHEST = 8  # from anywhere on the board; those at the ends of its trail come beside them
_MOST = 7


def covered_by(tables: Tables, links: list[int]) -> float:
    """The share of all tickets' ends that lie on these links."""
    cities, covered = 0, 0.0
    for link in links:
        edge = tables.graph.links[link]
        if not cities >> edge.a & 1:
            covered += tables.ticket_share[edge.a]
        if not cities >> edge.b & 1:
            covered += tables.ticket_share[edge.b]
        cities |= tables.ends[link]
    return covered


def plan_extras(game: Playout, seat: Seat, spare: list[int], time: float) -> list[int]:
    """Enough to use up its pieces, its `spare` cards or the turns that the tickets leave.

    It also notes how well the network covers the tickets that could be drawn.
    """
    tables, habits = game.tables, seat.habits
    length, ends, links, colours = tables.length, tables.ends, tables.graph.links, seat.colours
    turn, wild = tables.pace.turn, tables.wild
    cities, free = 0, seat.pieces
    built = [link for link in seat.plan if colours[link]]
    for link in built:
        free -= length[link]
    for link in seat.links + seat.plan:
        cities |= ends[link]
    seat.covered = covered_by(tables, seat.links + seat.plan)
    extras: list[int] = []
    if free <= 0:
        return extras
    spare, last = spare[:], tables.rules.last_round_at
    head, tail = -1, -1
    if tables.rules.longest_bonus and cities:
        trail = long_trail(tables.graph, seat.links + built)
        if trail.length:
            head, tail = trail.ends[0], trail.ends[1]
    trail_worth = habits.extra_trail * tables.rules.longest_bonus / 10
    coming = max(0, seat.pieces - seat.cards) / seat.pieces  # the share of cards yet to be drawn
    lacking_cost = turn * (habits.extra_lacking - habits.extra_lacking_early * coming)
    while free > 0 and len(extras) < _MOST and (time > habits.extra_time or not extras):
        shortlist: list[int] = []
        for link in tables.richest:
            if length[link] <= free and colours[link] and link not in built:
                shortlist.append(link)
                if len(shortlist) == _RICHEST:
                    break
        if head >= 0:
            for _, link in tables.graph.exits[head] + tables.graph.exits[tail]:
                if length[link] <= free and colours[link] and link not in built:
                    shortlist.append(link)
        fullest = spare.index(max(spare[:wild]))
        wilds = max(0, spare[wild])
        # Pieces cost nothing if there is no time to use them.
        scarce = min(1.0, max(0.0, time - 1) * tables.pace.stride * habits.extra_scarce / free)
        piece_cost = habits.extra_piece * tables.pace.piece * scarce
        best, best_link, best_colour, best_short = -1e9, -1, 0, 0
        for link in shortlist:
            edge, ways = links[link], colours[link]
            colour = fullest if len(ways) > 2 else ways[0]
            if spare[ways[-1]] > spare[colour]:
                colour = ways[-1]
            short = tables.cards[link] - spare[colour] if spare[colour] > 0 else tables.cards[link]
            short = edge.wilds + (short if short > 0 else 0)
            worth, left = edge.points - piece_cost * edge.length, free - edge.length
            if wilds and short and tables.takes_wilds[link]:
                used = wilds if wilds < short else short
                worth -= used * habits.extra_wild * turn * scarce
                short -= used
            if short:
                worth -= (short + edge.wilds * habits.price_wild) * lacking_cost
                worth -= habits.extra_unpaid * turn * (1 - coming)
                if 1.5 + short * 0.6 > time:
                    worth -= edge.points * habits.extra_late
            if ends[link] & cities:
                worth += habits.extra_joins * turn
                if head in (edge.a, edge.b) or tail in (edge.a, edge.b):
                    far = edge.b if edge.a in (head, tail) else edge.a
                    onward = min(left, tables.longest_at[far])
                    worth += trail_worth * (edge.length + habits.extra_onward * onward)
            if not cities >> edge.a & 1:
                worth += tables.attraction[edge.a]
            if not cities >> edge.b & 1:
                worth += tables.attraction[edge.b]
            if left <= last:
                worth += habits.extra_end * turn * scarce
            elif left <= last + 2:
                worth -= habits.extra_stub * turn * scarce
            worth -= habits.extra_tunnel * turn * edge.tunnel
            if worth > best:
                best, best_link, best_colour, best_short = worth, link, colour, short
        if best_link < 0:
            break
        edge = links[best_link]
        extras.append(best_link)
        built += tables.parallel[best_link]
        cities |= ends[best_link]
        paid = min(max(0, spare[best_colour]), tables.cards[best_link])
        spare[best_colour] -= paid
        spare[wild] -= edge.length - paid - best_short
        free -= edge.length
        time -= 1 + best_short * habits.extra_draws
        if head in (edge.a, edge.b):
            head = edge.a + edge.b - head
        elif tail in (edge.a, edge.b):
            tail = edge.a + edge.b - tail
    return extras
