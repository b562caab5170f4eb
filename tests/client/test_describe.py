from maps import load_map
from p2p_ttr.client.describe import route_text, ticket_text
from p2p_ttr.client.tickets import progress_of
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
        return progress_of(table.game.view(0), ticket).text

    assert status() == "4 to go"
    table.state.players[0].pieces = 3
    assert status() == "4 to go, only 3 left"
    for city in ("Denver", "El Paso"):
        table.state.owners[route_id(table.board, city, "Santa Fe")] = 0
    assert status() == "done"
    table.state.owners = [1] * len(table.board.routes)
    assert status() == "blocked"


def test_a_station_completes_only_the_ticket_that_gains_most():
    table = staged("europe")
    owners, board = table.state.owners, table.board
    wanted = ("Paris - Wien (8)", "Paris - Zagrab (7)")
    tickets = [next(t for t in board.tickets if ticket_text(t) == text) for text in wanted]
    table.game.holdings[0].tickets = [ticket.id for ticket in tickets]
    for a, b in (("Paris", "Frankfurt"), ("Frankfurt", "Munchen"), ("Venezia", "Zagrab")):
        owners[route_id(board, a, b)] = 0
    for end in ("Wien", "Venezia"):
        owners[route_id(board, "Munchen", end)] = 1

    def statuses():
        return [progress_of(table.game.view(0), ticket).text for ticket in tickets]

    assert statuses() == ["6 to go", "4 to go"]
    table.state.players[0].stations = ("Munchen",)
    assert statuses() == ["done by station", "4 to go"]


def test_a_country_ticket_says_which_of_its_values_is_won():
    table = staged("switzerland")
    ticket = next(t for t in table.board.tickets if t.goals[1:] and t.goals[0].a == "Lugano")
    table.state.owners = [0 if "Italy" in str(route) else None for route in table.board.routes]
    assert progress_of(table.game.view(0), ticket).text == "done for 2"
