"""The built-in boards hold the facts of the printed ones."""

from collections import Counter
from dataclasses import asdict

import pytest

from engine.board import City, Goal, Route, Rules
from maps import MapError, built_in_maps, load_map, parse_map
from maps.playable import Distances
from tests.maps.samples import EDITIONS, FROZEN


def board_of(name, edition=""):
    return load_map(name, edition).board


def points(board):
    return sum(ticket.goals[0].points for ticket in board.tickets)


def test_usa_comes_first():
    others = ("europe", "india", "london", "new-york", "nordic-countries", "switzerland")
    assert built_in_maps() == ("usa", *others)


@pytest.mark.parametrize(
    ("name", "totals"),
    [  # places, tracks, pairs, spaces, tickets, aspect, tunnels, ferries, their wilds
        ("usa", (36, 100, 78, 309, 69, 1.55, 0, 0, 0)),
        ("new-york", (15, 41, 30, 84, 18, 0.71, 0, 0, 0)),
        ("europe", (47, 101, 90, 300, 46, 1.55, 18, 13, 17)),
        ("india", (39, 108, 80, 238, 58, 0.65, 0, 8, 12)),
        ("london", (17, 44, 35, 95, 20, 1.29, 0, 0, 0)),
        ("nordic-countries", (39, 81, 67, 207, 46, 0.65, 10, 24, 30)),
        ("switzerland", (51, 88, 76, 205, 46, 1.55, 42, 0, 0)),
    ],
)
def test_totals(name, totals):
    board = board_of(name)
    routes = board.routes
    assert board.name == name
    assert totals == (
        len(board.cities),
        len(routes),
        len({frozenset((route.a, route.b)) for route in routes}),
        sum(route.length for route in routes),
        len(board.tickets),
        board.aspect,
        sum(route.tunnel for route in routes),
        sum(route.wilds > 0 for route in routes),
        sum(route.wilds for route in routes),
    )


def test_ticket_points():
    totals = {"usa": 754, "new-york": 92, "europe": 444, "london": 108, "nordic-countries": 460}
    assert {name: points(board_of(name)) for name in totals} == totals
    assert points(board_of("usa", "base")) == 349
    assert (points(board_of("india")), points(board_of("europe", "mega"))) == (473, 1087)


def test_what_is_special_to_each_board():
    assert sum(city.attraction for city in board_of("new-york").cities) == 9
    assert sum(ticket.long for ticket in board_of("europe").tickets) == 6
    london = board_of("london")
    sizes = Counter(london.districts[city.district] for city in london.cities)
    assert sizes == {1: 2, 2: 4, 3: 3, 4: 4, 5: 4}
    special = [(str(r), r.any_cards) for r in board_of("nordic-countries").routes if r.any_cards]
    assert special == [("Lieksa - Murmansk", 4)]
    swiss = board_of("switzerland")
    assert sum(bool(city.country) for city in swiss.cities) == 17
    assert Counter(len(ticket.goals) for ticket in swiss.tickets) == {1: 34, 4: 4, 3: 8}


@pytest.mark.parametrize(
    ("name", "edition", "expected"),
    [
        ("usa", "", "2-6 45 110 4 69 3/2 3/1 bottom bottom 4 10 15 tickets longest"),
        ("usa", "base", "2-5 45 110 4 30 3/2 3/1 bottom bottom 4 10 0 tickets longest_bonus"),
        ("usa", "1910", "2-5 45 110 4 35 3/2 3/1 bottom bottom 4 0 15 tickets longest"),
        ("usa", "mega", "2-5 45 110 4 69 5/3 4/1 bottom bottom 4 10 15 tickets longest_bonus"),
        ("usa", "big-cities", "2-5 45 110 4 35 4/2 4/1 bottom bottom 4 0 0 tickets longest"),
        (
            "europe",
            "",
            "2-5 45 110 4 46 4/2 3/1 box bottom 4 10 0 tickets fewest_stations longest_bonus",
        ),
        (
            "europe",
            "1912",
            "2-5 45 110 4 65 4/2 3/1 box bottom 4 10 0 tickets fewest_stations longest_bonus",
        ),
        (
            "europe",
            "mega",
            "2-5 45 110 4 101 7/3 3/1 box bottom 4 10 0 tickets fewest_stations longest_bonus",
        ),
        (
            "europe",
            "big-cities",
            "2-5 45 110 4 45 5/2 4/1 box bottom 4 10 0 tickets fewest_stations longest_bonus",
        ),
        ("india", "", "2-4 45 110 4 58 4/2 3/1 bottom bottom 4 10 0 tickets longest_bonus"),
        ("new-york", "", "2-4 15 44 2 18 2/1 2/1 bottom bottom 3 0 0 tickets"),
        ("london", "", "2-4 17 44 2 20 2/1 2/1 bottom bottom 3 0 0 tickets"),
        ("nordic-countries", "", "2-3 40 110 4 46 5/2 3/1 box box 3 0 10 tickets longest"),
        ("switzerland", "", "2-3 40 110 4 46 5/2 3/1 box box 3 10 0 tickets longest_bonus"),
    ],
)
def test_rules_of_each_edition(name, edition, expected):
    board = board_of(name, edition)
    r = board.rules
    assert board.edition == edition
    assert expected == (
        f"{r.min_players}-{r.max_players} {r.pieces} {sum(r.cards.values())} {r.hand} "
        f"{len(board.tickets)} {r.first_offer + r.first_long}/{r.first_keep} {r.offer}/{r.keep} "
        f"{r.first_returns} {r.returns} {r.doubles_from} {r.longest_bonus} "
        f"{r.most_tickets_bonus} {' '.join(r.tie_breaks)}"
    )


@pytest.mark.parametrize(
    ("name", "edition", "odd"),
    [
        ("usa", "", {"Chicago Los Angeles", "Las Vegas Miami"}),
        (
            "usa",
            "base",
            {"Chicago Los Angeles", "Los Angeles Miami", "Los Angeles New York"}
            | {"New York Seattle", "Oklahoma City Sault Ste. Marie"},
        ),
        ("europe", "", {"Athina Edinburgh", "London Wien"}),
        (
            "europe",
            "mega",
            {"Athina Edinburgh", "London Wien", "Angora Essen", "Angora London", "Berlin Paris"}
            | {"Bucuresti Erzurum", "Paris Roma", "Smyrna Sochi"},
        ),
        ("india", "", set()),
        ("new-york", "", set()),
        ("london", "", set()),
        ("nordic-countries", "", set()),
        (
            "switzerland",
            "",
            {"Chur France", "France Italy", "Italy France", "Germany Italy", "Italy Germany"},
        ),
    ],
)
def test_tickets_are_worth_their_shortest_way_but_for_known_ones(name, edition, odd):
    board = board_of(name, edition)
    distances = Distances(board)
    goals = [goal for ticket in board.tickets for goal in ticket.goals]
    assert {f"{g.a} {g.b}" for g in goals if distances.between(g.a, g.b) != g.points} == odd


@pytest.mark.parametrize(("name", "edition"), EDITIONS)
def test_a_joiner_gets_the_same_board_from_the_text(name, edition):
    hosted = load_map(name, edition)
    board = hosted.board
    assert asdict(parse_map(hosted.text, edition).board) == asdict(board)
    assert [route.id for route in board.routes] == list(range(len(board.routes)))
    assert [ticket.id for ticket in board.tickets] == list(range(len(board.tickets)))
    assert {len(city.short) for city in board.cities} == {3}


def test_names_in_any_case():
    assert board_of("New York").name == board_of("NEW-YORK").name == "new-york"
    assert board_of("USA", "Big Cities").edition == "big-cities"


@pytest.mark.parametrize(
    ("name", "edition", "message"),
    [
        ("mars", "", 'no map "mars". Choose from: usa, europe, india, london'),
        ("", "", 'no map "". Choose from'),
        ("usa", "1920", 'no edition "1920". Choose from: base, 1910, mega, big-cities.'),
        ("london", "mega", "It has only one"),
        ("mars.toml", "", "mars.toml: There is no such file"),
    ],
)
def test_an_unknown_map_or_edition_lists_the_choices(name, edition, message):
    with pytest.raises(MapError, match=message):
        load_map(name, edition)


def test_format_1_still_reads_the_same():
    board = parse_map(FROZEN).board
    birch = "Birch Tree Crossing"
    assert (board.name, board.title, board.aspect) == ("frozen", "Frozen Lake", 1.2)
    assert board.districts == {"Shore": 3}
    assert board.cities == (
        City("Ålby", 0.1, 0.1, district="Shore", medium="Ålby", short="ALB"),
        City(birch, 0.9, 0.1, district="Shore", medium="Birch", short="BIR"),
        City("서울", 0.5, 0.5, attraction=2, medium="서울", short="서울"),
        City("東京", 0.9, 0.9, medium="東京", short="東京"),
        City("West 1", 0, 0.5, country="West", medium="West 1", short="WES"),
        City("West 2", 0, 1, country="West", medium="West 2", short="WET"),
    )
    assert board.routes == (
        Route(0, "Ålby", birch, 3, "red"),
        Route(1, "Ålby", birch, 3, "blue"),
        Route(2, "Ålby", "서울", 2, "grey", tunnel=True),
        Route(3, "서울", "東京", 2, "grey", wilds=1),
        Route(4, birch, "東京", 4, "grey", any_cards=2),
        Route(5, "West 1", "Ålby", 1, "grey"),
        Route(6, "West 2", "東京", 3, "blue"),
    )
    assert [(ticket.goals, ticket.long) for ticket in board.tickets] == [
        *4 * [((Goal("Ålby", "東京", 4),), False)],
        *2 * [((Goal("서울", "West", 3), Goal("서울", birch, 5)), False)],
        *3 * [((Goal("West 1", "West 2", 8),), True)],
    ]
    assert board.rules == Rules(
        cards={"red": 12, "blue": 12, "wild": 6},
        route_points={1: 1, 2: 3, 3: 5, 4: 8},
        max_players=3,
        pieces=10,
        piece_name="sledges",
        hand=3,
        row=4,
        row_wild_limit=2,
        face_up_wild_is_turn=False,
        wilds_pay_plain_routes=False,
        cards_for_ferry_wild=3,
        tunnel_cards=2,
        first_offer=2,
        first_long=1,
        first_keep=1,
        first_returns="box",
        offer=2,
        keep=2,
        returns="box",
        doubles_from=3,
        last_round_at=1,
        stations=2,
        station_points=3,
        longest_bonus=6,
        most_tickets_bonus=7,
        tie_breaks=("fewest_stations", "longest_bonus", "longest", "tickets"),
    )
    quick = parse_map(FROZEN, "quick").board
    assert [ticket.goals for ticket in quick.tickets] == 4 * [(Goal("Ålby", "東京", 5),)]
    assert (quick.rules.max_players, quick.rules.first_long, quick.rules.hand) == (2, 0, 3)
