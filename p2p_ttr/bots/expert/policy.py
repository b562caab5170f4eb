"""How a player in a playout moves. It reads no rival's hand, and no pile.

Of a rival's plan it uses only what anyone could guess: a link with both ends on its routes.
"""

from p2p_ttr.bots.expert.extras import list_extras
from p2p_ttr.bots.expert.last_turn import last_turn
from p2p_ttr.bots.expert.paying import CANNOT, build_station, claim, station_cards, wilds_for
from p2p_ttr.bots.expert.playout import NOT_YET, Playout
from p2p_ttr.bots.expert.routing import keep_tickets, make_plan, turns_to_come
from p2p_ttr.bots.expert.seat import Seat

_NEVER = -1e9
_TURNS_A_PIECE = 2  # a playout in which nobody can go on ends after this many, for each seat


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
    """Shares the hand out among the links of the plan, then weighs each kind of move."""

    __slots__ = (
        "bills",
        "early",
        "extra",
        "extra_colour",
        "extra_rate",
        "free",
        "game",
        "lacking",
        "seat",
        "spare",
        "turns",
        "wants",
    )

    def __init__(self, game: Playout, seat: Seat) -> None:
        if seat.stale:
            make_plan(game, seat)
        self.game, self.seat = game, seat
        self.turns = turns_to_come(game, seat)
        self.early = min(self.turns * 1.3, seat.pieces) / game.tables.rules.pieces
        self.spare = seat.hand[:]  # by kind, once the plan is paid for; below zero if it lacks
        self.bills: list[int] = []  # the colour for each link of the plan
        self.free = seat.pieces
        self.wants = [0.0] * len(self.spare)
        self.lacking = 0
        self.extra, self.extra_colour, self.extra_rate = -1, 0, 0.0
        self._share_out()
        self._pick_extra()

    def play(self) -> None:
        game, seat, habits = self.game, self.seat, self.seat.habits
        bar = habits.claim_early * self.early - habits.claim_hand * seat.cards / 10
        for card in game.row:
            if self.wants[card] >= habits.want_plan:
                bar += habits.claim_row
        score, link, colour = self._best_of_plan()
        if not self.lacking and link >= 0:
            bar = min(bar, score - 0.01)
        if self.extra >= 0 and (other := self._extra_score()) > score:
            score, link, colour = other, self.extra, self.extra_colour
        block = self._best_block()
        if block[0] > score:
            score, link, colour = block
        if game.tickets_left and not seat.rushes and self._wants_tickets():
            keep_tickets(game, seat, game.offer(seat), game.tables.rules.keep)
        elif score <= bar:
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
        for want in wants:
            if want > 0:
                most += habits.blind_spread
        for card in game.row:
            if wants[card] > most and not (card == wild and second and whole_turn):
                best, most = card, wants[card]
        if best < 0:
            game.draw_blind(seat)
            return True
        game.take(seat, best)
        self.spare[best] += 1
        if not self.spare[best] or self.spare[best] > 5:
            wants[best] /= 2
        return best != wild or not whole_turn

    def _share_out(self) -> None:
        tables, seat, habits, spare = self.game.tables, self.seat, self.seat.habits, self.spare
        wild = tables.wild
        loose = 0  # cards for which a wild may stand in
        for link in seat.plan:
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
                loose += min(cards, -spare[colour])
            if tables.tunnel[link] and spare[colour] <= 0:
                self.wants[wild] = habits.want_ferry
        lacking = 0
        for colour in range(wild):
            if spare[colour] < 0:
                lacking -= spare[colour]
                self.wants[colour] = habits.want_plan - habits.want_many * spare[colour]
        if spare[wild] < 0:
            self.wants[wild] = habits.want_ferry
            lacking -= spare[wild]
        else:
            used = min(spare[wild], loose)
            lacking -= used
            spare[wild] -= used
        self.lacking = lacking
        if not tables.rules.face_up_wild_is_turn:
            self.wants[wild] += habits.want_wild / (1 + max(0, spare[wild]) / 2)
        elif lacking == 1 or spare[wild] < 0:
            self.wants[wild] += habits.want_last
        else:
            self.wants[wild] = 0.0

    def _pick_extra(self) -> None:
        """The one with the most points for the turns that it still takes."""
        game, seat, habits, spare = self.game, self.seat, self.seat.habits, self.spare
        tables = game.tables
        extras = seat.extras
        if extras is None:
            seat.extras = extras = list_extras(game, seat)
        fullest = 0
        for colour in range(1, tables.wild):
            if spare[colour] > spare[fullest]:
                fullest = colour
        wilds = spare[tables.wild] if spare[tables.wild] > 0 else 0
        time = self.turns - len(seat.plan) - self.lacking / 2
        held_cost = habits.extra_held * min(1.0, 3 * self.early)
        wild_cost = habits.extra_wild * min(1.0, 3 * self.early)
        rates, gone = [0.0] * tables.wild, 0
        for link, worth in extras:
            colours = seat.colours[link]
            if not colours:
                gone += 1
                continue
            colour = fullest if len(colours) > 2 else colours[0]
            if spare[colours[-1]] > spare[colour]:
                colour = colours[-1]
            cards = tables.cards[link]
            held = 0 if spare[colour] < 0 else spare[colour] if spare[colour] < cards else cards
            short = tables.length[link] - held
            turns = 1 + held * held_cost
            if wilds and short and tables.takes_wilds[link]:
                used = wilds if wilds < short else short
                turns += used * wild_cost
                short -= used
            rate = worth / (turns + short * habits.extra_lacking)
            if short and 1.5 + short * 0.6 > time:
                rate /= 3 + short - max(0.0, time)
            if held < cards and rate > rates[colour]:
                rates[colour] = rate
            if rate > self.extra_rate:
                self.extra, self.extra_colour, self.extra_rate = link, colour, rate
        if gone * 3 > len(extras):
            seat.extras = None
        if self.extra >= 0:
            for colour, rate in enumerate(rates):
                if rate and not self.wants[colour]:
                    share = rate / self.extra_rate
                    self.wants[colour] = habits.want_extra * share * share * (share > 0.6)

    def _best_of_plan(self) -> tuple[float, int, int]:
        game, seat, habits, hand = self.game, self.seat, self.seat.habits, self.seat.hand
        tables = game.tables
        best, best_link, best_colour = _NEVER, -1, 0
        if not seat.plan:
            return best, best_link, best_colour
        wilds, near, junk = hand[tables.wild], 0, 0
        for other in game.seats:
            if other is not seat:
                near |= other.cities
        if tables.has_bundles:
            for colour in range(tables.wild):
                junk += max(0, self.spare[colour])
        slack = self.turns - len(seat.plan) - self.lacking / 2
        base = habits.claim + habits.claim_hurry * 3 / (3 + (slack if slack > 0 else 0.0))
        for place, link in enumerate(seat.plan):
            colour = self.bills[place]
            if not seat.colours[link]:
                paid = hand[colour] + wilds >= station_cards(tables, seat)
                if paid and ((best_link < 0 and slack < 3) or len(seat.plan) == 1):
                    best, best_link, best_colour = base, link, colour
                continue
            others = junk - max(0, self.spare[colour]) if junk else 0
            used = wilds_for(tables, link, hand[colour], wilds, others)
            if used == CANNOT:
                continue
            length, ends = tables.length[link], tables.ends[link]
            ends_game = seat.pieces - length <= tables.rules.last_round_at
            if ends_game and len(seat.plan) > 1 and self.lacking:
                continue
            score = base + habits.claim_short / length + habits.claim_busy * tables.busy[link]
            score -= habits.claim_wild * (used - tables.ferry[link]) * (1 if self.lacking else 0.2)
            if ends & near:
                score += habits.claim_near
            if ends & seat.cities:
                score += habits.claim_joins * (2 if ends & seat.cities == ends else 1)
            if len(seat.colours[link]) > 2:
                score -= habits.claim_grey
            if tables.tunnel[link] and hand[colour] + wilds <= length:
                if slack > 3:
                    self.wants[colour] = max(self.wants[colour], habits.want_plan)
                    self.lacking = max(1, self.lacking)
                score -= habits.claim_gamble
            if score > best:
                best, best_link, best_colour = score, link, colour
        return best, best_link, best_colour

    def _spare_wilds_for(self, link: int, colour: int) -> int:
        """As `wilds_for`, with only the cards that the plan leaves."""
        tables, spare, others = self.game.tables, self.spare, 0
        if tables.bundles[link]:
            for other in range(tables.wild):
                if other != colour and spare[other] > 0:
                    others += spare[other]
        return wilds_for(tables, link, max(0, spare[colour]), max(0, spare[tables.wild]), others)

    def _extra_score(self) -> float:
        tables, seat, habits, link = self.game.tables, self.seat, self.seat.habits, self.extra
        if tables.length[link] > self.free:
            seat.extras = None
            return _NEVER
        if self._spare_wilds_for(link, self.extra_colour) == CANNOT:
            return _NEVER
        owed = len(seat.plan)
        ends_game = seat.pieces - tables.length[link] <= tables.rules.last_round_at
        if ends_game and (owed > 1 or self.lacking):
            return _NEVER
        score = habits.extra_claim + habits.extra_rate * self.extra_rate / tables.pace.turn
        score += habits.claim_hurry * 3 / (2 + self.turns) if not owed else 0.0
        cards = seat.hand[self.extra_colour] + seat.hand[tables.wild]
        if tables.tunnel[link] and cards <= tables.length[link]:
            score -= habits.claim_gamble
        return score - habits.extra_owed * (owed + self.lacking / 2) * 10 / (3 + self.turns)

    def _best_block(self) -> tuple[float, int, int]:
        game, seat, habits, spare = self.game, self.seat, self.seat.habits, self.spare
        tables = game.tables
        best, best_link, best_colour = _NEVER, -1, 0
        if len(game.seats) > 2:
            return best, best_link, best_colour  # it would help the others as much as us
        rival = game.seats[1 - game.turn]
        for link in rival.plan:
            ends, colours = tables.ends[link], seat.colours[link]
            if ends & rival.cities != ends or not colours or tables.length[link] > self.free:
                continue
            colour = colours[0]
            for other in colours:
                if spare[other] > spare[colour]:
                    colour = other
            score = habits.block - habits.block_piece * tables.length[link]
            if score > best and self._spare_wilds_for(link, colour) != CANNOT:
                best, best_link, best_colour = score, link, colour
        return best, best_link, best_colour

    def _wants_tickets(self) -> bool:
        seat, habits, tables = self.seat, self.seat.habits, self.game.tables
        owed, covered, pieces = len(seat.plan), seat.covered, tables.rules.pieces
        slack = self.turns - 1 - owed - self.lacking / 2
        room = min(
            1.0, self.free / (pieces * habits.more_pieces), slack / (pieces * habits.more_turns)
        )
        room = max(0.0, room)
        gain = habits.more_covered * covered * covered
        gain += room * (habits.more_near * covered + habits.more_room)
        gain *= (tables.mean_prize + tables.rules.most_tickets_bonus / 4) / tables.pace.turn / 2
        gain -= habits.more_owed * owed + habits.more_lacking * self.lacking
        return gain > habits.more_bar + habits.more_late * 3 / (3 + max(0.0, slack))
