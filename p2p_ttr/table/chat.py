"""Passes on each chat line once."""

from collections import defaultdict

from p2p_ttr.rate_limit import RateLimit
from p2p_ttr.table.effects import Said
from p2p_ttr.table.presence import Beats
from p2p_ttr.text import MAX_CHAT, clean
from p2p_ttr.wire.pings import Chat, SeatChat
from p2p_ttr.wire.roster import Roster

CHAT_BURST, CHAT_RATE = 5, 1.0


class ChatFilter:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._heard = defaultdict[int, Beats](Beats)
        self._limits = defaultdict[int, RateLimit](lambda: RateLimit(2 * CHAT_BURST, CHAT_RATE))

    def hear(self, peer: int, chat: Chat | SeatChat, now: float) -> Said | None:
        if isinstance(chat, SeatChat) and chat.seat not in self._roster.people_at(peer):
            return None
        if not self._heard[peer].take(chat.run, chat.number):
            return None
        seat = chat.seat if isinstance(chat, SeatChat) else self._roster.seat_of(peer)
        text = clean(chat.text, MAX_CHAT)
        return Said(peer, text, seat) if text and self._limits[peer].take(now) else None
