"""What the review says of each player, as a list to move through."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from p2p_ttr.client.initials import initials
from p2p_ttr.client.language import shown, tr
from p2p_ttr.review.model import Stage
from p2p_ttr.review.story import Note, PlayerStory, Story
from p2p_ttr.ui.screen.kit.canvas import Box, Canvas
from p2p_ttr.ui.screen.kit.lines import Line, Span, cells, clickable, cut, pad, width_of, wrap
from p2p_ttr.ui.screen.kit.widgets import heading, ruled
from p2p_ttr.ui.screen.review.chart import note_sign
from p2p_ttr.ui.theme import Theme

_NAME = 12


class Entry(NamedTuple):
    player: PlayerStory
    text: str
    note: Note | None = None
    is_headline: bool = False

    @property
    def key(self) -> tuple[int, str]:
        """The same once more of the review is ready."""
        return self.player.seat, "" if self.is_headline else self.text


def entries(story: Story, reader: int | None) -> list[Entry]:
    players = story.players_for(reader)
    found = [Entry(each, each.headline.text, each.headline.note, True) for each in players]
    for player in players:
        for stage in (Stage.MISTAKES, Stage.FACTS, Stage.LUCK):
            found += [
                Entry(player, said.with_advice, said)
                if isinstance(said, Note)
                else Entry(player, said)
                for said in player.told(stage)
            ]
    return found


class Accounts:
    def __init__(self, choose: Callable[[Entry], object]) -> None:
        self._choose = choose
        self._top = 0

    def draw(
        self, canvas: Canvas, box: Box, story: Story, listed: Sequence[Entry], at: int, theme: Theme
    ) -> None:
        """It scrolls so that the entry `at` is in sight, with its heading."""
        lines: list[Line] = [heading(tr("What decided the game"), box.width, theme)]
        for place, entry in enumerate(listed):
            first = len(lines) if place else 0
            before = listed[place - 1]
            if not entry.is_headline and (before.is_headline or before.player is not entry.player):
                lines += [[], ruled(_name(story, entry.player, 0, theme), box.width, theme)]
            block = _block(story, entry, box.width, theme, chosen=place == at)
            lines += [clickable(line, partial(self._choose, entry)) for line in block]
            if place == at:
                self._top = min(first, max(self._top, len(lines) - box.height + 1))
        self._top = top = max(0, min(self._top, len(lines) - box.height))
        visible = lines[top : top + box.height]
        if (rest := len(lines) - top - box.height) > 0:
            more = tr("{arrow} {count} more", arrow="↓", count=rest + 1)
            visible[-1] = [Span(f"  {more}", theme.style("dim"))]
        canvas.put(box, visible)


def _name(story: Story, player: PlayerStory, width: int, theme: Theme) -> Line:
    letter = initials(story.replay.names)[player.seat]
    name = pad(player.name, width) if width else cut(player.name, 2 * _NAME)
    return [
        Span(f" {letter} ", theme.seat_chip(player.seat)),
        Span(f" {name}", f"{theme.seat(player.seat)} bold"),
    ]


def _block(story: Story, entry: Entry, width: int, theme: Theme, *, chosen: bool) -> list[Line]:
    lead = [Span("►" if chosen else " ", theme.style("accent"))]
    if entry.is_headline:
        lead += _name(story, entry.player, min(_NAME, max(map(cells, story.replay.names))), theme)
        lead.append(Span(f"{entry.player.total:4} ", "bold"))
    else:
        lead += [Span(" "), note_sign(entry.note, theme) if entry.note else Span(" ")]
    indent = width_of(lead) + 1
    first, *rest = wrap(shown(entry.text), width - indent)
    style = "bold" if chosen else ""
    return [
        [*lead, Span(f" {first}", style)],
        *([Span(" " * indent + part, style)] for part in rest),
    ]
