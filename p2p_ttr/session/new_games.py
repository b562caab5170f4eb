"""The seats with which a game begins at this laptop."""

import secrets

from maps.parse import parse_map
from p2p_ttr.lobby.seating import Seating
from p2p_ttr.session.open_seat import member_in
from p2p_ttr.session.people import People
from p2p_ttr.store.seat_folder import SeatFolder
from p2p_ttr.table import Roster


def with_more_people(before: Roster, folder: SeatFolder) -> Roster:
    """A solo game again, for the people in `folder`. Bots make room where there is none."""
    header = before.header
    game_map = parse_map(header.map_text, header.edition)
    first = "" if header.first is None else before.names[header.first]
    people = People(folder).wishes
    seating = Seating(game_map, member_in(folder), secrets.token_bytes(32), first, people)
    seating.choose(game_map, header.terms)
    seating.after = header.after
    levels = [seat.bot for seat in before.seats if seat.bot]
    for level in levels[: before.board.rules.max_players - len(people)]:
        seating.add_bot(level)
    return Roster(seating.header())
