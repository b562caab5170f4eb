"""Guesses at all that is hidden: hands, tickets, and the order of the piles."""

from dataclasses import dataclass
from random import Random

from p2p_ttr.bots.expert.guessing import TicketOdds
from p2p_ttr.bots.expert.playout import Playout
from p2p_ttr.bots.expert.policy import Turn
from p2p_ttr.bots.expert.routing import make_plan


@dataclass
class Secrets:
    """What is to be guessed of one seat."""

    seat: int
    cards: int
    tickets: TicketOdds
    offered: int
    long_offered: int  # of those
    rushes: float  # the chance that it will draw no more tickets
    suited: float  # the chance that it holds a card that its plan would otherwise lack


@dataclass
class Worlds:
    known: Playout  # with no piles, and no secrets but the known ones
    secrets: list[Secrets]
    cards: list[int]  # in the deck, or hidden in a hand
    later: list[int]  # what is drawn after those
    seen_tickets: list[int]
    seed: int

    def guess(self, sample: int) -> Playout:
        rng = Random(self.seed + sample)
        game, cards, gone = self.known.copy(), shuffled(self.cards, rng), self.seen_tickets[:]
        for secrets in self.secrets:
            seat = game.seats[secrets.seat]
            for _ in range(secrets.cards):
                seat.hand[cards.pop()] += 1
            seat.tickets = secrets.tickets.guess(rng, gone)
            seat.rushes = rng.random() < secrets.rushes
            seat.blocks = rng.random() < seat.habits.blocks
            gone += seat.tickets
            make_plan(game, seat)
            _suit_hand(game, secrets, self.known.seats[secrets.seat].hand, cards, rng)
        cards = shuffled(cards, rng) if game.taken else cards
        pile = shuffled([ticket for ticket in game.tables.pile if ticket not in gone], rng)
        for secrets in self.secrets:
            offer: list[int] = []
            if secrets.long_offered:
                long = [ticket for ticket in game.tables.long_pile if ticket not in gone]
                offer = shuffled(long, rng)[: secrets.long_offered]
                gone += offer
            while pile and len(offer) < secrets.offered:
                offer.append(pile.pop())
            game.seats[secrets.seat].offer = offer
        start = int(rng.random() * len(self.later))
        game.endless = self.later[start:] + self.later[:start]
        game.tunnel_deck = game.endless + shuffled(cards, rng) if game.tables.has_tunnels else []
        cards, orders = game.endless + cards, len(game.seats) + 1
        game.deck = cards[::orders]
        for number, seat in enumerate(game.seats):
            seat.deck = cards[number + 1 :: orders]
            cut = len(pile) * number // len(game.seats)
            seat.pile = pile[cut:] + pile[:cut]
        return game


def _suit_hand(
    game: Playout, secrets: Secrets, shown: list[int], deck: list[int], rng: Random
) -> None:
    """A player builds what its hand can pay for, so idle cards change places with lacking ones."""
    seat = game.seats[secrets.seat]
    if not secrets.suited:
        return
    spare = Turn(game, seat).spare
    for colour in range(game.tables.wild):
        for _ in range(-spare[colour]):
            if rng.random() < secrets.suited and colour in deck:
                for idle in range(game.tables.wild):
                    if spare[idle] > 0 and seat.hand[idle] > shown[idle]:
                        deck[deck.index(colour)] = idle
                        spare[idle] -= 1
                        seat.hand[idle] -= 1
                        seat.hand[colour] += 1
                        break


def shuffled(items: list[int], rng: Random) -> list[int]:
    """Only `random` is promised to give the same numbers in every Python."""
    items = items[:]
    for place in range(len(items) - 1, 0, -1):
        other = int(rng.random() * (place + 1))
        items[place], items[other] = items[other], items[place]
    return items
