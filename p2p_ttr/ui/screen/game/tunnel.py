"""Paying a tunnel's surcharge, or taking the cards back."""

from dataclasses import replace
from functools import partial

from engine import Tunnel
from engine.payments import (
    cards_text,
    payments,
    price_text,
    surcharge_price,
    without,
)
from engine.state import TunnelAttempt
from p2p_ttr.ui.board import BoardMarks
from p2p_ttr.ui.screen.dialog import Dialog
from p2p_ttr.ui.screen.game.building import PAY_KEY, payment_line
from p2p_ttr.ui.screen.game.mover import Mover
from p2p_ttr.ui.screen.kit.lines import (
    Line,
    Span,
    joined,
)
from p2p_ttr.ui.screen.kit.widgets import Key


class TunnelDialog(Dialog):
    rows = 3

    def __init__(self, page: Mover, attempt: TunnelAttempt) -> None:
        self._page, self._attempt = page, attempt
        self._price = surcharge_price(attempt.colour, attempt.extra)
        self._ways = payments(self._price, without(page.scene.view.hand, attempt.laid))
        self._payment = 0

    def lines(self, width: int, height: int) -> list[Line]:
        scene, attempt = self._page.scene, self._attempt
        theme, route = scene.theme, scene.board.routes[attempt.route]
        turned = joined([Span(f" {card} ", theme.card(card))] for card in attempt.revealed)
        last = [Span("You can't pay that, so you must take your cards back.", theme.style("warn"))]
        if self._ways:
            choose = partial(setattr, self, "_payment")
            last = payment_line(self._ways, self._payment, width, theme, choose)
        return [
            [Span(f"The tunnel {route} costs {price_text(self._price)} more", "bold")],
            [Span(f"You laid {cards_text(attempt.laid)}. Turned up: "), *turned],
            last,
        ]

    def keys(self) -> list[Key]:
        back = Key("b", "take my cards back")
        return [Key("enter", "pay"), PAY_KEY, back] if self._ways else [back]

    def key(self, key: str) -> bool:
        if key == "b" or (key == "enter" and not self._ways):
            self._page.act(Tunnel())
        elif key == "enter":
            self._page.act(Tunnel(self._ways[self._payment]))
        elif key in ("left", "right") and self._ways:
            self._payment = (self._payment + (1 if key == "right" else -1)) % len(self._ways)
        elif key == "escape":
            self._page.refuse("The cards are turned up: pay with Enter, or take yours back with b.")
        else:
            return False
        return True

    def marks(self, marks: BoardMarks) -> BoardMarks:
        return replace(marks, selected=self._attempt.route)
