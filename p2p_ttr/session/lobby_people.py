"""Keeps the list of this laptop's people in step with the seats that a lobby gives them."""

from collections.abc import Iterable

from engine.phrases import phrase
from p2p_ttr.client.news import NewsLog
from p2p_ttr.client.snapshot import LocalPerson
from p2p_ttr.session.people import People

SEAT_PATIENCE = 10.0  # seconds. A host does not say no; another guest was just quicker.


class SeatWatch:
    def __init__(self, news: NewsLog) -> None:
        self._news = news
        self._give_up_at: dict[int, float] = {}

    def drop_unseated(self, people: People, seen: tuple[LocalPerson, ...], now: float) -> bool:
        """Those whom the host has removed, or does not seat. Returns whether there were any."""
        dropped = False
        for person in seen:
            if person.seat is not None:
                self._give_up_at[person.number] = 0.0
            elif now >= self._give_up_at.setdefault(person.number, now + SEAT_PATIENCE):
                people.remove(person.number)
                self._news.refusal(no_seat_text(person.name))
                dropped = True
        return dropped

    def keep_only(self, people: Iterable[int]) -> None:
        self._give_up_at = {n: self._give_up_at[n] for n in people if n in self._give_up_at}


def no_seat_text(name: str) -> str:
    return phrase("The table has no seat for {name}.", name=name)
