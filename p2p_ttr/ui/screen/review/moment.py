"""One moment of the review: the board as it stood, with the better move beside the one played."""

from dataclasses import replace

from engine import Action, Draw, Tickets
from engine.phrases import sentences
from p2p_ttr.client.describe import ticket_text
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.standings import winners_text
from p2p_ttr.review.story import Choice, Note, Story
from p2p_ttr.ui.board import BoardMarks
from p2p_ttr.ui.screen.game import cards, tickets
from p2p_ttr.ui.screen.game.model import GameModel
from p2p_ttr.ui.screen.kit.lines import (
    Line,
    Span,
    cut,
    first_that_fits,
    flowed,
    joined,
    width_of,
    wrap,
)
from p2p_ttr.ui.theme import Theme


def board_marks(model: GameModel, note: Note | None) -> BoardMarks:
    if note is None:
        return replace(model.marks, by_owner=bool(model.result))
    held = enumerate((*model.tickets, *model.advice.offered))
    signs = model.city_marks((place, each) for place, each in held if not each.done)
    marks = replace(model.marks, tickets=signs, lit_routes=note.routes, lit_cities=note.cities)
    if not (note.played and note.better):
        return marks
    played, better = _cities(model, note.played), _cities(model, note.better)
    for sign, cities in (("✗", played), ("✓", better)):
        signs |= {city: sign + signs.get(city, "") for city in cities}
    return replace(
        marks,
        selected=note.better.route,
        lit_cities=better,
        regretted=note.played.route,
        regretted_cities=played,
        dim=note.played.site is not None or note.better.site is not None,
    )


def _cities(model: GameModel, choice: Choice) -> frozenset[str]:
    route = None if choice.route is None else model.board.routes[choice.route]
    return frozenset([route.a, route.b]) if route else choice.cities


def moment_lines(
    model: GameModel, story: Story, moment: int, note: Note | None, width: int
) -> list[Line]:
    """The most needed come first."""
    theme, seat = model.theme, model.view.seat or 0
    if note:
        text = note.text
    else:
        ending = winners_text(model.result, model.names) if model.result else ""
        text = sentences([*(news.text for news in story.replay.moments[moment].news), ending])
    who = [model.badge(seat), Span(f" {cut(model.names[seat], 12)}:", f"{theme.seat(seat)} bold")]
    lines = _hanging(who if note else [], text, width)
    for sign, said in zip(_signs(theme), note.choices_text if note else (), strict=False):
        lines += _hanging([sign], said, width)
    lines += _offer(model, note, width) if model.view.offer else [_row(model, note, width)]
    if model.holdings[seat]:
        hand = cards.hand_line(model, width - 4)
        lines.append([model.badge(seat), Span(" "), *hand])
        lines.append(tickets.ticket_strip(model, width, None, lambda _: None))
    return lines


def _signs(theme: Theme) -> tuple[Span, Span]:
    """As the two moves look on the map."""
    return Span(" ✗ ", theme.style("plate_bad")), Span(" ✓ ", theme.style("plate_lit"))


def _hanging(lead: Line, text: str, width: int) -> list[Line]:
    indent = width_of(lead) + bool(lead)
    first, *rest = wrap(shown(text), width - indent)
    return [joined([lead, [Span(first)]]), *([Span(" " * indent + part)] for part in rest)]


def _row(model: GameModel, note: Note | None, width: int) -> Line:
    theme, plate = model.theme, model.theme.style("plate")
    chosen = (note.played, note.better) if note else ()

    def face(action: Action, text: str, style: str) -> Line:
        pairs = zip(_signs(theme), chosen, strict=False)
        signs = [sign for sign, choice in pairs if choice and choice.action == action]
        return [*signs, Span(text, f"{style} bold underline" if signs else style)]

    def form(margin: str, label: Line) -> Line:
        row = (
            face(Draw(slot), f"{margin}{cards.colour_name(card)}{margin}", theme.card(card))
            for slot, card in enumerate(model.state.row)
            if card
        )
        deck = face(Draw(), f"{margin}{tr('deck')}{margin}", plate)
        return joined(
            [label, *row, deck, face(Tickets(), f"{margin}{tr('tickets')}{margin}", plate)]
        )

    label = [Span(tr("Face up"), "bold")]
    return first_that_fits([form(" ", label), form("", label), form("", [])], width)


def _offer(model: GameModel, note: Note | None, width: int) -> list[Line]:
    chosen = (note.played, note.better) if note else ()
    offered = (
        [
            model.mark(len(model.tickets) + place),
            Span(f" {shown(ticket_text(ticket))}"),
            *(
                sign
                for sign, choice in zip(_signs(model.theme), chosen, strict=False)
                if choice and place in choice.places
            ),
        ]
        for place, ticket in enumerate(model.view.offer)
    )
    return flowed(offered, width)
