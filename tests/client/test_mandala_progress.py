"""What a ticket says of the Mandala."""

from engine.scoring import Position, score_game
from engine.state import Phase
from p2p_ttr.client.advice import Advice
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.standings import score_rows
from p2p_ttr.ui.plain import reports
from tests.client.games import own, snapshot, with_ticket


def progress(table):
    [only] = Advice(table.game.view(0)).tickets
    return only


def one_way():
    table = with_ticket("Jodhpur", "Khandwa", "india")
    assert progress(table).text == "5 to go"
    for a, b in [("Jodhpur", "Jaipur"), ("Jaipur", "Ratiam"), ("Ratiam", "Khandwa")]:
        own(table, 0, a, b)
    return table


def test_a_done_ticket_counts_down_to_the_mandala_and_is_settled_again():
    table = one_way()
    assert not progress(table).counts_for_mandala
    assert reports.tickets(table.game.view(0)) == [
        "Jodhpur - Khandwa (5): done, 5 more for the Mandala.",
        "  Needs Ahmadabad - Jodhpur, 3 black or 3 pink.",
        "  Needs Ahmadabad - Khandwa, 2 yellow.",
    ]
    assert len(progress(table).routes) == 5
    start = snapshot(table)
    own(table, 0, "Ahmadabad", "Jodhpur")
    half = snapshot(table)
    own(table, 0, "Ahmadabad", "Khandwa")
    assert Changes(start, half).settled_tickets == []
    [settled] = Changes(half, snapshot(table)).settled_tickets
    assert (settled.text, settled.needs) == ("done, counts for the Mandala", ())
    view = table.game.view(0)
    [score] = score_game(table.board, [Position(view.routes_of(0), view.tickets)]).scores
    rows = [(row.text, row.points) for row in score_rows(table.board, score)]
    assert {("Jodhpur - Khandwa, Mandala", 5), ("bonus: Mandala", 5)} <= set(rows)


def test_a_loop_is_out_of_reach_without_pieces_routes_or_turns():
    short, blocked, over = one_way(), one_way(), one_way()
    short.state.players[0].pieces = 4
    for city in ("Ahmadabad", "Bhatinda", "Karachi"):
        own(blocked, 1, city, "Jodhpur")
    over.state.phase = Phase.OVER
    for table in (short, blocked, over):
        assert progress(table).text == "done, out of reach of the Mandala"
        assert (progress(table).needs, len(progress(table).routes)) == ((), 3)
