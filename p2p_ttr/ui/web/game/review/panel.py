"""The review, while it takes the place of a table."""

from engine.phrases import phrase
from p2p_ttr.review.shared import FinishedGame, ReviewWatch
from p2p_ttr.review.story import Story
from p2p_ttr.ui.review_file import file_name
from p2p_ttr.ui.web.game.model import TableModel
from p2p_ttr.ui.web.game.review.parts import draw, frame, story_parts
from p2p_ttr.ui.web.screen import Parts, Window


class ReviewPanel:
    """A table screen can't ask for the review. It shows it while anyone else here looks at it."""

    def __init__(self, window: Window, game: FinishedGame) -> None:
        self._window = window
        self._watch = ReviewWatch(game, window.redraw_soon, idle=window.only_shows)

    @property
    def shown(self) -> bool:
        return self._watch.in_use

    @property
    def finished_story(self) -> Story | None:
        status = self._watch.status
        return status.story if status.done and self.shown else None

    def close(self) -> None:
        self._watch.close()

    def parts(self, table: TableModel) -> Parts:
        window, status = self._window, self._watch.status
        # The cause may name a folder on the laptop.
        doing = (
            phrase("This game has no review.") if status.error and not window.own else status.doing
        )
        story = self.finished_story
        parts = {
            "app": frame(table.board, table.now.colours, live=True),
            "review-progress": draw("progress", status=status, doing=doing),
        }
        if not window.only_shows:
            name = file_name(story.replay) if story else ""
            parts["review-actions"] = table.draw("review_actions", file_name=name)
            parts["review-talk"] = table.draw("review_talk")
        return parts | (story_parts(status.story, table.me) if status.story else {})
