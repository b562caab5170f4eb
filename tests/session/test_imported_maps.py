"""Only the host has the files of an imported map, and is told what was assumed about them."""

from maps import load_map
from p2p_ttr.client.lobby_commands import ChooseMap, StartGame
from p2p_ttr.session import Solo


def test_the_host_is_told_and_a_guest_plays_the_same_board(seats, tmp_path):
    (path := tmp_path / "lake.csv").write_text("Hill,Ford,2\nFord,Port,3\nPort,Hill,1")
    game_map = load_map(str(path))
    seats.open(Solo(game_map), "Cy").hears("Tickets were made")

    ann = seats.host("Ann")
    bo = seats.join("Bo", ann)
    ann.sees("Ann", "Bo")
    ann.send(ChooseMap(game_map))
    ann.hears("Tickets were made")
    board = bo.until(lambda now: now.board and now.board.title == "Lake").board
    assert (board.cities, board.tickets) == (game_map.board.cities, game_map.board.tickets)
    ann.send(StartGame())
    one, other = (seat.until(lambda now: now.result).result for seat in (ann, bo))
    assert (one.state_hash, one.audit) == (other.state_hash, "ok")
