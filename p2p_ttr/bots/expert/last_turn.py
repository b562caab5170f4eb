"""The last turn of a player in a playout: whatever scores most at once."""

from p2p_ttr.bots.expert.paying import CANNOT, build_station, claim, station_cards, wilds_for
from p2p_ttr.bots.expert.playout import Playout
from p2p_ttr.bots.expert.routing import keep_tickets, ticket_bonus
from p2p_ttr.bots.expert.seat import Seat
from p2p_ttr.bots.expert.tables import joined

_GAMBLE = 0.45  # the chance of paying for a tunnel with no card to spare
_WELL_COVERED = 0.2  # below this, no draw of tickets pays


def last_turn(game: Playout, seat: Seat) -> None:
    tables, hand = game.tables, seat.hand
    wilds = hand[tables.wild]
    fullest = hand.index(max(hand[: tables.wild]))
    still_open = [
        ticket
        for ticket in seat.tickets
        if tables.ticket_points(ticket, seat.parts) < tables.top_prize[ticket]
    ]
    odd = 0
    for link in seat.links:
        odd ^= tables.ends[link]
    trail = seat.habits.extra_trail * tables.rules.longest_bonus / 10
    best, best_link, best_colour = 0.0, -1, 0
    for link, colours in enumerate(seat.colours):
        length = tables.length[link]
        if not colours or length > seat.pieces:
            continue
        colour = fullest if len(colours) > 2 else colours[0]
        if hand[colours[-1]] > hand[colour]:
            colour = colours[-1]
        others = seat.cards - wilds - hand[colour]
        if wilds_for(tables, link, hand[colour], wilds, others) == CANNOT:
            continue
        ends, edge = tables.ends[link], tables.graph.links[link]
        gain = float(edge.points)
        if ends & odd:
            gain += trail * length
        if not seat.cities >> edge.a & 1:
            gain += tables.attraction[edge.a]
        if not seat.cities >> edge.b & 1:
            gain += tables.attraction[edge.b]
        if still_open and (ends & seat.cities or link in seat.plan):
            gain += _finishes(game, seat, still_open, link)
        if edge.tunnel and hand[colour] + wilds == length:
            gain *= _GAMBLE
        if gain > best:
            best, best_link, best_colour = gain, link, colour
    if seat.stations and still_open and hand[fullest] + wilds >= station_cards(tables, seat):
        for link in game.taken:
            gain = _finishes(game, seat, still_open, link) - tables.rules.station_points
            if not seat.colours[link] and gain > best:
                build_station(game, seat, link, fullest)
                return
    if game.tickets_left and seat.covered > _WELL_COVERED and _gamble_worth(game, seat) > best:
        seat.plan, seat.stale = [], False
        keep_tickets(game, seat, game.offer(seat), tables.rules.keep)
    elif best_link >= 0:
        claim(game, seat, best_link, best_colour, hand[:])


def _finishes(game: Playout, seat: Seat, tickets: list[int], link: int) -> float:
    """What these tickets gain by one more link."""
    tables = game.tables
    parts, gain = joined(seat.parts, tables.ends[link]), 0.0
    for ticket in tickets:
        before, after = (
            tables.ticket_points(ticket, seat.parts),
            tables.ticket_points(ticket, parts),
        )
        gain += after - before
        if before < 0 < after:
            gain += ticket_bonus(game, seat)
    return gain


def _gamble_worth(game: Playout, seat: Seat) -> float:
    """Of a draw of tickets: all that are met, or else a small one lost."""
    tables = game.tables
    met, points, others = 0, 0, 0
    for ticket in tables.pile:
        if ticket not in seat.tickets:
            others += 1
            if (prize := tables.ticket_points(ticket, seat.parts)) > 0:
                met, points = met + 1, points + prize
    count, none_met = min(tables.rules.offer, game.tickets_left), 1.0
    for _ in range(count):
        none_met *= 1 - met / max(1, others)
    bonus = ticket_bonus(game, seat)
    return count * (points + bonus * met) / max(1, others) - none_met * tables.mean_prize * 0.6
