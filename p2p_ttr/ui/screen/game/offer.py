"""Choosing which of the offered tickets to keep."""

from dataclasses import replace
from functools import partial

from engine import Keep
from engine.legal import long_limit_text
from engine.phrases import phrase
from p2p_ttr.client.guidance import all_ticked
from p2p_ttr.client.language import shown, tr
from p2p_ttr.ui.board import BoardMarks, Hit
from p2p_ttr.ui.screen.dialog import Dialog
from p2p_ttr.ui.screen.game.cards import ROW_KEYS
from p2p_ttr.ui.screen.game.model import Mover
from p2p_ttr.ui.screen.game.tickets import ticket_line
from p2p_ttr.ui.screen.kit.lines import Line, Span, around, clickable, first_that_fits, paragraph
from p2p_ttr.ui.screen.kit.mouse import Repeatable
from p2p_ttr.ui.screen.kit.widgets import Key

_STEPS = {"up": -1, "down": 1, "s-tab": -1, "tab": 1}


class OfferDialog(Dialog):
    """Starts with none ticked, so that a stray Enter keeps nothing."""

    def __init__(self, page: Mover, least: int) -> None:
        self._page = page
        self._count, self._least = len(page.model.view.offer), least
        self._place = 0
        self._kept: set[int] = set()
        self.rows = self._count + 1 + bool(long_limit_text(page.model.state))

    @property
    def move(self) -> Keep:
        return Keep(tuple(sorted(self._kept)))

    def lines(self, width: int, height: int) -> list[Line]:
        model = self._page.model
        theme, lines = model.theme, self._heading(width, height)[: height - 1]
        wordy = any(len(each.ticket.goals) > 1 for each in model.advice.offered)
        for place in around(self._count, self._place, height - len(lines)):
            here, kept = place == self._place, place in self._kept
            box = [
                Span(f"{ROW_KEYS[place : place + 1]:1} ", theme.style("accent")),
                Span("[✓] " if kept else "[ ] ", theme.style("good") if kept else ""),
            ]
            line = [
                Span("► " if here else "  ", theme.style("accent")),
                *box,
                *ticket_line(
                    model, len(model.tickets) + place, min(width, 80 if wordy else 72) - 8, lit=here
                ),
            ]
            lines.append(clickable(line, partial(self._toggle, place)))
        return lines

    def _heading(self, width: int, height: int) -> list[Line]:
        """It gives way if that lets every ticket show, since the key bar has the least too."""
        model = self._page.model
        dim = model.theme.style("dim")
        keep = [Span(tr("Keep at least {count}", count=self._least), "bold")]
        limit = shown(long_limit_text(model.state))
        lines = paragraph(limit, width, model.theme.style("warn")) if limit else []
        spare = height - len(lines) - self._count
        if spare > 0:
            about = tr("Points are in brackets; the lit way is the cheapest.")
            return [first_that_fits([[*keep, Span(f"  {about}", dim)], keep], width), *lines]
        if spare < 0:
            place = tr("{number} of {count}", number=self._place + 1, count=self._count)
            lines = lines or [keep]
            lines[-1].append(Span(f"  {place} ↓", dim, Repeatable(partial(self.wheel, 1))))
        return lines

    def keys(self) -> list[Key]:
        keep = phrase("keep {count}", count=len(self._kept))
        if len(self._kept) < self._least:
            keep = phrase("keep (at least {count})", count=self._least)
        return [
            Key(" ", phrase("tick")),
            Key("enter", keep),
            Key("down", phrase("look"), "↑↓"),
            Key("a", phrase("all")),
        ]

    def key(self, key: str) -> bool:
        if key in _STEPS:
            self.wheel(_STEPS[key])
        elif key == " ":
            self._toggle(self._place)
        elif key in list(ROW_KEYS[: self._count]):
            self._toggle(ROW_KEYS.index(key))
        elif key == "a":
            every = all_ticked(self._page.model.view, self._kept)
            self._kept = set() if self._kept == every else every
        elif key == "enter" and len(self._kept) >= self._least:
            self._page.act(self.move)
        elif key in ("enter", "escape"):
            self._page.refuse(
                phrase("Keep at least {count}: Space or a click ticks a ticket.", count=self._least)
            )
        else:
            return False
        return True

    def wheel(self, step: int) -> None:
        self._place = (self._place + step) % self._count

    def clicked(self, hit: Hit) -> None:
        offered = self._page.model.advice.offered
        places = (place for place, each in enumerate(offered) if hit.city in each.cities)
        self._place = next(places, self._place)

    def marks(self, marks: BoardMarks) -> BoardMarks:
        model = self._page.model
        offered = list(enumerate(model.advice.offered, len(model.tickets)))
        first = offered.pop(self._place)
        lit, tickets = first[1], model.city_marks([first, *offered, *enumerate(model.tickets)])
        return replace(marks, tickets=tickets, lit_routes=lit.routes, lit_cities=lit.cities)

    def _toggle(self, place: int) -> None:
        self._place = place
        self._kept ^= {place}
