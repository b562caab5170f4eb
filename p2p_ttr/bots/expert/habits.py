"""The numbers that steer a player in a playout, each with a first guess. Most are in turns."""

from typing import NamedTuple


class Habits(NamedTuple):
    # What a link costs when a way is planned
    price_claim: float = 2.89
    price_card: float = 0.34
    price_grey: float = -0.24  # more for each card of a grey link
    price_tunnel: float = 0.1
    price_wild: float = 0.75  # more for each wild of a ferry
    price_points: float = 0.94  # how much of its points counts against that
    price_lacking: float = 0.66  # more for each card that a full hand lacks
    price_near: float = 0.19  # more for one that touches a rival's routes
    # Time
    stride: float = 0.7  # a rival's usual claim, against one of the board's longer routes
    waste: float = 1.54  # cards that a rival draws for each that it spends
    own_waste: float = 1.0  # the same for a new plan
    usable: float = 0.56  # the share of a hand that will serve it
    doubt: float = 0.43  # how far off the forecast of the end may be, as a share of it
    give_up: float = 0.05  # a ticket with less chance of getting its turns is dropped
    slack_draws: float = 0.35  # turns for each card that the tickets' links lack
    # Keeping tickets
    keep_cost: float = 0.54  # how much of a way's price counts
    keep_risk: float = 0.01  # the chance of failing, for each link to build
    keep_squeeze: float = 0.32  # the same, for using the last pieces
    keep_bonus: float = 0.13  # one more ticket, against the bonus for the most ...
    keep_bonus_close: float = 0.48  # ... and more if it would draw level with a rival, or pass it
    keep_bar: float = 0.2
    # Drawing tickets
    rushes: float = 0.6  # the chance that an unknown player never does, if it has not so far
    more_bar: float = 1.19
    more_covered: float = 1.25  # for tickets that the network has already met
    more_near: float = 1.08  # for those with one end on it, if there is room
    more_room: float = 0.46
    more_bonus: float = 1.49  # how much the bonus for the most tickets counts
    more_hand: float = 0.03  # for a hand that can pay for new ways
    more_pieces: float = 0.35  # the share of the pieces that is room enough
    more_turns: float = 0.43  # the turns for that, against the pieces at the start
    more_owed: float = 0.45  # against it, for each link that is still to be built ...
    more_lacking: float = 0.4  # ... and each card that those lack
    more_late: float = 2.2  # against it, when the turns are running out
    # Claiming a link, against drawing
    claim_early: float = 0.52  # against it, by the share of the game that is left
    claim_hand: float = 0.15  # for it, by the cards in hand
    claim_paid: float = 1.45  # for it, when few cards are lacking
    claim_race: float = 0.59  # for it, when there are as many links as turns
    claim_row: float = 0.09  # against it, for each lacking card in the row
    claim_wild: float = 1.02  # against it, for each wild
    claim_rich: float = 1.2  # for its points
    claim_near: float = 0.73  # for one that touches a rival's routes
    claim_grey: float = 0.34  # against a grey one, which can use leftovers
    claim_double: float = 0.03  # against one with both tracks open
    claim_ends: float = 0.09  # for one that starts the last round with others unbuilt
    claim_tunnel: float = 0.02
    claim_gamble: float = 1.1  # against a tunnel with no card to spare
    # ... if the tickets need it
    claim: float = -1.41
    claim_hurry: float = 0.96  # for it, when their turns are running out
    claim_short: float = 0.45  # for a short link
    claim_busy: float = 0.14  # for one that many tickets use
    claim_joins: float = 0.04  # for each end on our own routes
    # ... and if not
    extra_claim: float = -1.69
    extra_owed: float = 1.0  # against it, when the tickets' turns are running out ...
    extra_owing: float = 1.09  # ... more if they lack cards ...
    extra_owing_wild: float = 0.62  # ... and for each wild then
    blocks: float = 0.15  # the chance that an unknown player ever claims ...
    block: float = 0.43  # for the gap in a rival's network
    block_piece: float = 0.23  # against that, for each piece
    # Choosing links that no ticket asks for
    extra_piece: float = -0.01  # what a piece costs, against the points of the longer routes
    extra_scarce: float = 1.15  # pieces that a turn can use, against one of the longer routes
    extra_trail: float = 0.52  # points for each piece that lengthens its trail, for a bonus of 10
    extra_onward: float = -0.22  # the share of that for the longest link beyond it
    extra_joins: float = 0.2  # for one that touches its routes
    extra_end: float = 0.69  # for one that starts the last round
    extra_stub: float = 0.29  # against one that just fails to
    extra_tunnel: float = 0.2
    extra_lacking: float = 1.13  # for each card that it lacks ...
    extra_lacking_early: float = 0.57  # ... less when most cards are yet to be drawn
    extra_unpaid: float = 0.31  # for lacking any, when few are
    extra_wild: float = 0.93
    extra_late: float = 1.65  # the share of its points that is lost if its cards come too late
    extra_draws: float = 0.77  # turns for each card that it lacks
    extra_time: float = 1.06  # no more are planned with fewer turns left
    # Drawing cards
    want_plan: float = 1.28
    want_many: float = 0.38  # more for each card of that colour that is lacking
    want_extra: float = 0.69
    want_many_extra: float = 0.08
    want_wild: float = 1.66  # a face-up wild that is not a whole turn
    want_ferry: float = 1.46  # more if a ferry lacks it
    want_last: float = 1.4  # a wild that is a whole turn, when one card is lacking
    blind: float = 0.0
    blind_spread: float = 0.19  # more by how much each colour is wanted
    blind_early: float = 0.65  # more by the share of the game that is left ...
    blind_hungry: float = 0.47  # ... and of the cards that are yet to be drawn
