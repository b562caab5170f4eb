"""Choosing where to build, from a list that typing narrows, and how to pay."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from engine import Action
from engine.actions import Cards
from engine.phrases import phrase
from p2p_ttr.client.advice import RouteOffer, StationOffer
from p2p_ttr.client.language import shown, tr
from p2p_ttr.ui.screen.dialog import Dialog
from p2p_ttr.ui.screen.game.cards import chips, counted_cards
from p2p_ttr.ui.screen.game.model import GameModel, Mover
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.lines import (
    Line,
    Span,
    around,
    cells,
    clickable,
    joined,
    padded,
    paragraph,
    width_of,
)
from p2p_ttr.ui.screen.kit.mouse import Repeatable
from p2p_ttr.ui.screen.kit.widgets import BACK, CHOSEN, Key
from p2p_ttr.ui.theme import Theme

Site = TypeVar("Site")
PAY_KEY = Key("right", phrase("payment"), "←→")
_STEPS = {"up": -1, "down": 1, "s-tab": -1, "tab": 1, "pageup": -5, "pagedown": 5}


def payment_line(
    ways: Sequence[Cards], chosen: int, width: int, theme: Theme, choose: Callable[[int], object]
) -> Line:
    def part(place: int) -> Line:
        if place == chosen:
            return [Span("[", "bold"), *chips(ways[place], theme), Span("]", "bold")]
        text = " + ".join(counted_cards(*part) for part in ways[place])
        return [Span(f" {text} ", theme.style("dim"), partial(choose, place))]

    line: Line = []
    for room in range(min(len(ways), 6), 0, -1):
        places = around(len(ways), chosen, room)
        line = [Span(tr("Pay") + " ", "bold"), *joined(map(part, places))]
        if room < len(ways):
            onwards = Repeatable(partial(choose, (chosen + 1) % len(ways)))
            count = tr("{number} of {count}", number=chosen + 1, count=len(ways))
            line.append(Span(f" {count} ►", theme.style("accent"), onwards))
        if width_of(line) <= width:
            break
    return line


class Builder(Dialog, Generic[Site]):
    """Keeps site and payment, not their places, so a rival's move can't shift the choice."""

    rows = 3
    title: str
    verb: str
    prompt: str
    nothing: str
    field: Field

    def __init__(self, page: Mover) -> None:
        self._page = page
        self.field = Field(limit=60)
        self._pointed: list[Site] = []  # by the mouse
        self._site: Site | None = None
        self._pay: Cards | None = None  # if not the first way
        self._query = ""
        self._found: tuple[object, list[Site]] = None, []

    def lines(self, width: int, height: int) -> list[Line]:
        theme, sites, site = self._page.model.theme, self._sites(), self._chosen()
        top = [Span(f"{shown(self.title)} ", "bold"), *self.field.line(width - 28)]
        if not self.field.text:
            top.append(Span(f" {shown(self.prompt)}", theme.style("dim")))
        if site is None:
            text = tr("Nothing here is called “{text}”.", text=self._query)
            text = text if self._query else shown(self.nothing)
            return [top, *paragraph(text, width, theme.style("warn"))]
        place = sites.index(site)
        more = tr("{number} of {count}", number=place + 1, count=len(sites))
        more = f" {more} ↓" if len(sites) > 1 else ""
        count = Span(more, theme.style("dim"), Repeatable(partial(self.wheel, 1)))
        lines = [[*padded(top, width - cells(more)), count]]
        if obstacle := self._obstacle(site):
            last = paragraph(shown(obstacle), width, theme.style("warn"))[: max(1, height - 2)]
        else:
            ways = self._offer(site).payments
            pay_with = partial(self._pay_with, ways)
            last = [payment_line(ways, self._payment(ways), width, theme, pay_with)]
        for each in (sites[i] for i in around(len(sites), place, max(1, height - 1 - len(last)))):
            style = CHOSEN if each == site else theme.style("dim") if self._obstacle(each) else ""
            pointer = Span("► " if each == site else "  ", theme.style("accent"))
            line = [pointer, *self._describe(each, style)]
            lines.append(clickable(line, partial(self._choose, each)))
        return [*lines, *last]

    def keys(self) -> list[Key]:
        return [Key("enter", self.verb), Key("down", phrase("choose"), "↑↓"), PAY_KEY, BACK]

    def key(self, key: str) -> bool:
        site = self._chosen()
        if key == "escape":
            self._page.close_dialog()
        elif key in _STEPS:
            self.wheel(_STEPS[key])
        elif key in ("left", "right"):
            if site is not None and (ways := self._offer(site).payments):
                self._pay = ways[(self._payment(ways) + (1 if key == "right" else -1)) % len(ways)]
        elif key != "enter":
            return self.field.key(key)
        elif site is None:
            self._page.refuse(phrase("There is nothing to confirm: {advice}.", advice=self.prompt))
        elif obstacle := self._obstacle(site):
            self._page.refuse(obstacle)
        else:
            ways = self._offer(site).payments
            if self._page.act(self._action(site, ways[self._payment(ways)])):
                self._page.close_dialog()
        return True

    def wheel(self, step: int) -> None:
        if (site := self._chosen()) is not None:
            sites = self._sites()
            self._choose(sites[(sites.index(site) + step) % len(sites)])

    def _point_at(self, sites: Sequence[Site]) -> None:
        self.field.set("")
        self._query, self._site, self._pointed = "", None, list(sites)

    def _choose(self, site: Site | None) -> None:
        self._site, self._pay = site, None

    def _pay_with(self, ways: Sequence[Cards], place: int) -> None:
        self._pay = ways[place]

    def _payment(self, ways: Sequence[Cards]) -> int:
        return ways.index(self._pay) if self._pay in ways else 0

    def _chosen(self) -> Site | None:
        sites = self._sites()
        if self._site is None:
            self._choose(sites[0] if sites else None)
        return self._site

    def _sites(self) -> list[Site]:
        if (query := self.field.text.strip()) != self._query:
            self._query, self._site, self._pointed = query, None, []
        model = self._page.model
        if self._found[0] != (asked := (model, query, tuple(self._pointed))):
            groups = [self._pointed] if self._pointed else self._search(model, query)
            sites = [site for group in groups for site in self._ranked(group)]
            if not query and not self._pointed:
                sites = [site for site in sites if not self._obstacle(site)]
            self._found = asked, sites
        if self._site is not None and self._site not in self._found[1]:
            return [self._site, *self._found[1]]
        return self._found[1]

    def _obstacle(self, site: Site) -> str:
        return self._offer(site).obstacle

    @abstractmethod
    def _search(self, model: GameModel, query: str) -> list[list[Site]]: ...

    @abstractmethod
    def _offer(self, site: Site) -> RouteOffer | StationOffer: ...

    @abstractmethod
    def _ranked(self, sites: list[Site]) -> list[Site]: ...

    @abstractmethod
    def _describe(self, site: Site, style: str) -> Line: ...

    @abstractmethod
    def _action(self, site: Site, pay: Cards) -> Action: ...
