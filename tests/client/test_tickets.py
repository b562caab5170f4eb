from p2p_ttr.client.advice import Advice
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.tickets import TicketStatus
from tests.client.games import own, snapshot, with_ticket
from tests.engine.staging import staged


def progress(table):
    [only] = Advice(table.game.view(0)).tickets
    return only


def settled(table, change):
    before = snapshot(table)
    change()
    return [each.status for each in Changes(before, snapshot(table)).settled_tickets]


def test_a_ticket_counts_down_and_is_settled_once():
    table = with_ticket("Denver", "El Paso")
    assert (progress(table).status, progress(table).text) == (TicketStatus.OPEN, "4 to go")
    assert settled(table, lambda: own(table, 0, "Denver", "Santa Fe")) == []
    assert list(map(str, progress(table).unbuilt)) == ["El Paso - Santa Fe"]
    table.state.players[0].pieces = 1
    assert progress(table).text == "2 to go, only 1 left"
    assert settled(table, lambda: own(table, 0, "El Paso", "Santa Fe")) == [TicketStatus.DONE]
    assert (progress(table).done, progress(table).points, progress(table).unbuilt) == (True, 4, ())
    assert settled(table, lambda: own(table, 0, "Dallas", "Houston")) == []


def test_rivals_block_a_ticket_and_a_station_saves_it():
    table = with_ticket("Budapest", "Sofia", "europe")
    own(table, 0, "Budapest", "Sarajevo")

    def surround():
        for route in table.board.routes_at["Sofia"]:
            table.state.owners[route.id] = 1

    def build():
        table.state.players[0].stations = ("Sofia",)

    assert settled(table, surround) == [TicketStatus.BLOCKED]
    assert (progress(table).done, progress(table).routes) == (False, frozenset())
    assert settled(table, build) == [TicketStatus.DONE_BY_STATION]


def test_a_ticket_with_several_goals_is_settled_again_by_a_better_one():
    table = staged("switzerland")
    ticket = next(t for t in table.board.tickets if len({g.points for g in t.goals}) > 2)
    table.game.holdings[0].tickets = [ticket.id]

    def follow_the_way():
        for route in progress(table).unbuilt:
            table.state.owners[route.id] = 0

    def own_all():
        table.state.owners[:] = [0] * len(table.board.routes)

    assert settled(table, follow_the_way) == [TicketStatus.DONE]
    assert settled(table, own_all) == [TicketStatus.DONE]
    assert progress(table).text == f"done for {max(goal.points for goal in ticket.goals)}"
