"""Paying a tunnel's surcharge, or taking the cards back."""

from dataclasses import replace
from functools import partial

from engine import Tunnel
from engine.payments import (
    cards_text,
    price_text,
    surcharge_price,
)
from engine.phrases import phrase
from engine.state import TunnelAttempt
from p2p_ttr.client.language import tr
from p2p_ttr.ui.board import BoardMarks
from p2p_ttr.ui.screen.dialog import Dialog
from p2p_ttr.ui.screen.game.building import PAY_KEY, payment_line
from p2p_ttr.ui.screen.game.cards import colour_name
from p2p_ttr.ui.screen.game.model import Mover
from p2p_ttr.ui.screen.kit.lines import GAP, Line, Span, filled, joined
from p2p_ttr.ui.screen.kit.widgets import Key


class TunnelDialog(Dialog):
    rows = 3

    def __init__(self, page: Mover, attempt: TunnelAttempt) -> None:
        self._page, self._attempt = page, attempt
        self._ways = page.model.advice.surcharges
        self._payment = 0

    def lines(self, width: int, height: int) -> list[Line]:
        model, attempt = self._page.model, self._attempt
        theme, route = model.theme, model.board.routes[attempt.route]
        turned = joined(
            [Span(f" {colour_name(card)} ", theme.card(card))] for card in attempt.revealed
        )
        last = [
            Span(tr("You can't pay that, so you must take your cards back."), theme.style("warn"))
        ]
        if self._ways:
            choose = partial(setattr, self, "_payment")
            last = payment_line(self._ways, self._payment, width, theme, choose)
        price = price_text(surcharge_price(attempt.colour, attempt.extra))
        costs = tr("The tunnel {route} costs {cards} more", route=route, cards=price)
        laid = tr("You laid {laid}. Turned up: {cards}", laid=cards_text(attempt.laid), cards=GAP)
        return [[Span(costs, "bold")], filled(laid, turned), last]

    def keys(self) -> list[Key]:
        back = Key("b", phrase("take my cards back"))
        return [Key("enter", phrase("pay")), PAY_KEY, back] if self._ways else [back]

    def key(self, key: str) -> bool:
        if key == "b" or (key == "enter" and not self._ways):
            self._page.act(Tunnel())
        elif key == "enter":
            self._page.act(Tunnel(self._ways[self._payment]))
        elif key in ("left", "right") and self._ways:
            self._payment = (self._payment + (1 if key == "right" else -1)) % len(self._ways)
        elif key == "escape":
            self._page.refuse(
                phrase("The cards are turned up: pay with Enter, or take yours back with b.")
            )
        else:
            return False
        return True

    def marks(self, marks: BoardMarks) -> BoardMarks:
        return replace(marks, selected=self._attempt.route)
