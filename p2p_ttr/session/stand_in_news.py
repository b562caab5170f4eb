"""Tells who has taken a seat over, stepped out or come back."""

from collections.abc import Iterator

from engine.phrases import phrase
from p2p_ttr.client.news import NewsLog, Tone
from p2p_ttr.rate_limit import RateLimit
from p2p_ttr.table import Table
from p2p_ttr.wire.pings import StandIn

CHANGES_AT_ONCE, CHANGE_EVERY = 6, 10.0  # for each seat; seconds


class StandInNews:
    """Each ping can bring a change. Past the limit, only the latest is told, and later."""

    def __init__(self, table: Table, news: NewsLog) -> None:
        self._table = table
        self._news = news
        self._told = [table.stand_ins.at(seat) for seat in range(len(table.roster.seats))]
        self._limits = [RateLimit(CHANGES_AT_ONCE, 1 / CHANGE_EVERY) for _ in self._told]

    def tell(self, now: float) -> None:
        for seat, old in enumerate(self._told):
            new = self._table.stand_ins.at(seat)
            if new != old and self._limits[seat].take(now):
                self._told[seat] = new
                for text, tone in self._notices(old, new):
                    self._news.notice(text, tone)

    def _notices(self, old: StandIn, new: StandIn) -> Iterator[tuple[str, Tone]]:
        table, listed = self._table, self._table.roster.names[new.seat]
        name = new.latecomer or listed
        if old.latecomer not in ("", new.latecomer):
            yield phrase("A bot has taken over {name}'s seat.", name=old.latecomer), Tone.ALERT
        if new.latecomer not in ("", old.latecomer):
            text = phrase("{name} takes over {seat}'s seat from a bot.", name=name, seat=listed)
            yield text, Tone.ALERT
            redealt = table.replica.protocol_state.redealt
            if new.seat in redealt and len(redealt) < len(self._told):
                text = phrase(
                    "{name} can't win, as that seat was dealt new cards and tickets.", name=name
                )
                yield text, Tone.ALERT
        if new.bot and not old.bot:
            yield phrase("A bot plays for {name} for now.", name=name), Tone.NOTICE
        elif old.bot and not new.bot and table.stand_ins.has_person(new.seat):
            yield phrase("{name} is playing again.", name=name), Tone.NOTICE
