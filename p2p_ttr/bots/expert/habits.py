"""The numbers that steer a player in a playout, each with a first guess. Most are in turns."""

from typing import NamedTuple


class Habits(NamedTuple):
    # What a link costs when a way is planned
    price_claim: float = 1.0
    price_card: float = 0.5
    price_grey: float = -0.05  # more for each card of a grey link
    price_tunnel: float = 0.2
    price_wild: float = 0.6  # more for each wild of a ferry
    price_points: float = 0.7  # how much of its points counts against that
    price_held: float = 0.2  # less for each of its cards that is in hand
    # Time
    stride: float = 0.8  # a rival's usual claim, against one of the board's longer routes
    waste: float = 1.2  # cards drawn for each that a plan spends
    usable: float = 0.6  # the share of a hand that will serve a new plan
    doubt: float = 0.3  # how far off the forecast of the end may be, as a share of it
    give_up: float = 0.15  # a ticket with less chance of getting its turns is dropped
    # Keeping tickets
    keep_cost: float = 1.0  # how much of a way's price counts
    keep_risk: float = 0.04  # the chance of failing, for each link to build
    keep_squeeze: float = 0.2  # the same, for using the last pieces
    keep_bonus: float = 0.25  # one more ticket, against the bonus for the most
    keep_bar: float = 0.0
    # Drawing tickets
    rushes: float = 0.6  # the chance that an unknown player never does, if it has not so far
    more_bar: float = 2.0
    more_covered: float = 2.0  # for tickets that the network has already met
    more_near: float = 1.5  # for those with one end on it, if there is room
    more_room: float = 0.5
    more_pieces: float = 0.35  # the share of the pieces that is room enough
    more_turns: float = 0.3  # the turns for that, against the pieces at the start
    more_owed: float = 0.2  # against it, for each link that is still to be built ...
    more_lacking: float = 0.2  # ... and each card that those lack
    more_late: float = 1.0  # against it, when the turns are running out
    # Claiming a link of the plan, against drawing
    claim: float = 0.2
    claim_wild: float = 0.6  # against it, for each wild
    claim_short: float = 0.3  # for a short link
    claim_busy: float = 0.1  # for one that many tickets use
    claim_near: float = 0.3  # for one that touches a rival's routes
    claim_joins: float = 0.1  # for each end on our own routes
    claim_grey: float = 0.2  # against a grey one, which can use leftovers
    claim_early: float = 0.2  # against it, by the share of the game that is left
    claim_hurry: float = 1.0  # for it, when the turns are running out
    claim_gamble: float = 0.6  # against a tunnel with no card to spare
    claim_row: float = 0.3  # against it, for each wanted card in the row
    claim_hand: float = 0.2  # for it, by the cards in hand
    # Links that no ticket asks for
    extra_trail: float = 0.5  # points for each piece that lengthens a trail, for a bonus of 10
    extra_joins: float = 0.2  # for one that touches our routes
    extra_covers: float = 1.0  # for the tickets of the cities that it adds
    extra_piece: float = 0.1  # for each piece, since that ends the game sooner
    extra_end: float = 0.5  # for one that starts the last round
    extra_lacking: float = 0.7  # turns for each card that it lacks ...
    extra_held: float = 0.3  # ... and for each in hand
    extra_wild: float = 0.6  # ... and for each wild
    extra_claim: float = 0.0  # claiming it, against drawing
    extra_rate: float = 0.5  # ... by its points for its turns
    extra_owed: float = 0.15  # ... and against it, for each link that the plan still needs
    block: float = 0.3  # claiming the gap in a rival's network
    block_piece: float = 0.1  # against that, for each piece
    # Drawing cards
    want_plan: float = 1.0
    want_many: float = 0.1  # more for each card of that colour that is lacking
    want_extra: float = 0.8
    want_wild: float = 1.0  # a face-up wild that is not a whole turn
    want_ferry: float = 0.8  # more if a ferry or tunnel lacks it
    want_last: float = 1.0  # a wild that is a whole turn, when one card is lacking
    blind: float = 0.5
    blind_spread: float = 0.08  # more for each colour that is wanted
    blind_early: float = 0.2  # more by the share of the game that is left
