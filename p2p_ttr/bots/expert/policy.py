"""How a player in a playout moves. It reads no rival's hand, and no pile.

Of a rival's plan it uses only what anyone could guess: a link with both ends on its routes.
"""

from p2p_ttr.bots.expert.extras import plan_extras
from p2p_ttr.bots.expert.last_turn import last_turn
from p2p_ttr.bots.expert.paying import CANNOT, build_station, claim, station_cards, wilds_for
from p2p_ttr.bots.expert.playout import NOT_YET, Playout
from p2p_ttr.bots.expert.routing import keep_tickets, make_plan, ticket_bonus, turns_to_come
from p2p_ttr.bots.expert.seat import Seat

_NEVER = -1e9
_TURNS_A_PIECE = 2  # a playout in which nobody can go on ends after this many, for each seat
_NEW_PLAN = 12  # cards drawn, after which the ways are chosen again to suit the hand


def play_out(game: Playout) -> int:
    """To the end of the game. It returns the number of turns that this took."""
    most = (game.tables.rules.pieces * _TURNS_A_PIECE + 10) * len(game.seats)
    turns = 0
    while game.turns_left and turns < most:
        seat = game.seats[game.turn]
        if game.turns_left == NOT_YET:
            Turn(game, seat).play()
        else:
            last_turn(game, seat)
        game.end_turn()
        turns += 1
    return turns


class Turn:
    """Shares the hand out among the planned links, then weighs each kind of move."""

    __slots__ = (
        "bills",
        "early",
        "firm",
        "firm_lacking",
        "free",
        "game",
        "lacking",
        "links",
        "loose",
        "seat",
        "slack",
        "spare",
        "turns",
        "wants",
    )

    def __init__(self, game: Playout, seat: Seat) -> None:
        if seat.stale or (seat.plan and seat.drawn - seat.planned_at >= _NEW_PLAN):
            make_plan(game, seat)
        habits = seat.habits
        self.game, self.seat = game, seat
        self.turns = turns_to_come(game, seat)
        self.early = min(self.turns * 1.3, seat.pieces) / game.tables.rules.pieces
        self.spare = seat.hand[:]  # by kind, once the links are paid for; below zero if it lacks
        self.bills: list[int] = []  # the colour for each link
        self.wants = [0.0] * len(self.spare)
        self.free, self.loose = seat.pieces, 0
        self.firm_lacking = self._share_out(seat.plan, habits.want_plan, habits.want_many)
        self.firm = self.spare[:]  # as `spare`, with only the tickets' links paid for
        self.slack = self.turns - len(seat.plan) - self.firm_lacking * habits.slack_draws
        free, extras = self.free, seat.extras
        if extras is None or (seat.drawn - seat.filled_at) * 3 > max(0, seat.pieces - seat.cards):
            seat.extras = extras = plan_extras(game, seat, self.spare, self.slack)
            seat.filled_at = seat.drawn
        self.links = seat.plan + extras
        self.lacking = self._share_out(extras, habits.want_extra, habits.want_many_extra)
        self.free = free
        wild = game.tables.wild
        if not game.tables.rules.face_up_wild_is_turn:
            self.wants[wild] += habits.want_wild / (1 + max(0, self.spare[wild]) / 2)
        elif self.lacking == 1 or (self.firm_lacking == 1 and self.slack < 3):
            self.wants[wild] = habits.want_last
        elif self.spare[wild] >= 0:
            self.wants[wild] = 0.0

    def play(self) -> None:
        game, seat, habits = self.game, self.seat, self.seat.habits
        if game.tickets_left and not seat.rushes and self._wants_tickets():
            keep_tickets(game, seat, game.offer(seat), game.tables.rules.keep)
            return
        rest = max(0.0, self.turns - len(self.links))
        full = min(1, seat.cards / max(1, seat.pieces))
        bar = habits.claim_early * self.early - habits.claim_hand * full
        bar -= habits.claim_paid * 3 / (3 + self.lacking) + habits.claim_race * 2 / (2 + rest)
        for card in game.row:
            if self.spare[card] < 0:
                bar += habits.claim_row
        score, link, colour = self._best_claim()
        if link >= 0 and (not self.lacking or game.stock < 2):
            bar = min(bar, score - 0.01)
        block = self._best_block()
        if block[0] > score:
            score, link, colour = block
        if score <= bar:
            if self.draw(second=False):
                self.draw(second=True)
        elif seat.colours[link]:
            claim(game, seat, link, colour, self.spare)
        else:
            build_station(game, seat, link, colour)

    def draw(self, *, second: bool) -> bool:
        """Takes one card, and says whether the turn goes on."""
        game, seat, habits, wants = self.game, self.seat, self.seat.habits, self.wants
        wild, whole_turn = game.tables.wild, game.tables.rules.face_up_wild_is_turn
        best, most = -1, habits.blind + habits.blind_early * self.early
        most += habits.blind_hungry * max(0, seat.pieces - seat.cards) / game.tables.rules.pieces
        for colour in range(wild):
            most += habits.blind_spread * wants[colour]
        for card in game.row:
            if wants[card] > most and not (card == wild and second and whole_turn):
                best, most = card, wants[card]
        if best < 0:
            game.draw_blind(seat)
            return True
        game.take(seat, best)
        self.spare[best] += 1
        if not self.spare[best]:
            wants[best] /= 4
        return best != wild or not whole_turn

    def _share_out(self, links: list[int], want: float, want_many: float) -> int:
        """Puts these links to the hand as well, and returns the cards that are lacking in all."""
        tables, seat, spare = self.game.tables, self.seat, self.spare
        wild = tables.wild
        for link in links:
            colours = seat.colours[link]
            if colours:
                cards = tables.cards[link]
                self.free -= tables.length[link]
                spare[wild] -= tables.ferry[link]
            else:
                colours, cards = tables.any_colour, station_cards(tables, seat)
            colour = colours[0]
            if len(colours) > 1:
                # The colour that covers it with least to spare, or else comes closest.
                for other in colours:
                    if spare[other] > spare[colour]:
                        if spare[colour] < cards:
                            colour = other
                    elif cards <= spare[other] < spare[colour]:
                        colour = other
            self.bills.append(colour)
            spare[colour] -= cards
            if tables.takes_wilds[link] and spare[colour] < 0:
                self.loose += min(cards, -spare[colour])
        lacking = 0
        for colour in range(wild):
            if spare[colour] < 0:
                lacking -= spare[colour]
                self.wants[colour] = max(self.wants[colour], want - want_many * spare[colour])
        if spare[wild] < 0:
            self.wants[wild] = seat.habits.want_ferry
            return lacking - spare[wild]
        return max(0, lacking - min(spare[wild], self.loose))

    def _best_claim(self) -> tuple[float, int, int]:
        game, seat, habits, hand = self.game, self.seat, self.seat.habits, self.seat.hand
        tables, firm, owed = game.tables, self.firm, len(seat.plan)
        best, best_link, best_colour = _NEVER, -1, 0
        wilds, near, junk = hand[tables.wild], 0, 0
        for other in game.seats:
            if other is not seat:
                near |= other.cities
        if tables.has_bundles:
            for colour in range(tables.wild):
                junk += max(0, firm[colour])
        hurry = 3 / (3 + max(0.0, self.slack)) if owed else 0.0
        wild_cost = habits.claim_wild * (1 if self.lacking else 0.2) * min(1.0, self.turns / 4)
        for place, link in enumerate(self.links):
            colour, extra = self.bills[place], place >= owed
            cards = max(0, firm[colour]) if extra else hand[colour]
            if not seat.colours[link]:
                paid = cards + wilds >= station_cards(tables, seat)
                if paid and ((best_link < 0 and self.slack < 3) or owed == 1):
                    best, best_link, best_colour = habits.claim + hurry, link, colour
                continue
            length = tables.length[link]
            if cards + wilds < length and not junk:
                continue
            usable = max(0, firm[tables.wild]) if extra else wilds
            used = wilds_for(tables, link, cards, usable, max(0, junk - max(0, firm[colour])))
            ends_game = seat.pieces - length <= tables.rules.last_round_at
            if used == CANNOT or (ends_game and owed - (not extra) > (not self.firm_lacking)):
                continue
            ends = tables.ends[link]
            used -= tables.ferry[link]
            score = (
                habits.claim_rich * tables.points[link] / tables.pace.turn / 4 - used * wild_cost
            )
            if extra:
                score += habits.extra_claim - hurry * habits.extra_owed
                if self.firm_lacking:
                    score -= hurry * (habits.extra_owing + used * habits.extra_owing_wild)
            else:
                score += habits.claim + habits.claim_hurry * hurry + habits.claim_short / length
                score += habits.claim_busy * tables.busy[link]
                if ends & seat.cities:
                    score += habits.claim_joins * (2 if ends & seat.cities == ends else 1)
            if ends & near:
                score += habits.claim_near
            if len(seat.colours[link]) > 2:
                score -= habits.claim_grey
            elif len(seat.colours[link]) > 1 and len(game.seats) >= tables.rules.doubles_from:
                score -= habits.claim_double
            if ends_game and len(self.links) > 1:
                score += habits.claim_ends
            if tables.tunnel[link]:
                reserve = hand[colour] + wilds - length
                score += habits.claim_tunnel - habits.claim_gamble / (1 + 3 * max(0, reserve))
                if reserve <= 0 and self.slack > 3:
                    self.lacking = max(1, self.lacking)
            if score > best:
                best, best_link, best_colour = score, link, colour
        return best, best_link, best_colour

    def _best_block(self) -> tuple[float, int, int]:
        game, seat, habits, firm = self.game, self.seat, self.seat.habits, self.firm
        tables = game.tables
        best, best_link, best_colour = _NEVER, -1, 0
        if not seat.blocks or len(game.seats) > 2:  # it would help the others as much as us
            return best, best_link, best_colour
        rival = game.seats[1 - game.turn]
        for link in rival.plan:
            ends, colours = tables.ends[link], seat.colours[link]
            if ends & rival.cities != ends or not colours or tables.length[link] > self.free:
                continue
            colour = colours[0]
            for other in colours:
                if firm[other] > firm[colour]:
                    colour = other
            score = habits.block - habits.block_piece * tables.length[link]
            used = wilds_for(tables, link, max(0, firm[colour]), max(0, firm[tables.wild]), 0)
            if score > best and used != CANNOT:
                best, best_link, best_colour = score, link, colour
        return best, best_link, best_colour

    def _wants_tickets(self) -> bool:
        seat, habits, tables = self.seat, self.seat.habits, self.game.tables
        owed, covered, pieces = len(seat.plan), seat.covered, tables.rules.pieces
        slack = max(0.0, self.slack - 1)
        room = min(
            1.0, self.free / (pieces * habits.more_pieces), slack / (pieces * habits.more_turns)
        )
        gain = habits.more_covered * covered * covered
        gain += room * (habits.more_near * covered + habits.more_room)
        prize = tables.mean_prize + habits.more_bonus * ticket_bonus(self.game, seat)
        gain *= prize / tables.pace.turn / 2
        gain += habits.more_hand * min(1.0, seat.cards / max(1, seat.pieces)) * room
        gain -= habits.more_owed * owed + habits.more_lacking * self.firm_lacking
        return gain > habits.more_bar + habits.more_late * 3 / (3 + slack)
