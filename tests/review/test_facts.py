import pytest

from engine import Dealer, Draw, Game, Station, Tickets
from engine.payments import size
from engine.scoring import Position, score_game
from maps import load_map
from p2p_ttr.bots import choose
from p2p_ttr.review.analysis.facts import facts_of
from p2p_ttr.review.analysis.history import play_out
from p2p_ttr.review.analysis.reach import shortest_way
from p2p_ttr.review.model import Loss
from tests.bots.test_positions import build, hold, ticket
from tests.engine.staging import cards, route_id, staged


def failure_after(table, *moves):
    """One move for each turn. Unless they are the last round, a turn of draws ends the game."""

    def each_action():
        for move in moves:
            yield from [move] if move else [Draw(), Draw()]
        table.state.turns_left = 1
        yield from [Draw(), Draw()]

    actions = each_action()
    history = play_out(table.game, table.dealer, lambda _: next(actions))
    (failed,) = facts_of(history, 0).failed
    return failed


def to_vancouver(seats=2):
    table = staged(seats=seats).give(0, red=6).give(1, red=6)
    hold(table, ("Vancouver", "Santa Fe"))
    build(table, 1, "Vancouver", "Calgary")
    return table


def test_the_claim_that_closed_the_last_way_is_named():
    table = to_vancouver()
    failed = failure_after(table, None, table.claim("Vancouver", "Seattle", red=1), None)
    assert (failed.loss, failed.by, failed.moment) == (Loss.CUT_OFF, 1, 3)
    assert failed.route == route_id(table.board, "Vancouver", "Seattle")
    assert table.state.log[failed.step].action.route == failed.route


def test_the_other_track_of_a_double_keeps_a_ticket_alive_at_a_large_table():
    table = to_vancouver(seats=4)
    failed = failure_after(table, None, table.claim("Vancouver", "Seattle", red=1))
    assert (failed.loss, failed.by) == (Loss.UNFINISHED, None)
    assert sum(table.board.routes[route].length for route in failed.missing) == 13


@pytest.mark.parametrize(
    ("pieces", "mine", "loss", "by"),
    [(4, False, Loss.TOO_FAR, 1), (4, True, Loss.PIECES_SPENT, 0)],
)
def test_a_ticket_can_pass_out_of_reach_of_the_pieces(pieces, mine, loss, by):
    table = staged().give(0, red=6).give(1, red=6)
    hold(table, ("Denver", "El Paso"))
    table.state.players[0].pieces = pieces
    own = table.claim("Dallas", "Houston", red=1) if mine else None
    first = (None, None)
    failed = failure_after(table, *first, own, table.claim("Denver", "Santa Fe", red=2))
    assert (failed.loss, failed.by) == (loss, by)


@pytest.mark.parametrize(
    ("built", "turns", "loss"),
    [(False, 3, Loss.UNFINISHED), (True, 3, Loss.CUT_OFF), (True, 2, Loss.UNFINISHED)],
)
def test_in_the_last_round_a_cut_counts_only_if_a_turn_was_left_to_finish(built, turns, loss):
    table = to_vancouver()
    if built:
        build(table, 0, "Seattle", "Helena", "Denver", "Santa Fe")
    table.state.turns_left = turns
    failed = failure_after(table, None, table.claim("Vancouver", "Seattle", red=1))
    assert (failed.loss, failed.by) == (loss, 1 if loss is Loss.CUT_OFF else None)


def test_my_last_claim_is_not_blamed_for_a_ticket_that_lacked_two_routes():
    table = staged().give(0, red=6)
    hold(table, ("Denver", "El Paso"))
    table.state.players[0].pieces, table.state.turns_left = 4, 3
    failed = failure_after(table, None, None, table.claim("Dallas", "Houston", red=1))
    assert (failed.loss, len(failed.missing)) == (Loss.UNFINISHED, 2)


def test_a_ticket_that_was_out_of_reach_from_the_start_blames_no_rival():
    table = to_vancouver()
    build(table, 1, "Vancouver", "Seattle")
    assert failure_after(table, None, None).loss is Loss.HOPELESS


def to_edinburgh():
    table = staged("europe").give(0, red=6).give(1, red=6)
    hold(table, ("Edinburgh", "Paris"))
    build(table, 0, "London", "Dieppe", "Paris")
    build(table, 1, "Edinburgh", "London")
    return table


def test_a_station_that_could_have_been_built_is_named():
    failed = failure_after(to_edinburgh(), None, None)
    assert (failed.loss, failed.missing) == (Loss.UNFINISHED, ())
    assert failed.stations in [("Edinburgh",), ("London",)]


@pytest.mark.parametrize(("pieces", "stations"), [(45, 0), (2, 1)])
def test_a_way_with_no_new_station_is_preferred_if_the_pieces_allow_it(pieces, stations):
    table = staged("europe")
    hold(table, ("Edinburgh", "Paris"))
    build(table, 0, "Edinburgh", "London", "Dieppe")
    build(table, 1, "Dieppe", "Paris")
    table.state.players[0].pieces, table.state.turns_left = pieces, 2
    assert len(failure_after(table, None, None).stations) == stations


def test_a_rival_can_take_the_last_site_for_a_station():
    table = to_edinburgh()
    table.state.players[1].stations = ("London",)
    failed = failure_after(table, None, Station("Edinburgh", cards(red=2)))
    assert (failed.loss, failed.by, failed.route) == (Loss.CUT_OFF, 1, None)


def test_one_station_lends_one_route():
    table = to_edinburgh()
    table.state.owners[:] = [1] * len(table.state.owners)
    table.state.owners[route_id(table.board, "Dieppe", "Paris")] = 0
    wanted = table.board.tickets[ticket(table, "Edinburgh", "Paris")]
    table.state.players[0].stations = ("London", "Roma", "Riga")
    assert shortest_way(table.state, 0, wanted) is None
    table.state.players[0].stations = ("London", "Roma")
    assert len(shortest_way(table.state, 0, wanted).stations) == 2


def test_a_country_ticket_lives_while_any_of_its_goals_does():
    table = staged("switzerland")
    board, state = table.board, table.state
    wanted = next(t for t in board.tickets if len(t.goals) > 1)
    for goal in wanted.goals:
        assert shortest_way(state, 0, wanted)
        for route in board.routes:
            if {route.a, route.b} & set(board.places[goal.b]):
                state.owners[route.id] = 1
    assert shortest_way(state, 0, wanted) is None


def with_too_many_tickets(view):
    if view.offer:
        return view.legal[-1]
    return (
        Tickets() if Tickets() in view.legal and len(view.tickets) < 6 else choose("easy", view, 0)
    )


@pytest.mark.parametrize(("name", "seats"), [("usa", 5), ("europe", 5), ("switzerland", 3)])
def test_in_whole_games_a_missing_way_would_have_finished_its_ticket(name, seats):
    board, losses = load_map(name).board, []
    history = play_out(Game.new(board, seats), Dealer.new(board, 0), with_too_many_tickets)
    end = history.positions[-1].state
    for seat in range(seats):
        facts = facts_of(history, seat)
        assert size(facts.unspent) == end.players[seat].cards
        assert [f.ticket for f in facts.failed] == [
            held.ticket.id for held in facts.score.tickets if not held.done
        ]
        losses += facts.failed
        for failed in (f for f in facts.failed if f.loss is Loss.UNFINISHED):
            routes = (*facts.score.position.routes, *(board.routes[r] for r in failed.missing))
            mine = Position(routes, (board.tickets[failed.ticket],), failed.stations)
            rivals = [s.position for s in history.outcome.scores if s is not facts.score]
            assert score_game(board, [mine, *rivals]).scores[0].tickets[0].done
    assert len({failed.loss for failed in losses}) > 1
