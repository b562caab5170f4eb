"""Choosing where to build, from a list that typing narrows, and how to pay."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from engine import Action, IllegalAction
from engine.actions import Cards
from engine.board import WILD
from engine.payments import Price, cards_text, payments
from p2p_ttr.ui.screen.dialog import Dialog
from p2p_ttr.ui.screen.game.cards import chips
from p2p_ttr.ui.screen.game.mover import Mover
from p2p_ttr.ui.screen.game.scene import Scene
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.lines import (
    Line,
    Span,
    around,
    clickable,
    joined,
    padded,
    paragraph,
    width_of,
)
from p2p_ttr.ui.screen.kit.mouse import Repeatable
from p2p_ttr.ui.screen.kit.widgets import CHOSEN, Key
from p2p_ttr.ui.theme import Theme

Site = TypeVar("Site")
PAY_KEY = Key("right", "payment", "←→")
_STEPS = {"up": -1, "down": 1, "s-tab": -1, "tab": 1, "pageup": -5, "pagedown": 5}


def payment_line(
    ways: Sequence[Cards], chosen: int, width: int, theme: Theme, choose: Callable[[int], object]
) -> Line:
    def part(place: int) -> Line:
        if place == chosen:
            return [Span("[", "bold"), *chips(ways[place], theme), Span("]", "bold")]
        text = cards_text(ways[place]).replace(" and ", " + ")
        return [Span(f" {text} ", theme.style("dim"), partial(choose, place))]

    line: Line = []
    for room in range(min(len(ways), 6), 0, -1):
        shown = around(len(ways), chosen, room)
        line = [Span("Pay ", "bold"), *joined(map(part, shown))]
        if room < len(ways):
            onwards = Repeatable(partial(choose, (chosen + 1) % len(ways)))
            line.append(Span(f" {chosen + 1} of {len(ways)} ►", theme.style("accent"), onwards))
        if width_of(line) <= width:
            break
    return line


class Builder(Dialog, Generic[Site]):
    """Keeps site and payment, not their places, so a rival's move can't shift the choice."""

    rows = 3
    verb = prompt = nothing = ""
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
        theme, sites, site = self._page.scene.theme, self._sites(), self._chosen()
        top = [Span(f"{self.verb}: ", "bold"), *self.field.line(width - 28)]
        if not self.field.text:
            top.append(Span(f" {self.prompt}", theme.style("dim")))
        if site is None:
            text = f"Nothing here is called “{self._query}”." if self._query else self.nothing
            return [top, *paragraph(text, width, theme.style("warn"))]
        place = sites.index(site)
        more = f" {place + 1} of {len(sites)} ↓" if len(sites) > 1 else ""
        count = Span(more, theme.style("dim"), Repeatable(partial(self.wheel, 1)))
        lines = [[*padded(top, width - len(count.text)), count]]
        if reason := self._obstacle(site):
            last = paragraph(reason, width, theme.style("warn"))[: max(1, height - 2)]
        else:
            ways = self._ways(site)
            pay_with = partial(self._pay_with, ways)
            last = [payment_line(ways, self._payment(ways), width, theme, pay_with)]
        for each in (sites[i] for i in around(len(sites), place, max(1, height - 1 - len(last)))):
            style = CHOSEN if each == site else theme.style("dim") if self._obstacle(each) else ""
            pointer = Span("► " if each == site else "  ", theme.style("accent"))
            line = [pointer, *self._describe(each, style)]
            lines.append(clickable(line, partial(self._choose, each)))
        return [*lines, *last]

    def keys(self) -> list[Key]:
        confirm = Key("enter", self.verb.split()[0].lower())
        return [confirm, Key("down", "choose", "↑↓"), PAY_KEY, Key("escape", "back")]

    def key(self, key: str) -> bool:
        site = self._chosen()
        if key == "escape":
            self._page.close_dialog()
        elif key in _STEPS:
            self.wheel(_STEPS[key])
        elif key in ("left", "right"):
            if site is not None and (ways := self._ways(site)):
                self._pay = ways[(self._payment(ways) + (1 if key == "right" else -1)) % len(ways)]
        elif key != "enter":
            return self.field.key(key)
        elif site is None:
            self._page.refuse(f"There is nothing to confirm: {self.prompt}.")
        elif reason := self._obstacle(site):
            self._page.refuse(reason)
        else:
            ways = self._ways(site)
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

    def _pay_with(self, ways: list[Cards], place: int) -> None:
        self._pay = ways[place]

    def _payment(self, ways: list[Cards]) -> int:
        return ways.index(self._pay) if self._pay in ways else 0

    def _chosen(self) -> Site | None:
        sites = self._sites()
        if self._site is None:
            self._choose(sites[0] if sites else None)
        return self._site

    def _sites(self) -> list[Site]:
        if (query := self.field.text.strip()) != self._query:
            self._query, self._site, self._pointed = query, None, []
        scene = self._page.scene
        if self._found[0] != (asked := (scene, query, tuple(self._pointed))):
            groups = [self._pointed] if self._pointed else self._search(scene, query)
            sites = [site for group in groups for site in sorted(group, key=self._merit)]
            if not query and not self._pointed:
                sites = [site for site in sites if not self._obstacle(site)]
            self._found = asked, self._distinct(sites)
        if self._site is not None and self._site not in self._found[1]:
            return [self._site, *self._found[1]]
        return self._found[1]

    def _ways(self, site: Site) -> list[Cards]:
        """The fewest wilds first; then what leaves my tickets short of the fewest cards."""
        scene = self._page.scene
        hand, wanted = scene.view.hand, scene.wanted

        def cost(pay: Cards) -> tuple[int, int]:
            missed = (min(count, max(0, wanted[kind] + count - hand[kind])) for kind, count in pay)
            return dict(pay).get(WILD, 0), sum(missed)

        return sorted(payments(self._price(site), hand), key=cost)

    def _obstacle(self, site: Site) -> str:
        scene = self._page.scene
        assert scene.view.seat is not None
        try:
            self._check(scene, scene.view.seat, site)
        except IllegalAction as error:
            return str(error)
        return ""

    def _merit(self, site: Site) -> tuple[int, ...]:
        return (bool(self._obstacle(site)),)

    def _distinct(self, sites: list[Site]) -> list[Site]:
        return sites

    @abstractmethod
    def _search(self, scene: Scene, query: str) -> list[list[Site]]: ...

    @abstractmethod
    def _check(self, scene: Scene, seat: int, site: Site) -> None: ...

    @abstractmethod
    def _price(self, site: Site) -> Price: ...

    @abstractmethod
    def _describe(self, site: Site, style: str) -> Line: ...

    @abstractmethod
    def _action(self, site: Site, pay: Cards) -> Action: ...
