"""The rows that choose a colour and house rules, and the lines that tell of such rules."""

from collections.abc import Callable, Sequence
from functools import partial

from engine import Board
from engine.phrases import phrase, term
from p2p_ttr.client.colours import TrainColour
from p2p_ttr.client.house_rules import Setting, Terms, changes_text, settings
from p2p_ttr.client.language import shown
from p2p_ttr.ui.screen.kit.form import Button, Choice, Row
from p2p_ttr.ui.screen.kit.lines import Line, Span, flowed, wrap
from p2p_ttr.ui.theme import Theme

HOUSE_RULES = phrase("House rules")


def colour_row(
    offered: Sequence[TrainColour],
    mine: TrainColour,
    choose: Callable[[TrainColour], object],
    name: str = "",
) -> Row:
    """`name` says whose, where several share the keyboard."""
    names = [term("colour", colour) for colour in offered]
    return Choice(
        f"colour {name}",
        name or phrase("My trains"),
        names,
        offered.index(mine),
        lambda at: choose(offered[at]),
    )


def house_rules_button(terms: Terms, open_form: Callable[[], object]) -> Row:
    return Button("house", HOUSE_RULES, open_form, changes_text(terms), "h")


def house_rules_rows(
    board: Board, terms: Terms, choose: Callable[[Terms], object], done: Callable[[], object]
) -> list[Row]:
    def pick(row: Setting, place: int) -> None:
        choose(row.terms[place])

    return [
        *(
            Choice(row.key, row.label, row.options, row.chosen, partial(pick, row))
            for row in settings(board, terms)
        ),
        Button("box", phrase("Back to the box"), partial(choose, Terms())),
        Button("done", phrase("Done"), done),
    ]


def difference_lines(differences: Sequence[str], width: int, theme: Theme) -> list[Line]:
    """As many on a line as fit."""
    parts = (
        [Span("  " if index else "* ", theme.style("warn")), Span(part)]
        for text in differences
        for index, part in enumerate(wrap(shown(text), width - 2))
    )
    return flowed(parts, width, "   ")
