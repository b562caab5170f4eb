from maps import load_map
from p2p_ttr.ui.describe import route_text, ticket_status, ticket_text
from tests.engine.staging import route_id, staged


def test_a_route_names_what_is_special_about_it():
    def text(name, a, b):
        board = load_map(name).board
        return route_text(board.routes[route_id(board, a, b)])

    assert text("usa", "Helena", "Seattle") == "Helena - Seattle, 6 yellow"
    assert text("europe", "Barcelona", "Pamplona").endswith("2 grey, tunnel")
    assert text("europe", "Palermo", "Smyrna").endswith("6 grey, ferry with 2 wilds")
    assert text("nordic-countries", "Lieksa", "Murmansk").endswith("any 4 cards count as one")


def test_a_ticket_names_all_of_its_goals():
    ticket = next(t for t in load_map("switzerland").board.tickets if len(t.goals) == 4)
    text = ticket_text(ticket)
    assert text.count(" or ") == 3
    assert all(f"{goal.b} ({goal.points})" in text for goal in ticket.goals)


def test_a_ticket_says_what_it_still_needs():
    table = staged()
    ticket = next(t for t in table.board.tickets if ticket_text(t) == "Denver - El Paso (4)")

    def status():
        return ticket_status(table.game.view(0), ticket)

    assert status() == "4 to go"
    table.state.players[0].pieces = 3
    assert status() == "4 to go, only 3 left"
    for city in ("Denver", "El Paso"):
        table.state.owners[route_id(table.board, city, "Santa Fe")] = 0
    assert status() == "done"
    table.state.owners = [1] * len(table.board.routes)
    assert status() == "blocked"
