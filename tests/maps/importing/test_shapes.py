"""The same board reads the same, in whichever shape it was kept."""

import json
import unicodedata

import pytest

from maps import load_map
from tests.maps.importing.files import (
    CSV,
    ROUTES,
    SPOTS,
    TICKETS,
    imported,
    routes_of,
    said,
    table,
    tickets_of,
    workbook,
)

KEYED = [dict(zip(("from", "to", "length", "color"), row, strict=True)) for row in ROUTES]
LETTERS = {"red": "R", "black": "K", "grey": "X", "blue": "B", "green": "G"}
SHAPES = {
    "tabs": CSV.replace(",", "\t"),
    "semicolons and decimal commas": table([(a, b, f"{n},0", c) for a, b, n, c in ROUTES], ";"),
    "sep line": "sep=;\n" + CSV.replace(",", ";"),
    "markdown": "|From|To|Length|Colour|\n|--|--|--:|--|\n"
    + table([("", *r, "") for r in ROUTES], "|"),
    "lined up": "".join(f"{a:10}{b:10}{n}  {c}\n" for a, b, n, c in ROUTES),
    "padded and quoted": table([[f' "{cell} "' for cell in row] for row in ROUTES]),
    "no headings": table(ROUTES),
    "unknown headings": table([("Honnan", "Hova", "Hossz", "Szin"), *ROUTES]),
    "korean headings": table(
        [("길이", "색", "출발", "도착"), *((n, c, a, b) for a, b, n, c in ROUTES)]
    ),
    "other headings": table([("City A", "cityB", "No. of trains", "route_color"), *ROUTES]),
    "numbered rows": table([(number, *row) for number, row in enumerate(ROUTES, 1)]),
    "letters": table([(a, b, n, LETTERS[c]) for a, b, n, c in ROUTES]),
    "rgb": CSV.replace("red", "#ff0000").replace("black", "#111111"),
    "remarks": "My board,,,\n\n# by me\n" + CSV.replace("\nZürn", "\n,,,\nZürn") + "Total,,12,\n",
    "headings again": CSV.replace("\nZürn", "\nFrom,To,Length,Colour\nZürn"),
    "empty columns": table([("", a, b, "", n, c, "") for a, b, n, c in ROUTES]),
    "other spellings": CSV.replace("\nZürn,Hill", "\nZÜRN, hill").replace("3", "３"),
    "a stray spelling first": CSV.replace("\nHill", "\nHILL.", 1).replace(
        "\nPort Ann", "\nPort_Ann"
    ),
    "units": CSV.replace("Colour\n", "Colour\n,,(spaces),(word)\n"),
    "from a chat": f"```json\n// mine\n{json.dumps(KEYED)}\n```",
    "both cities in a cell": table([(f"{a} - {b}", n, c) for a, b, n, c in ROUTES]),
    "json by place": {
        "cities": [*SPOTS],
        "routes": [[[*SPOTS].index(a), [*SPOTS].index(b), n, c] for a, b, n, c in ROUTES],
    },
    "two colours in a cell": CSV.replace("red\nHill,Ford,2,black", "red/black"),
    "two colour columns": table(
        [("from", "to", "length", "colour 1", "colour 2"), (*ROUTES[0], "black"), *ROUTES[2:]]
    ),
    "decomposed": unicodedata.normalize("NFD", CSV),
    "utf-16": CSV.replace("\n", "\r\n").encode("utf-16"),
    "windows-1252": CSV.encode("cp1252"),
    "json entries": KEYED,
    "json rows": ROUTES,
    "json nested": {"board": {"version": 2, "edges": KEYED}},
    "json lines": "\n".join(map(json.dumps, KEYED)),
    "json by hand": json.dumps(KEYED, indent=1).replace("\n]", ", // the last\n]"),
    "json pairs": [{"cities": [a, b], "length": n, "color": c} for a, b, n, c in ROUTES],
    "json by id": {
        "cities": {str(n): {"city": name} for n, name in enumerate(SPOTS)},
        "connections": [
            {"from": [*SPOTS].index(a), "to": [*SPOTS].index(b), "size": n, "color": c}
            for a, b, n, c in ROUTES
        ],
    },
    "json neighbours": {
        city: [{"city": b, "length": n, "color": c} for a, b, n, c in ROUTES if a == city]
        for city in SPOTS
    },
    "xlsx": workbook(Sheet1=[["A title"], [], ["From", "To", "Length", "Colour"], *ROUTES]),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_routes_read_alike(shape):
    game_map = imported(SHAPES[shape])
    assert routes_of(game_map) == ROUTES
    assert game_map.text == imported(routes=CSV).text.replace("My Map", game_map.board.title)


CITIES = [(name, *spot) for name, spot in SPOTS.items()]
HEADED = {
    "routes": [("From", "To", "Length", "Colour"), *ROUTES],
    "tickets": [("From", "To", "Points"), *TICKETS],
    "cities": [("City", "X", "Y"), *CITIES],
}
WHOLE = {
    "headed files": [table(rows) for rows in HEADED.values()],
    "bare files": [table(TICKETS), table(CITIES), table(ROUTES)],
    "mixed kinds": [SPOTS, table(TICKETS, "\t"), KEYED],
    "sheets": [workbook(A=TICKETS, B=ROUTES, C=CITIES)],
    "one under another": ["\n".join(table(rows) for rows in HEADED.values())],
    "side by side": [
        table(
            [*r, "", *t] for r, t in zip(HEADED["routes"], [*HEADED["tickets"], ()], strict=True)
        ),
        table(CITIES),
    ],
    "parted by a gap": [f"{table(ROUTES)}\n{table(TICKETS)}", table(CITIES)],
    "under comments": [f"# Cities\n{table(CITIES)}# Tickets\n{table(TICKETS)}", table(ROUTES)],
    "a column for the kind": [
        table([*(("route", *row) for row in ROUTES), *(("ticket", *row) for row in TICKETS)]),
        [{"id": name, "x": x, "y": y} for name, x, y in CITIES],
    ],
    "one json": [
        {
            "cities": [{"name": name, "position": {"x": x, "y": y}} for name, x, y in CITIES],
            "routes": KEYED,
            "destinations": [{"start": a, "end": b, "value": n} for a, b, n in TICKETS],
        }
    ],
}


@pytest.mark.parametrize("shape", WHOLE)
def test_routes_tickets_and_positions_are_told_apart(shape):
    game_map = imported(*WHOLE[shape])
    assert (routes_of(game_map), tickets_of(game_map)) == (ROUTES, TICKETS)
    spots = {city.name: (city.x, city.y) for city in game_map.board.cities}
    assert (spots["Hill"], spots["Port Ann"]) == ((0.224, 0.04), (0.96, 0.96))


def test_with_no_other_sign_the_smaller_numbers_are_the_routes():
    game_map = imported(table(TICKETS), table(row[:3] for row in ROUTES))
    assert tickets_of(game_map) == TICKETS
    assert "0: This was taken for the tickets" in said(game_map)
    assert 'column 1 as "from", column 2 as "to", column 3 as "length"' in said(game_map)


def test_a_folder_is_read_whole_and_names_the_map(tmp_path):
    for name, rows in HEADED.items():
        (tmp_path / f"lake_land_{name}.csv").write_text(table(rows), encoding="utf-8")
    (tmp_path / "board.png").write_bytes(b"\x89PNG")
    game_map = load_map(str(tmp_path))
    assert (game_map.board.title, tickets_of(game_map)) == ("Lake Land", TICKETS)


def test_bars_give_tracks_and_degrees():
    game_map = imported(
        "-- Озеро\nmap-zoom: 4\nХолм; Hill; 50; 8\n|| Брод; 2\nБрод; 49; 7\n| Порт; 3\nПорт; 49; 9"
    )
    assert [route[:3] for route in routes_of(game_map)] == [
        *[("Холм", "Брод", 2)] * 2,
        ("Брод", "Порт", 3),
    ]
    spots = {city.name: (city.x, city.y) for city in game_map.board.cities}
    assert spots == {"Холм": (0.5, 0.04), "Брод": (0.04, 0.96), "Порт": (0.96, 0.96)}


def test_the_flaws_of_generated_bar_files_are_mended_and_said():
    game_map = imported("Hill; 50; 8\n| Hill; 1\n| Ford; 0\nFord; 49; 7")
    assert [route[:3] for route in routes_of(game_map)] == [("Hill", "Ford", 1)]
    assert "row 2: A route from a city to itself was left out" in said(game_map)
    assert "row 3: A length of 0 was read as 1" in said(game_map)


@pytest.mark.parametrize(
    "content",
    [
        ",Hill,Ford,Port\nHill,,2,\nFord,2,,3\nPort,0,3,\n",
        {"Hill": {"Ford": 2}, "Ford": {"Hill": 2, "Port": 3}, "Port": {"Ford": 3}},
        "Hill Ford 2\nFord Port 3",
        "Hill -> Ford 2\nFord -> Port 3",
    ],
)
def test_grids_and_neighbours(content):
    assert [r[:3] for r in routes_of(imported(content))] == [
        ("Hill", "Ford", 2),
        ("Ford", "Port", 3),
    ]


@pytest.mark.parametrize(
    ("encoding", "name", "cities"),
    [("cp949", "EUC-KR", ("서울", "부산")), ("cp932", "Shift JIS", ("東京", "さいたま"))],
)
def test_what_excel_saves_in_korea_and_japan(encoding, name, cities):
    game_map = imported(table([(*cities, 3)]).encode(encoding))
    assert routes_of(game_map)[0][:2] == cities
    assert f'It was read as {name}. If "{cities[0]}" is misspelled' in said(game_map)


def test_tunnels_ferries_and_long_tickets():
    routes = "from,to,length,is_tunnel,ferry\nHill,Ford,2,TRUE,\nFord,Port,3,no,2\nPort,Hill,4,,Y"
    tickets = "from,to,points,long\n" + "Hill,Port,4,N\n" * 4 + "Ford,Port,9,Y\n" * 2
    board = imported(routes, tickets).board
    assert [(route.tunnel, route.wilds) for route in board.routes] == [(1, 0), (0, 2), (0, 1)]
    assert (board.rules.first_long, sum(ticket.long for ticket in board.tickets)) == (1, 2)
