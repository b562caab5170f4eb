"""All that there is to tell of a review, as far as it has been worked out."""

from dataclasses import dataclass
from functools import cached_property

from engine.payments import cards_text
from engine.phrases import phrase, plural, series, term
from engine.scoring import Score
from p2p_ttr.review.model import Chance, Review, Stage
from p2p_ttr.review.replay import Replay
from p2p_ttr.review.story.chances import Chances
from p2p_ttr.review.story.headlines import Headline, headline
from p2p_ttr.review.story.notes import Note, NoteKind, NoteWriter

_NOTABLE_LUCK = 2.0  # points
_CHANCES = {
    Chance.DRAW: phrase("blind draws"),
    Chance.OFFER: phrase("ticket offers"),
    Chance.TUNNEL: phrase("tunnels"),
}


@dataclass(frozen=True, slots=True)
class ScorePart:
    kind: str  # "routes", "done", "failed" or "bonus"
    label: str
    points: int


@dataclass(frozen=True, slots=True)
class PlayerStory:
    """A sentence is empty until its part of the review is ready."""

    seat: int
    name: str
    total: int
    headline: Headline
    score_parts: tuple[ScorePart, ...]
    left_out: str
    unspent: str
    luck: str
    no_mistake: str
    notes: tuple[Note, ...]  # in the order of play

    @property
    def score_text(self) -> str:
        parts = (
            phrase("{part} {points}", part=part.label, points=f"{part.points:+}")
            for part in self.score_parts
        )
        return phrase("Score: {parts}.", parts=series(parts))

    def notes_of(self, *kinds: NoteKind) -> tuple[Note, ...]:
        return tuple(note for note in self.notes if note.kind in kinds)

    def told(self, stage: Stage) -> list[str | Note]:
        """What that stage of the review found."""
        found: list[str | Note] = []
        if stage is Stage.FACTS:
            tickets = self.notes_of(NoteKind.CUT_OFF, NoteKind.FAILED)
            found = [self.score_text, self.left_out, *tickets, self.unspent]
        elif stage is Stage.LUCK:
            found = [self.luck, *self.notes_of(NoteKind.LUCK)]
        elif stage is Stage.MISTAKES:
            found = [*self.notes_of(NoteKind.MISTAKE), self.no_mistake]
        return [each for each in found if each]


@dataclass(frozen=True, eq=False)
class Story:
    replay: Replay
    review: Review
    deal_number: int = 0  # moves are numbered as the reader's replay does it

    @property
    def last(self) -> int:
        """The game's last moment."""
        return len(self.replay.moments) - 1

    @cached_property
    def chances(self) -> Chances | None:
        curve = self.review.curve
        return Chances(curve, self.replay.names, self.deal_number) if curve else None

    @cached_property
    def notes(self) -> tuple[Note, ...]:
        """Everyone's, in the order of play."""
        review, write = self.review, NoteWriter(self.replay, self.deal_number)
        notes = list(map(write.mistake, review.mistakes))
        for facts in review.facts:
            held = {each.ticket.id: each for each in facts.score.tickets}
            notes += [write.failed_ticket(facts.seat, it, held[it.ticket]) for it in facts.failed]
        for luck in review.luck:
            event = max(luck.events, key=lambda event: abs(event.points), default=None)
            if event and abs(event.points) >= _NOTABLE_LUCK:
                notes.append(write.luck(luck.seat, event))
        return tuple(sorted(notes, key=lambda note: note.moment))

    @property
    def marked_notes(self) -> list[Note]:
        """Those that the curve marks."""
        return [note for note in self.notes if note.kind in (NoteKind.MISTAKE, NoteKind.CUT_OFF)]

    @cached_property
    def players(self) -> tuple[PlayerStory, ...]:
        """The winners first."""
        return tuple(map(self._player, self.replay.result.ranking))

    def players_for(self, reader: int | None) -> list[PlayerStory]:
        """The reader's own seat comes first."""
        return sorted(self.players, key=lambda player: player.seat != reader)

    def note_at(self, moment: int) -> Note | None:
        here = (note for note in self.notes if note.moment == moment)
        return min(here, key=lambda note: note.points, default=None)

    def opening_note(self, reader: int | None) -> Note | None:
        """What the reader most wants to see: why they lost, or else why another did."""
        causes = (player.headline.note for player in self.players_for(reader))
        worst = min(self.marked_notes, key=lambda note: note.points, default=None)
        return next(filter(None, causes), worst)

    def _player(self, seat: int) -> PlayerStory:
        replay, review = self.replay, self.review
        name, score = replay.names[seat], replay.result.outcome.scores[seat]
        left_out = phrase(
            "{name}'s cards and moves are left out, since that seat's seed was not revealed.",
            name=name,
        )
        judged = review.has(Stage.MISTAKES) and seat not in review.left_out
        return PlayerStory(
            seat,
            name,
            score.total,
            headline(replay, review, seat, self.notes),
            _score_parts(score),
            left_out if seat in review.left_out else "",
            self._unspent(seat),
            self._luck(seat),
            phrase("No clear mistake.") if judged and not review.mistakes_of(seat) else "",
            tuple(note for note in self.notes if note.seat == seat),
        )

    def _unspent(self, seat: int) -> str:
        if (facts := self.review.facts_of(seat)) is None:
            return ""
        if not facts.unspent:
            return phrase("Every card was spent.")
        return plural(
            "{count} card was never spent: {cards}.",
            "{count} cards were never spent: {cards}.",
            sum(count for _, count in facts.unspent),
            cards=cards_text(facts.unspent),
        )

    def _luck(self, seat: int) -> str:
        if (luck := self.review.luck_of(seat)) is None:
            return ""
        met = {event.kind for event in luck.events}
        parts = [
            phrase("{part} {points}", part=label, points=_signed(luck.of(kind)))
            for kind, label in _CHANCES.items()
            if kind in met
        ]
        return phrase(
            "Luck: {points} points against what was to be expected ({parts}).",
            points=_signed(luck.total),
            parts=series(parts) or phrase("none"),
        )


def _signed(points: float) -> str:
    return f"{points:+z.1f}"


def _score_parts(score: Score) -> tuple[ScorePart, ...]:
    parts = [ScorePart("routes", phrase("routes"), score.route_points)]
    if done := [held.points for held in score.tickets if held.done]:
        label = plural("{count} ticket done", "{count} tickets done", len(done))
        parts.append(ScorePart("done", label, sum(done)))
    parts += [ScorePart("bonus", term("bonus", name), points) for name, points in score.bonuses]
    if failed := [held.points for held in score.tickets if not held.done]:
        label = plural("{count} ticket failed", "{count} tickets failed", len(failed))
        parts.append(ScorePart("failed", label, sum(failed)))
    return tuple(parts)
