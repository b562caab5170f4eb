"""Choosing which of the offered tickets to keep."""

from dataclasses import replace
from functools import partial

from engine import Keep
from p2p_ttr.ui.board import BoardMarks, Hit
from p2p_ttr.ui.screen.dialog import Dialog
from p2p_ttr.ui.screen.game.cards import ROW_KEYS
from p2p_ttr.ui.screen.game.mover import Mover
from p2p_ttr.ui.screen.game.scene import ticket_marks
from p2p_ttr.ui.screen.game.tickets import errand_line
from p2p_ttr.ui.screen.kit.lines import Line, Span, around, clickable
from p2p_ttr.ui.screen.kit.widgets import Key

_STEPS = {"up": -1, "down": 1, "s-tab": -1, "tab": 1}


class OfferDialog(Dialog):
    """Starts with none ticked, so that a stray Enter keeps nothing."""

    def __init__(self, page: Mover) -> None:
        scene = page.scene
        assert scene.view.seat is not None
        self._page = page
        self._count, self._least = len(scene.offered), scene.state.must_keep(scene.view.seat)
        self._place = 0
        self._kept: set[int] = set()
        self.rows = self._count + 1

    def lines(self, width: int, height: int) -> list[Line]:
        scene = self._page.scene
        theme, lines = scene.theme, list[Line]()
        wordy = any(len(errand.ticket.goals) > 1 for errand in scene.offered)
        if height > self._count:
            about = "  Points are in brackets; the lit way is the cheapest."
            lines.append(
                [Span(f"Keep at least {self._least}", "bold"), Span(about, theme.style("dim"))]
            )
        for place in around(self._count, self._place, height):
            here, kept = place == self._place, place in self._kept
            box = [
                Span(f"{ROW_KEYS[place : place + 1]:1} ", theme.style("accent")),
                Span("[✓] " if kept else "[ ] ", theme.style("good") if kept else ""),
            ]
            line = [
                Span("► " if here else "  ", theme.style("accent")),
                *box,
                *errand_line(
                    scene, scene.offered[place], min(width, 80 if wordy else 72) - 8, lit=here
                ),
            ]
            lines.append(clickable(line, partial(self._toggle, place)))
        return lines

    def keys(self) -> list[Key]:
        enough = len(self._kept) >= self._least
        keep = f"keep {len(self._kept)}" if enough else f"keep (at least {self._least})"
        return [Key(" ", "tick"), Key("enter", keep), Key("down", "look", "↑↓"), Key("a", "all")]

    def key(self, key: str) -> bool:
        if key in _STEPS:
            self.wheel(_STEPS[key])
        elif key == " ":
            self._toggle(self._place)
        elif key in list(ROW_KEYS[: self._count]):
            self._toggle(ROW_KEYS.index(key))
        elif key == "a":
            self._kept = set() if len(self._kept) == self._count else set(range(self._count))
        elif key == "enter" and len(self._kept) >= self._least:
            self._page.act(Keep(tuple(sorted(self._kept))))
        elif key in ("enter", "escape"):
            self._page.refuse(f"Keep at least {self._least}: Space or a click ticks a ticket.")
        else:
            return False
        return True

    def wheel(self, step: int) -> None:
        self._place = (self._place + step) % self._count

    def clicked(self, hit: Hit) -> None:
        offered = self._page.scene.offered
        places = (place for place, errand in enumerate(offered) if hit.city in errand.cities)
        self._place = next(places, self._place)

    def marks(self, marks: BoardMarks) -> BoardMarks:
        scene = self._page.scene
        errand = scene.offered[self._place]
        tickets = ticket_marks([errand, *(e for e in scene.offered if e != errand), *scene.errands])
        return replace(
            marks, tickets=tickets, lit_routes=errand.routes, lit_cities=errand.cities, dim=True
        )

    def _toggle(self, place: int) -> None:
        self._place = place
        self._kept ^= {place}
