"""The face-up row, the piles and a hand: as one line, or as cards with some height."""

from collections.abc import Iterator, Mapping
from functools import partial

from engine.actions import Cards
from engine.board import WILD
from engine.payments import as_cards
from p2p_ttr.ui.screen.game.scene import Scene
from p2p_ttr.ui.screen.kit.lines import (
    Line,
    Span,
    centre,
    clickable,
    first_that_fits,
    flowed,
    joined,
    side_by_side,
    width_of,
)
from p2p_ttr.ui.screen.kit.widgets import Press, heading
from p2p_ttr.ui.theme import Theme

ROW_KEYS = "1234567890"
_WIDEST_CARD = 10
_HAND = Span("Hand", "bold")
_CARD_FORMS = (" {kind} ×{count} ", "{kind}×{count}", "{letter}×{count}", "{letter}{count}")


def chips(cards: Cards, theme: Theme) -> Line:
    return joined([Span(f" {count} {kind} ", theme.card(kind))] for kind, count in cards)


def _hand_forms(hand: Mapping[str, int], theme: Theme) -> Iterator[Line]:
    """A span for each colour, from the roomiest form to the tightest."""
    cards = as_cards(hand)
    if not cards:
        yield [Span("no cards", theme.style("dim"))]
        return
    for form in _CARD_FORMS:
        yield [
            Span(form.format(kind=k, letter=theme.letter(k), count=n), theme.card(k))
            for k, n in cards
        ]


def hand_slots(scene: Scene, hand: Mapping[str, int], width: int) -> Line:
    """Every colour in its own place, so that hands line up under each other."""
    theme, kinds = scene.theme, (*scene.board.colours, WILD)
    size = min(_WIDEST_CARD, width // len(kinds))
    line: Line = []
    for kind in kinds:
        count = hand.get(kind, 0)
        text = f"{kind}×{count}" if size > len("yellow×") else f"{theme.letter(kind)}{count}"
        line.append(Span(centre(text, size), theme.card(kind)) if count else Span(" " * size))
    return line


def hand_line(scene: Scene, width: int) -> Line:
    if scene.view.seat is None:
        return []
    forms = _hand_forms(scene.view.hand, scene.theme)
    return first_that_fits((joined([span] for span in (_HAND, *form)) for form in forms), width)


def hand_column(scene: Scene, width: int, height: int) -> list[Line]:
    """For beside a dialog that leaves the hand no line of its own."""
    lines: list[Line] = []
    for form in _hand_forms(scene.view.hand, scene.theme):
        lines = [[_HAND], *flowed(([span] for span in form), width, " ")]
        if len(lines) <= height and max(map(width_of, lines)) <= width:
            break
    return lines


def row_and_hand(scene: Scene, width: int, press: Press) -> Line:
    """Both on one line. The row draws itself in before the hand loses its colours' names."""
    hand = hand_line(scene, width - width_of(_row_forms(scene, press)[-1]) - 2)
    return joined([row_line(scene, width - width_of(hand) - 2, press), hand], "  ")


def row_line(scene: Scene, width: int, press: Press) -> Line:
    return first_that_fits(_row_forms(scene, press), width)


def _row_forms(scene: Scene, press: Press) -> list[Line]:
    theme, state = scene.theme, scene.state
    used = sum(state.discards.values())
    discards = Span(f"  discards {used}", theme.style("dim"))

    def form(margin: str, gap: str, rest: Span) -> Line:
        faces = [
            (key, Span(f" {card}{margin}", theme.card(card)) if card else Span(" - "))
            for key, card in zip(ROW_KEYS, state.row, strict=False)
        ]
        faces.append(("d", Span(f" deck {state.deck}{margin}", theme.style("plate"))))
        parts = (
            clickable([Span(key, theme.style("accent")), face], partial(press, key))
            for key, face in faces
        )
        return [Span("Take ", "bold"), *joined(parts, gap), rest]

    short = discards._replace(text=f" used {used}")
    forms = (form(" ", "  ", discards), form(" ", " ", discards), form(" ", " ", short))
    return [*forms, form("", " ", short)]


def row_block(scene: Scene, width: int, press: Press) -> list[Line]:
    theme, state = scene.theme, scene.state
    plate, dim = theme.style("plate"), theme.style("dim")
    faces = [
        (key, card or "empty", "", theme.card(card) if card else dim)
        for key, card in zip(ROW_KEYS, state.row, strict=False)
    ]
    faces += [
        ("d", "deck", str(state.deck), plate),
        ("t", "tickets", str(state.tickets_left), plate),
    ]
    size = min(_WIDEST_CARD, (width + 1) // len(faces) - 1)
    blocks = [
        ([clickable(line, partial(press, key)) for line in _card(size, key, *face)], size)
        for key, *face in faces
    ]
    title = f"Cards to take · {sum(state.discards.values())} discarded"
    return [heading(title, width, theme), *side_by_side(blocks)]


def hand_block_width(scene: Scene) -> int:
    """The least at which its cards have their names."""
    return (len(scene.board.colours) + 1) * (len("yellow") + 1) - 1


def hand_block(scene: Scene, width: int) -> list[Line]:
    """Every colour keeps its place, held or not."""
    if scene.view.seat is None:
        return []
    theme, hand = scene.theme, scene.view.hand
    kinds = (*scene.board.colours, WILD)
    size = min(_WIDEST_CARD, (width + 1) // len(kinds) - 1)
    blocks = []
    for kind in kinds:
        name = kind if size >= len("yellow") else theme.letter(kind)
        if count := hand.get(kind):
            blocks.append((_card(size, "", name, f"×{count}", theme.card(kind)), size))
        else:
            blocks.append((_card(size, "", name, "·", theme.style("dim")), size))
    return [heading(scene.whose("hand"), width, theme), *side_by_side(blocks)]


def _card(width: int, corner: str, name: str, count: str, style: str) -> list[Line]:
    return [
        [Span(f" {corner}".ljust(width), f"{style} bold")],
        [Span(centre(name, width), style)],
        [Span(centre(count, width), f"{style} bold")],
    ]
