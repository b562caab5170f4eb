"""One game under way: joins its table to the disk, the links and the bots."""

import time
from collections.abc import Callable

from engine.phrases import listing, phrase
from engine.state import Phase
from p2p_ttr.advice import own_command
from p2p_ttr.client.commands import GameCommand, HandOver, MakeMove, VoteOut
from p2p_ttr.client.news import NewsLog, Tone
from p2p_ttr.client.standings import Result
from p2p_ttr.errors import Failure
from p2p_ttr.net import TableInfo
from p2p_ttr.review.results import result_of
from p2p_ttr.session.bot_seats import BotSeats
from p2p_ttr.session.links import Links
from p2p_ttr.session.plans import Setup
from p2p_ttr.session.snapshots import SnapshotMaker
from p2p_ttr.session.subscription import Overview
from p2p_ttr.store.game_files import GameFiles
from p2p_ttr.store.seat_folder import SeatFolder
from p2p_ttr.table import Table
from p2p_ttr.table.effects import Journal, Notice, Record, Said, Send
from p2p_ttr.wire.messages import PROTOCOL

_SPREAD_EVIDENCE = 2.5  # seconds
_HOW_TO_WATCH = f"To follow the game: {own_command()} join --watch"


class RunningGame:
    def __init__(
        self,
        folder: SeatFolder,
        files: GameFiles,
        setup: Setup,
        feed: NewsLog,
        send: Callable[[bytes, bytes], None],
        wake: Callable[[], None],
    ) -> None:
        run = time.time_ns() // 1_000_000
        self.table = Table(files.replica, files.identity, time.monotonic(), run, files.past)
        self.folder = folder
        self.roster = files.replica.roster
        self.result: Result | None = None
        self._files = files
        self._feed = feed
        self._send = send
        self._bots = BotSeats(self.table, setup, folder.secrets.seed, wake)
        self._snapshots = SnapshotMaker(self.table, feed)
        self._told: set[str] = set()
        self._halted_at = 0.0
        self._rested_at = -1  # the step at which the table last had nothing left to do
        self._left_before = folder.notes.finished and self.table.me in self.table.ballot.farewells
        if (me := self.table.me) is not None:
            folder.update(name=self.roster.members[me].name)
        for report in files.reports:
            feed.notice(report, Tone.ALERT)

    def work(self) -> bool:
        """One piece of work, or False. Raises Failure when the game can't go on here."""
        busy = self._bots.work() | self.answer()
        self._snapshots.tell()
        if not busy:
            self._rested_at = self.table.replica.step
            self._take_stock()
        return busy

    def receive(self, link: bytes, frame: bytes) -> None:
        self.table.tick(time.monotonic())
        self.table.receive(link, frame)

    def obey(self, seat: int, command: GameCommand) -> None:
        match command:
            case MakeMove():
                if command.asked == self._asked:  # else the step has ended another way since
                    self.table.choose(seat, command.action)
            case VoteOut():
                away = self.roster.seats[self.roster.names.index(command.name)]
                self.table.wish_retired(away.peer)
            case HandOver():
                self.table.leave()

    def overview(self) -> Overview:
        return self._snapshots.overview(self._asked, self.result, str(self.folder.record))

    def table_info(self, links: Links) -> TableInfo | None:
        roster, seats = self.roster, len(self.roster.seats)
        if self.table.me is None:
            return None
        host, title = roster.members[self.table.replica.live[0]].name, roster.board.title
        table_id = roster.header.table.hex()
        return TableInfo(
            table_id, host, title, seats, seats, True, PROTOCOL, links.key, links.mesh.port
        )

    def lacks_links(self, links: Links) -> bool:
        table, members = self.table, self.roster.members
        wanted = [members[peer].link_key for peer in table.replica.live if peer != table.me]
        linked = map(links.mesh.linked, wanted)
        return self.result is None and not (any(linked) if table.me is None else all(linked))

    def is_needed(self, links: Links) -> bool:
        """Would leaving now keep the end of the game, or the proof of a cheat, from anyone?"""
        if self.table.turns.halted:
            return links.is_watched or time.monotonic() < self._halted_at + _SPREAD_EVIDENCE
        return self.result is not None and (links.is_watched or not self.table.others_are_done)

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

    @property
    def _asked(self) -> int | None:
        seat = self._snapshots.seat
        if seat is None or seat not in self.table.turns.deciders or self._bots.level(seat):
            return None
        if self._rested_at != self.table.replica.step:
            return None  # the journal may yet show that this choice was made before a restart
        # The game's id keeps the numbers of a rematch apart from these.
        return int.from_bytes(self.roster.game[:3]) << 24 | self.table.replica.step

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
                    self._feed.notice(effect.text, Tone.ALERT)
                case Said():
                    owner, seat = self.roster.members[effect.peer].name, effect.seat
                    name = owner if seat is None else self.roster.names[seat]
                    self._feed.chat(name, effect.text, seat)

    def _take_stock(self) -> None:
        if self._left_before:
            raise Failure(f"You handed this seat to a bot for good. {_HOW_TO_WATCH}")
        table, replica = self.table, self.table.replica
        scored = replica.game is not None and replica.game.outcome is not None
        if self.result is None and scored and (replica.round is None or table.turns.halted):
            verdicts = [*self._files.past.verdicts, *filter(None, [table.turns.verdict])]
            self.result = result_of(replica, verdicts)
        if self.result or self._snapshots.has_left:
            self.folder.update(finished=True, left=self.result is None)
            return
        if self.folder.notes.doubtful and not table.confirmation.may_have_moved:
            self.folder.update(doubtful=False)
        self._check_halt()
        if table.ending_is_lost:
            raise Failure(
                phrase(
                    "This game has ended, but the record here has lost its end. Run `{resume}` "
                    "here and on another player's laptop, or copy their record over {record}.",
                    resume=f"{own_command()} resume {self.roster.game.hex()[:8]}",
                    record=str(self.folder.record),
                )
            )
        stayers = set(replica.live) - table.ballot.farewells.keys()
        if table.me in table.ballot.farewells and all(map(table.presence.is_away, stayers)):
            self._tell_once(
                "You have handed your seat over, but nobody is there to hear it. "
                "Wait, or quit: the others can then vote to go on without you."
            )
        if table.dismissed_by:
            self._face_dismissal(table.dismissed_by)

    def _check_halt(self) -> None:
        turns, members = self.table.turns, self.roster.members
        self._halted_at = time.monotonic()
        if verdict := turns.verdict:
            way_on = f" To go on without {members[verdict.culprit].name}: {own_command()} resume"
            raise Failure(
                f"{verdict.sentence(self.roster)} The signed proof is in {self.folder.record}."
                + ("" if self.table.me in (None, verdict.culprit) else way_on)
            )
        if message := turns.diverged:
            raise Failure(
                f"At step {message.body.step}, the game on {members[message.author].name}'s laptop "
                "differs from ours. Check that all run the same ttr-peer, then resume."
            )

    def _face_dismissal(self, stayers: tuple[int, ...]) -> None:
        names = listing([self.roster.members[peer].name for peer in stayers])
        if self.table.dismissals.is_by_majority:
            if self.table.dismissals.is_certain:
                self.folder.update(finished=True, left=True)
            raise Failure(f"{names} went on without you, and a bot has your seat. {_HOW_TO_WATCH}")
        self._tell_once(
            f"{names} went on without you. You may go on without them too, as a split table."
        )

    def _tell_once(self, text: str) -> None:
        if text not in self._told:
            self._told.add(text)
            self._feed.notice(text, Tone.ALERT)
