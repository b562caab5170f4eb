"""Saving a review as HTML, and never in the place of another kind of file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.phrases import phrase
from p2p_ttr.errors import BadInput
from p2p_ttr.review.replay import Replay
from p2p_ttr.review.story import Story
from p2p_ttr.text import clean

_HTML_STARTS = (b"<!doctype html", b"<html")
_SHOWN = 300  # characters of a path


def file_name(replay: Replay) -> str:
    return f"ttr-review-{replay.game[:8]}.html"


def default_path(replay: Replay) -> Path:
    """In the current folder, or if that takes no files, in the home folder."""
    return Path("." if os.access(".", os.W_OK) else "~", file_name(replay))


def check_path(path: Path) -> None:
    """Raises BadInput now, if `save_review` would after all the work."""
    with _draft_for(path):
        pass


def save_review(story: Story, path: Path) -> str:
    """Returns the sentence that says where. Raises BadInput."""
    from p2p_ttr.ui.web.game.review.document import review_document  # the page is slow to load

    with _draft_for(path) as (draft, target):
        # As bytes: the file's policy names its script by a hash.
        draft.write_bytes(review_document(Story(story.replay, story.review)).encode())
        draft.replace(target)
    return phrase("Saved as {path}", path=clean(str(target), _SHOWN))


@contextmanager
def _draft_for(path: Path) -> Iterator[tuple[Path, Path]]:
    """A new file, and the one that it is to replace, so that a full disk spoils nothing."""
    name = clean(str(path), _SHOWN)
    try:
        target = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111
        if target.exists() and not _is_html_or_empty(target):
            raise BadInput(
                phrase(
                    "{path} is there already, and is no HTML file. Give another name.", path=name
                )
            )
        draft = target.with_name(f".ttr-review-{os.getpid()}.new")
        draft.touch()
        try:
            yield draft, target
        finally:
            with suppress(OSError):
                draft.unlink()
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise BadInput(
            phrase("Can't write {path} ({cause}). Give another name.", path=name, cause=cause)
        ) from None


def _is_html_or_empty(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("r+b") as file:  # which fails for a file that is marked read-only
        start = file.read(1024)
    return not start or start.removeprefix(b"\xef\xbb\xbf").lstrip().lower().startswith(
        _HTML_STARTS
    )
