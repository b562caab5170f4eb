"""The numbers that steer `hard`, each with a first guess. Costs are in turns, on every board."""

from typing import NamedTuple


class Weights(NamedTuple):
    # Time
    tempo: float = 1.2  # a rival's turn, against a turn spent on the board's longer routes
    rush: float = 0.4  # how much more the turns at the very end are worth to it
    rival_waste: float = 1.15  # cards that a rival draws for each that it spends
    rival_stride: float = 0.75  # a rival's usual claim, against one of the longer routes
    doubt: float = 0.25  # how far off the forecast of the end may be, as a share of it
    luck: float = 1.0  # the same for our own draws, by the root of their number
    # Cards
    card_flat: float = 0.4  # draws for each card that is lacking ...
    card_peak: float = 2.2  # ... and more when they are all of one colour
    spare_card: float = 0.45  # what a card that no plan needs is worth, in draws
    spare_wild: float = 0.4  # what a wild is worth beyond the best colour
    blind: float = 0.05  # the worth of a draw that nobody sees
    firm: float = 0.4  # how far the tickets' routes decide a draw, beside the whole plan
    hurry: float = 0.5  # the pull of the cards for a route in danger
    # Rivals
    threat: float = 0.5  # the chance of losing any route, against the rivals' share of the board
    threat_busy: float = 0.5  # more for one that many tickets use
    threat_rich: float = 2.5  # more for one that scores well for its turns
    threat_aim: float = 0.6  # more for one that a rival seems to be making for
    threat_plain: float = 0.3  # more for one that anyone can see that we need
    risk: float = 0.4  # how much of the harm from lost routes counts against a plan
    peril: float = 0.3  # the chance that a detour with no piece to spare fails too
    block: float = 0.4  # how much of a rival's detour counts for us
    trail: float = 1.0  # the longest path bonus, against its face value
    rival_trail: float = 0.65  # the share of a rival's pieces that will lengthen its trail
    most_tickets: float = 1.0  # that bonus, against its face value
    # Building
    urgency: float = 0.7  # how much the danger to a route hastens its claim
    thrift: float = 1.8  # how much it matters that a payment is not the best one
    patience: float = 0.15  # what it costs to show a plan and spend its cards early
    commitment: float = 0.1  # the same, for each piece that no ticket asked for
    spare_rate: float = 0.85  # what unplanned pieces score, against the longer routes
    appetite: float = 0.1  # the taste for long routes over short ones, by the piece
    # Tickets
    room: float = 0.05  # what a piece is worth for tickets yet to be drawn
    reach: float = 0.15  # the same for a city
    ticket_bar: float = 0.0  # the gain that a draw of tickets must promise ...
    ticket_wait: float = 0.15  # ... and more for each route that the tickets held still need
    ticket_paid: float = 1.0  # the share of that which is let off for routes with cards in hand
