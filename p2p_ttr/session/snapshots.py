"""Describes a table: its overview, and its news."""

import math
import time
from collections.abc import Callable, Iterable
from dataclasses import replace

from engine import View
from engine.events import Moved
from engine.phrases import phrase, series
from maps.boxes import box_of
from p2p_ttr.client.differences import differences
from p2p_ttr.client.news import EventReader, NewsLog, Tone
from p2p_ttr.client.snapshot import HoldUp, Progress, Reach, SeatInfo, Snapshot, Stage
from p2p_ttr.client.standings import Result
from p2p_ttr.session.bot_seats import bot_level
from p2p_ttr.session.crew import Crew
from p2p_ttr.session.stand_in_news import StandInNews
from p2p_ttr.session.subscription import Overview, own_seats
from p2p_ttr.table import Table
from p2p_ttr.table.presence import SLOW_AFTER
from p2p_ttr.wire.messages import Blinded, Hello, Mix, MixProofs, Reveal, Shares
from p2p_ttr.wire.roster import read_board


class SnapshotMaker:
    def __init__(self, table: Table, news_log: NewsLog, crew: Crew) -> None:
        self._table = table
        self._replica = table.replica
        self._roster = roster = table.roster
        self._news_log = news_log
        self._crew = crew
        self._events = EventReader(roster.board, roster.names)
        self._views: dict[int | None, View] = {}
        self._views_of: object = None
        self._away_since: dict[int, float] = {}
        self._thinkers: set[int] = set()
        self._unneeded_at = time.monotonic()  # as a relay
        self._gone = self._replica.gone
        self._stand_in_news = StandInNews(table, news_log)
        self._resumed = self._replica.step > 0
        self._differences = differences(roster.board, box_of(roster.board), roster.terms)
        self._narrate(old=True)
        printed = read_board(roster.header.map_text, roster.header.edition)
        if changes := series(differences(roster.board, printed, roster.terms)):
            news_log.notice(phrase("Not as in the box: {changes}.", changes=changes))

    def tell(self) -> None:
        """Brings the feed up to date."""
        self._stand_in_news.tell(time.monotonic())
        self._narrate(old=False)
        table, replica = self._table, self._replica
        for peer, member in enumerate(self._roster.members):
            awaited = replica.round and peer not in table.ballot.farewells
            absence = table.absence(peer) if awaited else None
            if peer in replica.gone and peer not in self._gone:
                self._away_since.pop(peer, None)
                for seat in self._roster.people_at(peer):
                    name = self._roster.names[seat]
                    text = phrase("A bot has taken over {name}'s seat.", name=name)
                    self._news_log.notice(text, Tone.ALERT)
            is_lost = absence is not None and table.is_lost(peer)
            self._tell_absence(peer, absence if is_lost else None, bool(awaited))
            if absence is None or peer in self._away_since:
                self._thinkers.discard(peer)
            elif peer not in self._thinkers:
                self._thinkers.add(peer)
                self._news_log.notice(phrase("{name} is still thinking.", name=member.name))
        self._gone = replica.gone

    @property
    def has_left(self) -> bool:
        """If all hand over at once, nobody stays to hear them."""
        table = self._table
        all_left = table.ballot.farewells.keys() >= set(self._replica.live)
        return table.has_left or (all_left and table.me is not None)

    def overview(
        self, asked: Callable[[int], int | None], result: Result | None, record: str
    ) -> Overview:
        roster, views, wishes = self._roster, self._current_views(), self._wishes()
        view, me = views.get(None), self._table.me
        stage = Stage.OVER if result else Stage.PLAYING if view else Stage.DEALING
        names = result.names if result else self._table.stand_ins.names
        clock, owners = self._table.clock.shown, self._replica.live
        unseated = (
            peer for peer in owners if peer != me and roster.members[peer].name not in names
        )
        public = Snapshot(
            stage=Stage.LEFT if self.has_left else stage,
            board=roster.board,
            seats=tuple(self._seat_info(seat, name, wishes) for seat, name in enumerate(names)),
            game=roster.game.hex(),
            record=record,
            view=view,
            progress=None if result else self._progress(dealing=view is None),
            waiting_for=self._names(sorted({*self._away_since, *self._thinkers})),
            clock=None if clock is None else math.ceil(clock),
            hold_up=HoldUp() if result else self._hold_up(),
            keeps_leavers_cards=roster.protocol > 1,
            terms=roster.terms,
            differences=self._differences,
            result=result,
            people=self._crew.people,
            laptop="" if me is None else roster.members[me].name,
            other_laptops=self._names(peer for peer in owners if peer != me),
            unseated=tuple(self._owner_info(peer, wishes) for peer in unseated),
            open_seats=() if result else self._crew.open_seats,
            older_table=roster.protocol == 1,
        )
        people = (
            replace(own, view=views.get(own.seat), asked=asked(own.seat))
            for own in own_seats(public.people)
        )
        return Overview(public, tuple(people))

    def _tell_absence(self, peer: int, absence: float | None, awaited: bool) -> None:
        table, name = self._table, self._roster.members[peer].name
        if absence is not None and peer not in self._away_since:
            self._away_since[peer] = time.time() - absence
            self._news_log.notice(phrase("{name} is out of reach.", name=name))
            unlinked = table.presence.was_never_linked(peer) and not table.left_behind_by
            if unlinked and table.me is not None:
                self._news_log.notice(
                    phrase(
                        "If {name}'s game is running, a firewall is in the way. "
                        "Allow ttr-peer through it on either laptop.",
                        name=name,
                    )
                )
        elif absence is None and peer in self._away_since:
            del self._away_since[peer]
            if awaited:
                self._news_log.notice(phrase("{name} is back.", name=name))

    def _hold_up(self) -> HoldUp:
        table, now = self._table, time.monotonic()
        relayed_for, ends_at = table.relayed_for, table.hurry.ends_at
        if not relayed_for:
            self._unneeded_at = now
        return HoldUp(
            seconds_left=None if ends_at is None else max(0, math.ceil(ends_at - now)),
            unconfirmed=self._names(
                table.confirmation.awaited if table.turns.owes_a_choice else ()
            ),
            left_behind_by=self._names(table.left_behind_by),
            ending_with=self._names(table.waiting.ending_holders),
            relayed_for=self._names(relayed_for if now - self._unneeded_at > SLOW_AFTER else ()),
        )

    def _names(self, peers: Iterable[int]) -> tuple[str, ...]:
        return tuple(self._roster.members[peer].name for peer in peers)

    def _narrate(self, old: bool) -> None:
        if game := self._replica.game:
            seats = self._crew.seats
            self._events.names = self._table.stand_ins.names
            mine = [held if seat in seats else None for seat, held in enumerate(game.holdings)]
            for news in self._events.read(game.state, mine):
                self._news_log.event(news, self._replica.event_steps, old)

    def _current_views(self) -> dict[int | None, View]:
        replica, game = self._replica, self._replica.game
        if game and (replica.step, self._crew.seats) != self._views_of:
            self._views_of = replica.step, self._crew.seats
            if self._views or not game.needs or any(isinstance(e, Moved) for e in game.state.log):
                self._views = {seat: game.view(seat) for seat in (None, *self._crew.seats)}
        return self._views

    def _seat_info(self, seat: int, name: str, wishes: dict[str, tuple[int, ...]]) -> SeatInfo:
        listed, stand_in = self._roster.seats[seat], self._table.stand_ins.at(seat)
        peer = self._replica.protocol_state.runners[seat]
        is_heirs_bot = peer != listed.peer and not stand_in.latecomer
        laptop = self._owner_info(peer, {} if is_heirs_bot else wishes)
        return replace(
            laptop,
            name=name,
            bot="" if stand_in.latecomer else bot_level(self._table, seat),
            stand_in=is_heirs_bot and not listed.bot,
            thinking=laptop.thinking and not is_heirs_bot,
            in_place_of=listed.name if stand_in.latecomer else "",
            autopilot=stand_in.bot,
            colour=listed.colour,
        )

    def _owner_info(self, peer: int, wishes: dict[str, tuple[int, ...]]) -> SeatInfo:
        owner = self._roster.members[peer].name
        return SeatInfo(
            name=owner,
            link=self._link(peer),
            away_since=self._away_since.get(peer),
            thinking=peer in self._thinkers,
            retire_votes=tuple(name for name, wish in wishes.items() if peer in wish),
            laptop=owner,
        )

    def _link(self, peer: int) -> Reach:
        presence = self._table.presence
        if peer == self._table.me:
            return Reach.HERE
        if peer in self._away_since or presence.is_away(peer):
            return Reach.AWAY
        # On coming in, we take peers to be here before their first ping; on resuming, we can't.
        expected = not self._resumed and presence.silence(peer) < SLOW_AFTER
        return Reach.HERE if expected or presence.is_here(peer) else Reach.SLOW

    def _wishes(self) -> dict[str, tuple[int, ...]]:
        """Whom each player wants to go on without."""
        table, members = self._table, self._roster.members
        wishes = {peer: ping.wish for peer, ping in table.presence.pings.items()}
        if table.me is not None:
            wishes[table.me] = table.ballot.wish
        return {members[peer].name: wishes.get(peer, ()) for peer in self._replica.live}

    def _progress(self, dealing: bool) -> Progress | None:
        replica = self._replica
        if replica.round is None:
            return None
        live, kind = replica.live, replica.round.payload
        waiting = tuple(self._roster.members[peer].name for peer in replica.missing)
        done = len(replica.accepted) / len(replica.round.owed)
        if kind is Reveal:
            return Progress(phrase("Auditing the game"), done, waiting)
        if kind is Hello:
            return Progress(phrase("Agreeing on keys"), 0.05 * done, waiting)
        if kind is Mix:
            place = live.index(replica.round.owed[0])
            return Progress(phrase("Shuffling"), 0.05 + 0.25 * place / len(live), waiting)
        if kind is MixProofs:
            return Progress(phrase("Checking the shuffles"), 0.3 + 0.6 * done, waiting)
        if kind in (Shares, Blinded) and (dealing or replica.protocol_state.orphans):
            return Progress(phrase("Dealing"), 0.9 + 0.1 * done, waiting)
        return None
