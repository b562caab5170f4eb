"""A story as the parts of the page. `static/review.js` shows one moment of them at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from markupsafe import Markup

from engine import Board, Draw, Tickets, View
from engine.events import Moved
from engine.payments import as_cards
from engine.phrases import phrase, sentences, term
from engine.state import Holding
from p2p_ttr.client import describe, standings
from p2p_ttr.client.initials import initials
from p2p_ttr.client.language import language, shown
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.review.model import Stage
from p2p_ttr.review.story import Note, NoteKind, Story
from p2p_ttr.ui.picture import board_svg, flag_svg, signs_svg, station_svg, trains_svg
from p2p_ttr.ui.web.game.board_parts import ticket_markers
from p2p_ttr.ui.web.game.model import TableModel, is_upright
from p2p_ttr.ui.web.game.review.plot import Plot
from p2p_ttr.ui.web.game.review.timeline import Timed, timeline
from p2p_ttr.ui.web.html import render, unindented
from p2p_ttr.ui.web.screen import Parts

_SECTIONS = ("verdicts", "details", "words", "cards", "chart")
_HELPERS = {
    "describe": describe,
    "standings": standings,
    "as_cards": as_cards,
    "sentences": sentences,
    "Draw": Draw,
    "Stage": Stage,
    "Tickets": Tickets,
}


def draw(template: str, /, **values: object) -> Markup:
    return unindented(render(f"review/{template}.html", **_HELPERS, **values))


def frame(board: Board, colours: Sequence[str], *, live: bool) -> Markup:
    upright, signs = is_upright(board), signs_svg()
    return draw("frame", board=board, colours=colours, upright=upright, signs=signs, live=live)


def story_parts(story: Story, reader: int | None) -> Parts:
    return _story_parts(story, reader, language())


@lru_cache(maxsize=8)
def _story_parts(story: Story, reader: int | None, _said: object) -> Parts:
    board, review = story.replay.board, ReviewModel(story, reader)
    title = shown(phrase("The board: {title}", title=describe.board_title(board)))
    names = {name: shown(term("city", name)) for name in board.places}
    return {
        "review-board": board_svg(board, names, title),
        "trains/all": draw("layer", pieces=review.trains),
        "stations/all": draw("layer", pieces=review.stations),
        "marks/all": draw("marks", review=review, story=story),
        **{f"review-{name}": draw(name, review=review, story=story) for name in _SECTIONS},
    }


@dataclass(frozen=True, eq=False)
class ReviewModel:
    """A story, as the templates read it."""

    story: Story
    reader: int | None

    @cached_property
    def initials(self) -> tuple[str, ...]:
        return initials(self.story.replay.names)

    @property
    def plot(self) -> Plot | None:
        return Plot(self.story.chances, self.story.last) if self.story.chances else None

    def labels(self, plot: Plot) -> list[complex]:
        """Where each seat's letter goes on its line."""
        spots = [plot.at(note.seat, note.moment) for note in self.story.marked_notes]
        for seat in range(len(self.initials)):
            spots.append(plot.label(seat, spots))
        return spots[-len(self.initials) :]

    @property
    def most_points(self) -> int:
        """The length of the longest bar of the scores."""
        players = self.story.players
        return max(1, *(sum(max(0, part.points) for part in it.score_parts) for it in players))

    @property
    def trains(self) -> list[tuple[Timed[tuple[int, int]], Markup, tuple[int, ...]]]:
        """Each with the twin tracks that it closes."""
        board, moments = self.story.replay.board, self.story.replay.moments

        def owned(moment: int) -> Iterator[tuple[int, int]]:
            owners = enumerate(moments[moment].state.owners)
            return ((route, seat) for route, seat in owners if seat is not None)

        closes = not moments[0].state.doubles_open
        return [
            (
                each,
                trains_svg(board, *each.thing, self.initials[each.thing[1]]),
                board.twins[each.thing[0]] * closes,
            )
            for each in timeline(self.story.last, owned)
        ]

    @property
    def stations(self) -> list[tuple[Timed[tuple[str, int]], Markup, tuple[int, ...]]]:
        board, moments = self.story.replay.board, self.story.replay.moments

        def built(moment: int) -> Iterator[tuple[str, int]]:
            players = enumerate(moments[moment].state.players)
            return ((city, seat) for seat, player in players for city in player.stations)

        return [
            (each, station_svg(board, *each.thing, self.initials[each.thing[1]]), ())
            for each in timeline(self.story.last, built)
        ]

    def news(self, moment: int) -> str:
        return sentences(news.text for news in self.story.replay.moments[moment].news)

    def row(self, slot: int) -> list[Timed[str | None]]:
        moments = self.story.replay.moments
        return timeline(self.story.last, lambda moment: [moments[moment].state.row[slot]])

    @property
    def movers(self) -> list[Timed[int]]:
        """Whose hand shows."""
        return timeline(self.story.last, self._mover)

    @property
    def held(self) -> list[Timed[tuple[str, int]]]:
        """In the order of a hand."""

        def cards(moment: int) -> Iterator[tuple[str, int]]:
            for seat in self._mover(moment):
                yield from as_cards(self._holding(moment, seat).hand)

        order = [kind for kind, _ in as_cards(self.story.replay.board.rules.cards)]
        return sorted(timeline(self.story.last, cards), key=lambda it: order.index(it.thing[0]))

    @property
    def empty_handed(self) -> list[Timed[int]]:
        return timeline(
            self.story.last,
            lambda at: [s for s in self._mover(at) if not as_cards(self._holding(at, s).hand)],
        )

    def chance(self, seat: int) -> list[Timed[str]]:
        chances = self.story.chances
        assert chances
        return timeline(self.story.last, lambda at: [chances.percent(seat, at)])

    def table_at(self, note: Note) -> TableModel:
        now = self.story.replay.moments[note.moment]
        view = View(now.state, note.seat, self._holding(note.moment, note.seat))
        return TableModel(Snapshot(), view, now.holdings)

    def lights(self, note: Note) -> dict[str, list[int | str]]:
        """By class, the routes and cities to point out."""
        lights: dict[str, list[int | str]] = {"lit": [*sorted(note.routes), *sorted(note.cities)]}
        for name, choice in (("played", note.played), ("better", note.better)):
            if choice:
                lights[name] = [*sorted(choice.cities)] if choice.route is None else [choice.route]
        return lights

    def marks(self, note: Note) -> Iterator[Markup]:
        """For the board: the letters of the seat's tickets, and a flag on each move."""
        board = self.story.replay.board
        if note.kind in (NoteKind.MISTAKE, NoteKind.LUCK):
            yield from ticket_markers(self.table_at(note)).values()
        flags = (
            ("played", phrase("Played"), note.played),
            ("better", phrase("Better"), note.better),
        )
        for kind, text, choice in flags:
            if choice and choice.site is not None:
                yield flag_svg(board, choice.site, shown(text), kind, below=kind == "played")
        for route in note.routes if note.kind is NoteKind.CUT_OFF else ():
            yield flag_svg(board, route, shown(phrase("Cut off")), "played")

    def _mover(self, moment: int) -> list[int]:
        """None at the deal, or if their hand is not known."""
        now = self.story.replay.moments[moment]
        seats = (news.event.seat for news in now.news if isinstance(news.event, Moved))
        return [seat for seat in seats if now.holdings[seat]][:1]

    def _holding(self, moment: int, seat: int) -> Holding:
        return self.story.replay.moments[moment].holdings[seat] or Holding()
