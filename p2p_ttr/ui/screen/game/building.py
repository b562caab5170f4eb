"""The dialog in which a site and a payment are chosen."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Generic

from engine.actions import Cards
from engine.phrases import phrase
from p2p_ttr.client.advice import Advice
from p2p_ttr.client.building import Building, Offer
from p2p_ttr.client.language import shown, tr
from p2p_ttr.ui.screen.dialog import Dialog
from p2p_ttr.ui.screen.game.cards import chips, counted_cards
from p2p_ttr.ui.screen.game.model import Mover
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


class Builder(Dialog, Generic[Offer]):
    rows = 3
    title: str
    verb: str
    prompt: str
    nothing: str
    field: Field

    def __init__(self, page: Mover, building: Building[Offer]) -> None:
        self._page, self._building = page, building
        self.field = Field(limit=60)

    def lines(self, width: int, height: int) -> list[Line]:
        theme, offer, offers = self._page.model.theme, self._chosen(), self._offers()
        top = [Span(f"{shown(self.title)} ", "bold"), *self.field.line(width - 28)]
        if not self.field.text:
            top.append(Span(f" {shown(self.prompt)}", theme.style("dim")))
        if offer is None:
            query = self.field.text.strip()
            text = tr("Nothing here is called “{text}”.", text=query)
            text = text if query else shown(self.nothing)
            return [top, *paragraph(text, width, theme.style("warn"))]
        place = offers.index(offer)
        more = tr("{number} of {count}", number=place + 1, count=len(offers))
        more = f" {more} ↓" if len(offers) > 1 else ""
        count = Span(more, theme.style("dim"), Repeatable(partial(self.wheel, 1)))
        lines = [[*padded(top, width - cells(more)), count]]
        if offer.obstacle:
            last = self._obstacle_lines(offer, width, max(1, height - 2))
        else:
            ways, payment = offer.payments, self._building.payment
            paid = ways.index(payment.among(ways))
            last = [payment_line(ways, paid, width, theme, lambda n: payment.choose(ways[n]))]
        room = max(1, height - 1 - len(last))
        for each in (offers[i] for i in around(len(offers), place, room)):
            style = CHOSEN if each == offer else theme.style("dim") if each.obstacle else ""
            pointer = Span("► " if each == offer else "  ", theme.style("accent"))
            choose = partial(self._building.choose, self._advice(), self._building.key(each))
            lines.append(clickable([pointer, *self._describe(each, style)], choose))
        return [*lines, *last]

    def _obstacle_lines(self, offer: Offer, width: int, rows: int) -> list[Line]:
        style = self._page.model.theme.style("warn")
        lines = paragraph(shown(offer.obstacle), width, style)
        if len(lines) > rows:
            lines = paragraph(shown(self._brief_obstacle(offer)), width, style)
        if len(lines) > rows:
            lines[rows - 1].append(Span(" …", style))
        return lines[:rows]

    def _brief_obstacle(self, offer: Offer) -> str:
        """It need not name the site, which is on the line above."""
        return offer.obstacle

    def keys(self) -> list[Key]:
        return [Key("enter", self.verb), Key("down", phrase("choose"), "↑↓"), PAY_KEY, BACK]

    def key(self, key: str) -> bool:
        building, offer = self._building, self._chosen()
        if key == "escape":
            self._page.close_dialog()
        elif key in _STEPS:
            self.wheel(_STEPS[key])
        elif key in ("left", "right"):
            building.payment.step(offer.payments if offer else (), 1 if key == "right" else -1)
        elif key != "enter":
            return self.field.key(key)
        elif offer is None:
            self._page.refuse(phrase("There is nothing to confirm: {advice}.", advice=self.prompt))
        elif offer.obstacle:
            self._page.refuse(offer.obstacle)
        elif self._page.act(building.action(self._advice())):
            self._page.close_dialog()
        return True

    def wheel(self, step: int) -> None:
        self._building.step(self._advice(), step)

    def _point_at(self, keys: Iterable[str]) -> None:
        self.field.set("")
        self._building.point_at(keys)

    def _chosen(self) -> Offer | None:
        return self._building.chosen(self._advice())

    def _offers(self) -> list[Offer]:
        return self._building.offers(self._advice())

    def _advice(self) -> Advice:
        """What has been typed meanwhile counts from here on."""
        self._building.search(self.field.text)
        return self._page.model.advice

    @abstractmethod
    def _describe(self, offer: Offer, style: str) -> Line: ...
