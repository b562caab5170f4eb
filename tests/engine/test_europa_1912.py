"""Two long tickets on offer, of which one at most is kept, and the map keys behind new rules."""

from dataclasses import replace

import pytest

from engine import Keep
from maps import MapError, load_map, parse_map
from maps.house_rules import with_house_rules
from p2p_ttr.bots import LEVELS
from tests.bots.playing import choose
from tests.engine.staging import Table


def test_mega_offers_two_long_tickets_and_one_at_most_is_kept():
    table = Table("europe", 3, "mega")
    assert [ticket.long for ticket in table.game.view(0).offer] == [True] * 2 + [False] * 5
    kept = {move.places for move in table.game.legal(0)}
    assert len(kept) == 68 and not any({0, 1} <= set(places) for places in kept)
    table.refuses(Keep((0, 1, 2)), "first 2 are long tickets: keep at most 1")
    table.refuses(Keep((1, 2)), "at least 3")
    for seat, places in enumerate([(1, 2, 3), (2, 3, 4), (0, 2, 3, 4, 5, 6)]):
        table.play(Keep(places), seat)
    assert (table.state.tickets_left, table.state.long_keep_limit) == (89 - 15, 0)
    assert not table.state.too_many_long((0, 1)), "a later offer has no long tickets"


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_keeps_one_of_two_long_tickets_that_it_would_like(level):
    table = Table("europe", 2, "mega")
    offer, tickets = table.game.holdings[0].offer, table.board.tickets
    cheap = [t.id for t in tickets if t.goals[0].points == 5 and t.id not in offer]
    offer[:2] = cheap[:2]
    assert choose(level, table.game.view(0), 0) in table.game.legal(0)


def test_europe_keeps_its_own_tickets_and_each_edition_has_its_set():
    plain, more, mega, big = (
        load_map("europe", name).board for name in ("", "1912", "mega", "big-cities")
    )
    assert plain.tickets == more.tickets[:46] == mega.tickets[:46]
    assert [sum(t.long for t in board.tickets) for board in (more, mega, big)] == [6, 12, 0]
    cities = {"Angora", "Athina", "Berlin", "London", "Madrid", "Moskva", "Paris", "Roma", "Wien"}
    touching = [t for t in mega.tickets if not t.long and cities & {t.goals[0].a, t.goals[0].b}]
    assert big.tickets == tuple(replace(t, id=n) for n, t in enumerate(touching))


def test_an_edition_that_names_no_set_has_that_of_the_rules():
    text = load_map("europe").text + "[editions.quick]\npieces = 30\n"
    assert len(parse_map(text, "quick").board.tickets) == 46


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"first_keep": 7}, "long_keep_limit lets a player keep only 6"),
        ({"mandala_points": 5}, "a list"),
        ({"mandala_points": [5, -1]}, "a whole number from 0"),
        ({"mandala_points": [5, 10, 5]}, "less for more tickets"),
        ({"mandala_points": [1] * 51}, "limit is 50"),
        ({"mandala": True}, 'Write "mandala_points"'),
    ],
)
def test_rules_that_cant_be_played_are_refused(changes, cause):
    with pytest.raises(MapError, match=cause):
        with_house_rules(load_map("europe", "mega").board, changes)
