"""The review as one HTML file, which needs no other and no network."""

import base64
import hashlib
import re
from importlib.resources import files

from markupsafe import Markup

from p2p_ttr.review.story import Story
from p2p_ttr.ui.picture import stylesheet
from p2p_ttr.ui.web.game.review.parts import frame, story_parts
from p2p_ttr.ui.web.html import render
from p2p_ttr.ui.web.screen import Parts

_STYLES = ("cards", "panels", "tickets", "review", "review-story", "review-moment")


def review_document(story: Story) -> str:
    replay = story.replay
    seats = "".join(
        f"--seat-{seat}:var(--train-{colour});--seat-{seat}-ink:var(--train-{colour}-ink);"
        for seat, colour in enumerate(replay.colours)
    )
    sheets = [_static("base.css"), stylesheet(), *(_static(f"{name}.css") for name in _STYLES)]
    sheets += [f":root{{{seats}}}@media (prefers-color-scheme: dark){{{_static('dark.css')}}}"]
    style = re.sub(r"/\*.*?\*/|\n *(?=\S)", " ", "".join(sheets), flags=re.DOTALL)
    script = _static("review.js")
    return str(
        render(
            "review/document.html",
            replay=replay,
            body=_assembled(
                frame(replay.board, replay.colours, live=False), story_parts(story, None)
            ),
            style=Markup(style),
            script=Markup(script),
            style_hash=_digest(style),
            script_hash=_digest(script),
        )
    )


def _assembled(outer: Markup, parts: Parts) -> Markup:
    """Each part in its holder. No text can pass for one, since its quotes are escaped."""
    html = str(outer)
    for name, part in parts.items():
        end = html.index(">", html.index(f' id="{name.partition("/")[0]}"')) + 1
        html = f"{html[:end]}{part}{html[end:]}"
    return Markup(html)


def _static(name: str) -> str:
    return (files("p2p_ttr.ui.web") / "static" / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
