"""One game under way: joins its table to the disk, the links and the bots."""

import time
from collections.abc import Callable

from engine.phrases import phrase
from engine.state import Phase
from p2p_ttr.client.commands import GameCommand, HandOver, MakeMove, VoteOut
from p2p_ttr.client.news import NewsLog, Tone
from p2p_ttr.client.pace import Nudge
from p2p_ttr.client.people import Autopilot
from p2p_ttr.client.snapshot import DECISIONS_IN_A_GAME
from p2p_ttr.client.standings import Result
from p2p_ttr.client.tally import Tally
from p2p_ttr.net import Address, TableInfo
from p2p_ttr.review.results import result_of
from p2p_ttr.review.scores import scores_of, tally_of
from p2p_ttr.session.alerts import Alerts
from p2p_ttr.session.bot_seats import BotSeats
from p2p_ttr.session.crew import Crew
from p2p_ttr.session.links import Links
from p2p_ttr.session.lobby_people import no_seat_text
from p2p_ttr.session.people import People
from p2p_ttr.session.plans import Setup
from p2p_ttr.session.snapshots import SnapshotMaker
from p2p_ttr.session.subscription import Overview
from p2p_ttr.store.game_files import GameFiles
from p2p_ttr.store.games import saved_games
from p2p_ttr.store.scores import keep_scores
from p2p_ttr.store.seat_folder import SeatFolder
from p2p_ttr.table import Table
from p2p_ttr.table.effects import Journal, Notice, Rang, Record, Said, Send

LINGER = 8.0  # seconds after the result, for a peer that was killed just before it
_SPREAD_EVIDENCE = 2.5
_TIME_TO_LINK = 5.0  # for those who stay, before we give up on leaving


class RunningGame:
    def __init__(
        self,
        folder: SeatFolder,
        files: GameFiles,
        setup: Setup,
        news: NewsLog,
        send: Callable[[bytes, bytes], None],
        wake: Callable[[], None],
    ) -> None:
        run = _next_run(folder.notes.run)
        folder.update(run=run)
        self.table = Table(files.replica, files.identity, time.monotonic(), run, files.past)
        self.folder = folder
        self.roster = files.replica.roster
        self.result: Result | None = None
        self.tally = Tally()  # once there is a result
        self._files = files
        self._news = news
        self._send = send
        self._wake = wake
        if (me := self.table.me) is not None:
            folder.update(name=self.roster.members[me].name)
            for name in People(folder).sit_down(self.roster, me):
                news.refusal(no_seat_text(name))
        self.crew = Crew(self.table, People(folder), setup.auto)
        self.table.stand_ins.own = self.crew.stand_ins
        self._bots = BotSeats(self.table, self.crew, setup, folder.secrets.seed, wake)
        self._snapshots = SnapshotMaker(self.table, news, self.crew)
        self._alerts = Alerts(self.table, news, str(folder.record))
        self._ended_at = 0.0  # with a result or a failure
        self._leave_by: float | None = None
        self._rested_at = -1  # the step at which the table last had nothing left to do
        self._left_before = folder.notes.finished and self.table.me in self.table.ballot.farewells
        for report in files.reports:
            news.notice(report, Tone.ALERT)

    def work(self) -> bool:
        """One piece of work, or False. Raises Failure when the game can't go on here."""
        self._keep_time()
        busy = self._bots.work() | self.answer()
        self._snapshots.tell()
        if not busy:
            self._rested_at = self.table.replica.step
            self._take_stock()
        return busy

    def receive(self, link: bytes, frame: bytes) -> None:
        self.table.tick(time.monotonic())
        self.table.receive(link, frame)

    def obey(self, seat: int | None, command: GameCommand) -> None:
        self.table.stand_ins.own = self.crew.stand_ins
        match command:
            case MakeMove():
                # Else the step has ended another way since.
                if seat is not None and command.asked == self._decision(seat):
                    self.table.choose(seat, command.action)
            case VoteOut():
                for peer, member in enumerate(self.roster.members):
                    if member.name == command.name:
                        self.table.wish_retired(peer)
            case Autopilot() if command.person is not None:
                self.crew.set_autopilot(command.person, command.level or "")
            case Nudge():
                self.table.nudge(command.seats, seat)
            case HandOver():
                self._leave_by = time.monotonic() + _TIME_TO_LINK
                self._leave_unless_needed()

    def overview(self) -> Overview:
        return self._snapshots.overview(self.asked, self.result, str(self.folder.record))

    def table_info(self, links: Links) -> TableInfo | None:
        roster, seats = self.roster, len(self.roster.seats)
        if self.table.me is None:
            return None
        host, title = roster.members[self.table.replica.live[0]].name, roster.board.title
        table_id = roster.header.table.hex()
        return TableInfo(
            table_id, host, title, seats, seats, True, roster.protocol, links.key, links.mesh.port
        )

    def lacks_links(self, links: Links) -> bool:
        table, members = self.table, self.roster.members
        wanted = [members[peer].link_key for peer in table.replica.live if peer != table.me]
        linked = map(links.mesh.linked, wanted)
        return self.result is None and not (any(linked) if table.me is None else all(linked))

    def is_needed(self, links: Links) -> bool:
        """Would leaving now keep the end of the game, or the proof of a cheat, from anyone?"""
        if self.table.turns.halted:
            return links.is_watched or time.monotonic() < self._ended_at + _SPREAD_EVIDENCE
        may_return = bool(self.table.laggards) and time.monotonic() < self._ended_at + LINGER
        awaited = links.is_watched or may_return or not self.table.others_are_done
        return self.result is not None and awaited

    def give_up_seat(self, links: Links) -> tuple[Address, ...]:
        """To watch those who went on without us. Returns their doors; with none, the seat stays."""
        keys = [self.roster.members[peer].link_key for peer in self.table.left_behind_by]
        doors = tuple(door for key in keys for door in links.doors_of(key))
        if doors:
            self.folder.update(finished=True, left=True)
        elif keys:
            self._alerts.cannot_watch()
        return doors

    def answer(self) -> bool:
        """The table's part of `work`, which is all that is left to do while leaving."""
        self.table.tick(time.monotonic())
        busy = self.table.work()
        self._carry_out()
        if not busy:
            self._files.record.sync()
        return busy

    def close(self) -> None:
        self._bots.stop()
        self._files.close()
        self.folder.close()

    def asked(self, seat: int) -> int | None:
        """The number of the decision that a person must make for that seat, if any."""
        return None if self._bots.level(seat) else self._decision(seat)

    def _decision(self, seat: int) -> int | None:
        if seat not in self.table.turns.deciders or self.table.left_behind_by:
            return None
        if self._rested_at != self.table.replica.step:
            return None  # the journal may yet show that this choice was made before a restart
        # The game's id keeps the numbers of a rematch apart from these.
        first = int.from_bytes(self.roster.game[:3]) * DECISIONS_IN_A_GAME
        return first + (self.table.replica.step << 3 | seat)

    def _keep_time(self) -> None:
        table, crew = self.table, self.crew
        table.stand_ins.own = crew.stand_ins
        if self.roster.terms.clock is None:
            return
        # One who may have made this move before a restart must be free to make the same.
        free = table.confirmation.may_have_moved or table.left_behind_by
        late = [s for s in table.turns.deciders if s in crew.seats and not crew.playing_for(s)]
        sharers = sum(not person.on_device for person in crew.people)
        had_run_out = table.clock.has_run_out
        table.clock.tick(time.monotonic(), bool(late) and not free, sharers)
        for seat in late if table.clock.has_run_out and not had_run_out else ():
            text = phrase(
                "Time is up, so a bot moves for {name}.", name=table.stand_ins.names[seat]
            )
            self._news.notice(text)

    def _speaker(self, said: Said | Rang) -> str:
        owner = self.roster.members[said.peer].name
        return owner if said.seat is None else self.table.stand_ins.names[said.seat]

    def _carry_out(self) -> None:
        for effect in self.table.drain():
            match effect:
                case Journal():
                    if (game := self.table.replica.game) and game.state.phase is Phase.OVER:
                        self._files.record.sync()  # the others may finish, and go, on this message
                    self._files.journal.append(effect.message)
                    self._files.journal.sync()
                case Record():
                    self._files.record.append(effect.entry)
                case Send():
                    self._send(effect.link, effect.frame)
                case Notice():
                    self._news.notice(effect.text, Tone.ALERT)
                case Said():
                    self._news.chat(self._speaker(effect), effect.text, effect.seat)
                case Rang():
                    for seat in effect.to:
                        self._news.nudge(self._speaker(effect), self.table.stand_ins.names, seat)

    def _take_stock(self) -> None:
        if self._left_before:
            raise self._alerts.left_for_good()
        table, replica = self.table, self.table.replica
        scored = replica.game is not None and replica.game.outcome is not None
        if self.result is None and scored and (replica.round is None or table.turns.halted):
            verdicts = [*self._files.past.verdicts, *filter(None, [table.turns.verdict])]
            self.result, self._ended_at = result_of(replica, verdicts), time.monotonic()
            self.tally = self._keep_score(self.result)
        if self.result or self._snapshots.has_left:
            self.folder.update(finished=True, left=self.result is None)
            return
        if self.folder.notes.doubtful and not table.confirmation.may_have_moved:
            self.folder.update(doubtful=False)
        if table.dismissals.is_certain:
            self.folder.update(finished=True, left=True)
        if failure := self._alerts.failure():
            self._ended_at = time.monotonic()
            raise failure
        self._alerts.tell()
        self._leave_unless_needed()

    def _keep_score(self, result: Result) -> Tally:
        roster = self.roster
        keep_scores(self.folder.path, scores := scores_of(roster.game.hex(), result))
        if roster.header.after or roster.protocol == 1:
            return tally_of(saved_games(), scores.game)
        return Tally().after(scores.names, scores.totals, scores.winners)

    def _leave_unless_needed(self) -> None:
        if self._leave_by is None:
            return
        if not self.table.relayed_for:
            self._leave_by = None
            self.table.leave()
            self._wake()
        elif time.monotonic() > self._leave_by:
            self._leave_by = None
            self._alerts.seat_is_kept()


def _next_run(last: int) -> int:
    """The clock tells runs apart even if the notes are lost, but it may have been set back."""
    clock = time.time_ns() // 1_000_000
    return max(clock, last + 1 + clock % 1000)
