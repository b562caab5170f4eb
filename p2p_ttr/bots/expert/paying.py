"""How a player in a playout pays for a link."""

from p2p_ttr.bots.expert.playout import Playout
from p2p_ttr.bots.expert.seat import Seat
from p2p_ttr.bots.expert.tables import Tables

CANNOT = -1


def wilds_for(tables: Tables, link: int, cards: int, wilds: int, others: int) -> int:
    """The wilds that it takes, given these cards of its colour, wilds and other cards."""
    short = tables.cards[link] - cards
    if short < 0:
        others -= short
        short = 0
    needed = short + tables.ferry[link]
    if not tables.takes_wilds[link]:
        wilds = 0
    if needed <= wilds:
        return needed
    missing = needed - wilds
    if missing <= tables.bundles[link] and missing * tables.bundle[link] <= others:
        return wilds
    return CANNOT


def claim(game: Playout, seat: Seat, link: int, colour: int, spare: list[int]) -> None:
    """For a link that `wilds_for` allows. Bundles come from the colours with most to `spare`."""
    tables, hand = game.tables, seat.hand
    wild, pay = tables.wild, [0] * len(hand)
    pay[colour] = cards = min(hand[colour], tables.cards[link])
    pay[wild] = min(hand[wild] if tables.takes_wilds[link] else 0, tables.length[link] - cards)
    for _ in range((tables.length[link] - cards - pay[wild]) * tables.bundle[link]):
        most = -1
        for other in range(wild):
            if hand[other] > pay[other] and (most < 0 or spare[other] > spare[most]):
                most = other
        pay[most] += 1
        spare[most] -= 1
    paid_in = colour if cards else wild
    extra = game.surcharge(paid_in) if tables.tunnel[link] else 0
    pay_and_build(game, seat, link, pay, paid_in, extra, colour)


def pay_and_build(
    game: Playout, seat: Seat, link: int, pay: list[int], colour: int, extra: int, track: int
) -> None:
    """Unless the hand lacks the `extra` cards of that colour for a tunnel."""
    wild = game.tables.wild
    if extra:
        more = min(extra, seat.hand[colour] - pay[colour])
        pay[colour] += more
        pay[wild] += extra - more
    if pay[wild] <= seat.hand[wild]:
        game.spend(seat, pay)
        game.build(seat, link, track)


def station_cards(tables: Tables, seat: Seat) -> int:
    return tables.rules.stations - seat.stations + 1


def build_station(game: Playout, seat: Seat, link: int, colour: int) -> None:
    price = station_cards(game.tables, seat)
    pay = [0] * len(seat.hand)
    pay[colour] = min(price, seat.hand[colour])
    pay[game.tables.wild] = price - pay[colour]
    game.spend(seat, pay)
    game.build_station(seat)
    game.lend(seat, link)
