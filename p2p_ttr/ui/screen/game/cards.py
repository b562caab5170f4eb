"""The face-up row, the piles and a hand: as one line, or as cards with some height."""

from collections.abc import Iterator, Mapping
from functools import partial

from engine.actions import Cards
from engine.board import WILD
from engine.payments import as_cards
from engine.phrases import term
from maps.names import half_width
from p2p_ttr.client.language import shown, tr
from p2p_ttr.ui.screen.game.model import GameModel
from p2p_ttr.ui.screen.kit.lines import (
    Line,
    Span,
    cells,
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
_CARD_FORMS = (" {kind} ×{count} ", "{kind}×{count}", "{letter}×{count}", "{letter}{count}")


def colour_name(kind: str) -> str:
    return shown(term("colour", kind))


def counted_cards(kind: str, count: int) -> str:
    return tr("{count} {colour}", count=count, colour=term("colour", kind))


def chips(cards: Cards, theme: Theme) -> Line:
    return joined([Span(f" {counted_cards(*part)} ", theme.card(part[0]))] for part in cards)


def _name_width(model: GameModel) -> int:
    return max(cells(colour_name(kind)) for kind in (*model.board.colours, WILD))


def _hand_forms(hand: Mapping[str, int], theme: Theme) -> Iterator[Line]:
    """A span for each colour, from the roomiest form to the tightest."""
    cards = as_cards(hand)
    if not cards:
        yield [Span(tr("no cards"), theme.style("dim"))]
        return
    for form in _CARD_FORMS:
        yield [
            Span(form.format(kind=colour_name(k), letter=theme.letter(k), count=n), theme.card(k))
            for k, n in cards
        ]


def hand_slots(model: GameModel, hand: Mapping[str, int], width: int) -> Line:
    """Every colour in its own place, so that hands line up under each other."""
    theme, kinds = model.theme, (*model.board.colours, WILD)
    size = min(_WIDEST_CARD, width // len(kinds))
    named = size > _name_width(model) + 1
    line: Line = []
    for kind in kinds:
        count = hand.get(kind, 0)
        text = f"{colour_name(kind)}×{count}" if named else f"{theme.letter(kind)}{count}"
        line.append(Span(centre(text, size), theme.card(kind)) if count else Span(" " * size))
    return line


def hand_line(model: GameModel, width: int) -> Line:
    if model.view.seat is None:
        return []
    forms = _hand_forms(model.view.hand, model.theme)
    return first_that_fits(
        (joined([span] for span in (Span(tr("Hand"), "bold"), *form)) for form in forms), width
    )


def hand_column(model: GameModel, width: int, height: int) -> list[Line]:
    """For beside a dialog that leaves the hand no line of its own."""
    lines: list[Line] = []
    for form in _hand_forms(model.view.hand, model.theme):
        lines = [[Span(tr("Hand"), "bold")], *flowed(([span] for span in form), width, " ")]
        if len(lines) <= height and max(map(width_of, lines)) <= width:
            break
    return lines


def row_and_hand_column(model: GameModel, width: int, height: int) -> list[Line]:
    """For beside a choice that depends on both. The hand draws itself in first."""
    label, lines = [Span(tr("Hand"), "bold")], list[Line]()
    for row in _face_up_forms(model):
        for hand in _hand_forms(model.view.hand, model.theme):
            lines = [*flowed(row, width, " "), *flowed([label, *([s] for s in hand)], width, " ")]
            if len(lines) <= height and max(map(width_of, lines)) <= width:
                return lines
    return lines


def face_up_line(model: GameModel, width: int) -> Line:
    """The row to look at, with no keys."""
    return first_that_fits((joined(form) for form in _face_up_forms(model)), width)


def _face_up_forms(model: GameModel) -> Iterator[list[Line]]:
    theme, label = model.theme, [Span(tr("Face up"), "bold")]
    for form in (" {kind} ", "{kind}", "{letter}"):
        faces = (
            [Span(form.format(kind=colour_name(card), letter=theme.letter(card)), theme.card(card))]
            for card in model.state.row
            if card
        )
        yield [label, *faces]


def row_and_hand(model: GameModel, width: int, press: Press) -> Line:
    """Both on one line. The row draws itself in before the hand loses its colours' names."""
    hand = hand_line(model, width - width_of(_row_forms(model, press)[-1]) - 2)
    return joined([row_line(model, width - width_of(hand) - 2, press), hand], "  ")


def row_line(model: GameModel, width: int, press: Press) -> Line:
    return first_that_fits(_row_forms(model, press), width)


def _row_forms(model: GameModel, press: Press) -> list[Line]:
    theme, state = model.theme, model.state
    used = sum(state.discards.values())
    deck = tr("deck {count}", count=state.deck)
    discards = Span("  " + tr("discards {count}", count=used), theme.style("dim"))

    def form(margin: str, gap: str, rest: Span) -> Line:
        faces = [
            (key, Span(f" {colour_name(card)}{margin}", theme.card(card)) if card else Span(" - "))
            for key, card in zip(ROW_KEYS, state.row, strict=False)
        ]
        faces.append(("d", Span(f" {deck}{margin}", theme.style("plate"))))
        parts = (
            clickable([Span(key, theme.style("accent")), face], partial(press, key))
            for key, face in faces
        )
        return [Span(tr("Take") + " ", "bold"), *joined(parts, gap), rest]

    short = discards._replace(text=" " + tr("used {count}", count=used))
    forms = (form(" ", "  ", discards), form(" ", " ", discards), form(" ", " ", short))
    return [*forms, form("", " ", short)]


def row_block(model: GameModel, width: int, press: Press) -> list[Line]:
    theme, state = model.theme, model.state
    plate, dim = theme.style("plate"), theme.style("dim")
    faces = [
        (key, colour_name(card) if card else tr("empty"), "", theme.card(card) if card else dim)
        for key, card in zip(ROW_KEYS, state.row, strict=False)
    ]
    faces += [
        ("d", tr("deck"), str(state.deck), plate),
        ("t", tr("tickets"), str(state.tickets_left), plate),
    ]
    size = min(_WIDEST_CARD, (width + 1) // len(faces) - 1)
    blocks = [
        ([clickable(line, partial(press, key)) for line in _card(size, key, *face)], size)
        for key, *face in faces
    ]
    title = tr("Cards to take · {count} discarded", count=sum(state.discards.values()))
    return [heading(title, width, theme), *side_by_side(blocks)]


def hand_block_width(model: GameModel) -> int:
    """The least at which its cards have their names."""
    return (len(model.board.colours) + 1) * (_name_width(model) + 1) - 1


def hand_block(model: GameModel, width: int) -> list[Line]:
    """Every colour keeps its place, held or not."""
    if model.view.seat is None:
        return []
    theme, hand = model.theme, model.view.hand
    kinds = (*model.board.colours, WILD)
    size = min(_WIDEST_CARD, (width + 1) // len(kinds) - 1)
    named, blocks = size >= _name_width(model), []
    for kind in kinds:
        name = colour_name(kind) if named else theme.letter(kind)
        if count := hand.get(kind):
            blocks.append((_card(size, "", name, f"×{count}", theme.card(kind)), size))
        else:
            blocks.append((_card(size, "", name, "·", theme.style("dim")), size))
    title = tr("{name}'s hand", name=model.followed) if model.followed else tr("Your hand")
    return [heading(title, width, theme), *side_by_side(blocks)]


def _card(width: int, corner: str, name: str, count: str, style: str) -> list[Line]:
    return [
        [Span(f" {corner}".ljust(width), f"{style} bold")],
        [Span(centre(name if cells(name) <= width else half_width(name), width), style)],
        [Span(centre(count, width), f"{style} bold")],
    ]
