"""Passes on each chat line and each nudge once."""

from collections import defaultdict

from p2p_ttr.rate_limit import RateLimit
from p2p_ttr.table.effects import Rang, Said
from p2p_ttr.table.log.replica import Replica
from p2p_ttr.table.presence import Beats
from p2p_ttr.table.stand_ins import StandIns
from p2p_ttr.text import MAX_CHAT, clean
from p2p_ttr.wire.pings import Chat, Ring, SeatChat

CHAT_BURST, CHAT_RATE = 5, 1.0
NUDGE_EVERY = 10.0  # seconds, from one laptop


class ChatFilter:
    def __init__(self, replica: Replica, stand_ins: StandIns) -> None:
        self._replica = replica
        self._stand_ins = stand_ins
        self._heard = defaultdict[int, Beats](Beats)
        self._limits = defaultdict[int, RateLimit](lambda: RateLimit(2 * CHAT_BURST, CHAT_RATE))
        self._rings = defaultdict[int, RateLimit](lambda: RateLimit(2, 1 / NUDGE_EVERY))

    def hear(self, peer: int, chat: Chat | SeatChat | Ring, now: float) -> Said | Rang | None:
        replica = self._replica
        seat = None if isinstance(chat, Chat) else chat.seat
        if seat is None:
            seat = replica.roster.seat_of(peer)
        elif not self._is_person_at(peer, seat):
            return None
        if not self._heard[peer].take(chat.run, chat.number):
            return None
        if isinstance(chat, Ring):
            to = tuple(at for at in replica.game.deciders if at in chat.to) if replica.game else ()
            return Rang(peer, seat, to) if to and self._rings[peer].take(now) else None
        text = clean(chat.text, MAX_CHAT)
        return Said(peer, text, seat) if text and self._limits[peer].take(now) else None

    def _is_person_at(self, peer: int, seat: int) -> bool:
        runners = self._replica.protocol_state.runners
        return runners[seat : seat + 1] == [peer] and self._stand_ins.has_person(seat)
