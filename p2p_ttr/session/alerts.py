"""What a player is told when a game can't simply go on."""

from collections.abc import Iterator

from engine.phrases import listing, phrase, sentences
from p2p_ttr.client.news import NewsLog, Tone
from p2p_ttr.client.seats import (
    WITHOUT_THIS_LAPTOP,
    ending_advice,
    hurry_warning,
    left_behind_text,
    only_link_text,
)
from p2p_ttr.errors import Failure
from p2p_ttr.program import own_command
from p2p_ttr.table import Table
from p2p_ttr.table.stalling import WARNING


class Alerts:
    def __init__(self, table: Table, news: NewsLog, record: str) -> None:
        self._table = table
        self._news = news
        self._record = record
        self._standing: set[str] = set()

    def tell(self) -> None:
        """Each alert is told once for as long as its cause lasts."""
        alerts = list(self._alerts())
        for text in alerts:
            if text not in self._standing:
                self._news.notice(text, Tone.ALERT)
        self._standing = set(alerts)

    def seat_is_kept(self) -> None:
        self._news.refusal(only_link_text(self._names(self._table.relayed_for)))

    def cannot_watch(self) -> None:
        unknown = phrase("This laptop does not know their address.")
        self._news.refusal(sentences([unknown, _how_to_watch()]))

    def failure(self) -> Failure | None:
        """Why the game can't go on at this laptop, if it can't."""
        table, members = self._table, self._table.roster.members
        if verdict := table.turns.verdict:
            proof = phrase("The signed proof is in {record}.", record=self._record)
            way_on = table.me not in (None, verdict.culprit) and phrase(
                "To go on without {name}: {command}",
                name=members[verdict.culprit].name,
                command=f"{own_command()} resume",
            )
            return Failure(sentences([verdict.sentence(table.roster), proof, way_on]))
        if message := table.turns.diverged:
            return Failure(
                phrase(
                    "At step {step}, the game on {name}'s laptop differs from ours. "
                    "Check that all run the same ttr-peer, then resume.",
                    step=message.body.step,
                    name=members[message.author].name,
                )
            )
        if table.ending_is_lost:
            return Failure(
                phrase(
                    "This game has ended, but the record here has lost its end. Run `{command}` "
                    "here and on another player's laptop, or copy their record over {record}.",
                    command=self._resume_command,
                    record=self._record,
                )
            )
        if table.dismissals.is_by_majority:
            names = listing(self._names(table.dismissed_by))
            told = phrase("{names} went on without you, and a bot has your seat.", names=names)
            return self._out_of_the_game(told)
        return None

    def left_for_good(self) -> Failure:
        return self._out_of_the_game(phrase("You handed this seat to a bot for good."))

    def _out_of_the_game(self, of_the_seat: str) -> Failure:
        roster, me = self._table.roster, self._table.me
        seated = me is not None and roster.seat_of(me) is not None
        return Failure(sentences([of_the_seat if seated else WITHOUT_THIS_LAPTOP, _how_to_watch()]))

    @property
    def _resume_command(self) -> str:
        return f"{own_command()} resume {self._table.roster.game.hex()[:8]}"

    def _alerts(self) -> Iterator[str]:
        table = self._table
        stayers = set(table.replica.live) - table.ballot.farewells.keys()
        if table.me in table.ballot.farewells and all(map(table.presence.is_away, stayers)):
            yield phrase(
                "You have left for good, but nobody is there to hear it. "
                "Wait, or quit: the others can then vote to go on without you."
            )
        if names := self._names(table.left_behind_by):
            yield sentences([left_behind_text(names), _how_to_watch()])
        if names := self._names(table.waiting.ending_holders):
            yield ending_advice(names, self._resume_command)
        if table.hurry.ends_at is not None:
            yield hurry_warning(int(WARNING), to_move=table.turns.owes_a_choice)
        if table.hurry.seats:
            yield phrase("A bot is finishing this turn for you.")
        if table.confirmation.may_have_moved and table.turns.deciders:
            yield phrase(
                "This laptop has lost some of what it signed, so you may have made this move "
                "before. If you remember it, make the same one: a rival who kept the first could "
                "show a different one as cheating."
            )
        if table.waiting.is_stranded:
            yield phrase(
                "The game has gone back to before cards that were already drawn, so somebody may "
                "know the piles. To play on with new ones, vote to go on without a player."
            )

    def _names(self, peers: tuple[int, ...]) -> tuple[str, ...]:
        return tuple(self._table.roster.members[peer].name for peer in peers)


def _how_to_watch() -> str:
    return phrase("To follow the game: {command}", command=f"{own_command()} join --watch")
