"""The word `review`. Each part is told once it is ready, and other words work meanwhile."""

from collections.abc import Callable, Iterator
from pathlib import Path

from engine import View
from engine.phrases import phrase, reason, sentences
from engine.state import Holding
from p2p_ttr.client.language import shown, tr
from p2p_ttr.errors import Failure
from p2p_ttr.review.model import Stage
from p2p_ttr.review.shared import FinishedGame, ReviewStatus, ReviewWatch
from p2p_ttr.review.story import Note, Story
from p2p_ttr.ui.plain import reports
from p2p_ttr.ui.plain.questions import NotUnderstood, folded, indented, not_understood, number_in
from p2p_ttr.ui.review_file import default_path, save_review

REVIEW_HELP = phrase(
    "review: what decided the game. review 34: that move, with its cards. "
    "review save, review save FILE: a web page to share. review stop: stop the work."
)
_WHAT_NEXT = phrase(
    "Type review and a move's number for its cards, or review save to share it all."
)
_DEAL_NUMBER = 1  # as this front end's replay counts
_PROGRESS_STEPS = 4
_HEADINGS = {
    Stage.FACTS: phrase("Where the points came from:"),
    Stage.LUCK: phrase("Luck:"),
    Stage.MISTAKES: phrase("Mistakes:"),
}


class ReviewTeller:
    def __init__(self, stir: Callable[[], object]) -> None:
        self._stir = stir
        self._game: FinishedGame | None = None
        self._reader: int | None = None
        self._watch: ReviewWatch | None = None
        self._next = Stage.DONE  # the part to tell
        self._told_progress = 0

    @property
    def busy(self) -> bool:
        return self._next is not Stage.DONE

    def offer(self, game: FinishedGame | None, reader: int | None = None) -> None:
        """The game that the word is about from now on, if any is finished."""
        if (game and game.game) != (self._game and self._game.game):
            self._stop()
        self._game, self._reader = game, reader

    def begin(self, game: FinishedGame) -> list[str]:
        self._watch = self._watch or ReviewWatch(game, self._stir)
        self._next, self._told_progress = Stage.FACTS, 0
        working = phrase("Working out the review. Each part is told once it is ready.")
        return [working] * self._watch.status.working

    def answer(self, line: str) -> list[str] | None:
        """None if the line is about something else."""
        word, wish, rest = [*line.split(maxsplit=2), "", "", ""][:3]
        if folded(word) != "review":
            return None
        if self._game is None:
            return [phrase("Only a finished game has a review, which would show hidden cards.")]
        try:
            return self._answer(self._game, folded(wish), rest)
        except NotUnderstood as error:
            return [not_understood(error)]
        except Failure as error:
            return [reason(error)]

    def news(self) -> Iterator[str]:
        """Raises Failure, once, if the review can't be had."""
        if not (self._watch and self.busy):
            return
        status = self._watch.status
        while self.busy and (story := _as_told(status)) and story.review.has(self._next):
            yield from _part(story, self._next, self._reader)
            self._next = Stage(self._next + 1)
            if not self.busy:
                yield from [_WHAT_NEXT] * bool(self._game)
                yield from _verdicts(story, self._reader)
        step = int(status.progress.fraction * _PROGRESS_STEPS)
        if status.error:
            self._stop()
            raise Failure(status.error)
        if self.busy and step > self._told_progress:
            self._told_progress = step
            yield tr("{work}: {share}.", work=tr("Review"), share=f"{step / _PROGRESS_STEPS:.0%}")

    def _answer(self, game: FinishedGame, wish: str, rest: str) -> list[str]:
        if not wish:
            return self.begin(game)
        if wish == "stop":
            self._stop()
            return [phrase("The review is stopped.")]
        if wish != "save" and not wish.isdecimal():
            raise NotUnderstood(REVIEW_HELP)
        story = _as_told(self._watch.status) if self._watch else None
        if story is None or (wish == "save" and not story.review.done):
            return [phrase("Type review first, and wait until it is ready.")]
        if wish == "save":
            path = Path(rest.strip("\"'")) if rest else default_path(story.replay)
            return [save_review(story, path)]
        return _move(story, number_in(wish, story.last + 1) or 0)

    def _stop(self) -> None:
        if self._watch:
            self._watch.close()
        self._watch, self._next = None, Stage.DONE


def _as_told(status: ReviewStatus) -> Story | None:
    return status.story and Story(status.story.replay, status.story.review, _DEAL_NUMBER)


def _part(story: Story, stage: Stage, reader: int | None) -> Iterator[str]:
    if stage is Stage.CURVE:
        if chances := story.chances:
            yield tr("Chances of winning:")
            yield from indented([*chances.lines, chances.doubt, chances.summary])
        return
    yield _HEADINGS[stage]
    for player in story.players_for(reader):
        for said in player.told(stage):
            yield from indented([_named(player.name, said)])


def _named(name: str, said: str | Note) -> str:
    text = sentences([said.text, *said.choices_text]) if isinstance(said, Note) else said
    return tr("{name}: {text}", name=name, text=text)


def _verdicts(story: Story, reader: int | None) -> list[str]:
    """The reader's comes last, where a listener stops."""
    players = sorted(story.players, key=lambda player: player.seat == reader)
    return [
        tr("What decided the game:"),
        *indented(_named(player.name, player.headline.text) for player in players),
    ]


def _move(story: Story, moment: int) -> list[str]:
    """A mistake comes with the cards that it was chosen from."""
    replay, number = story.replay, moment + _DEAL_NUMBER
    notes = [note for note in story.notes if note.move == number]
    lines = [f"{number}. {shown(sentences(news.text for news in replay.moments[moment].news))}"]
    if story.chances:
        lines.append(tr("Chances of winning: {chances}.", chances=story.chances.text_at(moment)))
    for note in notes:
        name, then = replay.names[note.seat], replay.moments[note.moment]
        lines.append(_named(name, note))
        if note.better:
            row = reports.row(View(then.state, None, Holding()))
            lines += indented([*row, *reports.open_hand(then, note.seat, name)])
    return lines
