"""Finished positions, read from JSON and checked against a board."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from engine.board import Board, Goal, Route, Ticket
from engine.phrases import listing, phrase, sentences, term
from engine.scoring import Position
from maps import limits
from maps.faults import nearest, quoted, suggestion
from maps.names import AnyNames, Names, colour_word, fold
from p2p_ttr.client.city_names import all_names
from p2p_ttr.errors import BadInput
from p2p_ttr.text import MAX_NAME, clean

_MAX_ID = 80
_LISTS = ("routes", "tickets", "stations")
_GAME_FORM = phrase(
    "Write each game as {form}.", form='{"players": [{"routes": [...], "tickets": [...]}, ...]}'
)
_ROUTE_FORM = phrase("Write a route as [city, city, colour, length].")
_TICKET_FORM = phrase("Write a ticket as [city, city, points].")


@dataclass(frozen=True, slots=True)
class Finished:
    id: str | int | None
    names: tuple[str, ...]
    positions: tuple[Position, ...]


@dataclass(frozen=True, slots=True)
class _Line:
    """A player as written, before the tracks of double routes are shared out."""

    claims: tuple[tuple[Route, ...], ...]  # for each route, the tracks that it may be
    tickets: tuple[Ticket, ...]
    stations: tuple[str, ...]
    redealt: bool


def entries(text: str) -> Iterator[tuple[int, str]]:
    """Each line but blanks and comments, with its number; or the whole of an indented document."""
    lines = [
        (number, line)
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not line.lstrip().startswith(("#", "//", "```"))
    ]
    if len(lines) > 1 and lines[0][1].rstrip().endswith(("{", "[", ",")):
        kept, first, last = dict(lines), lines[0][0], lines[-1][0]
        yield first, "\n".join(kept.get(number, "") for number in range(first, last + 1))
    else:
        yield from lines


def games_in(entry: str) -> list[dict[str, object]]:
    """An entry is a game, a list of games, or a list of players. Other events hold no game."""
    try:
        value = json.loads(entry, object_pairs_hook=_with_folded_keys)
    except json.JSONDecodeError as error:
        line, column, cause = error.lineno, error.colno, error.msg
        problem = (
            phrase(
                "This is not valid JSON at its line {line}, column {column} ({cause}).",
                line=line,
                column=column,
                cause=cause,
            )
            if error.lineno > 1
            else phrase(
                "This is not valid JSON at column {column} ({cause}).", column=column, cause=cause
            )
        )
        raise _bad(problem, _GAME_FORM) from None
    except (RecursionError, ValueError):
        raise _bad(phrase("This is nested too deeply, or has a huge number."), _GAME_FORM) from None
    objects = value if isinstance(value, list) and value else [value]
    if not all(isinstance(item, dict) for item in objects):
        raise _bad(phrase("This is not a game."), _GAME_FORM)
    if isinstance(value, list) and "routes" in objects[0]:
        return [{"players": objects}]
    return [item for item in objects if item.get("event", "result") == "result"]


def _with_folded_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    folded: dict[str, object] = {}
    for key, value in pairs:
        if (key := key.strip().lower()) in folded:
            raise BadInput(phrase("{key} is given twice. Keep one.", key=quoted(key)))
        folded[key] = value
    return folded


class PositionReader:
    """Raises BadInput for a position that could not stand on the board."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._title = term("map", board.title)
        self._cities = AnyNames(board.routes_at, all_names)
        self._places = AnyNames(board.places, all_names)

    def read(self, game: dict[str, object]) -> Finished:
        players = game.get("players")
        if not isinstance(players, list) or not players:
            raise _bad(phrase("The game has no list of players."), _GAME_FORM)
        if len(players) > (most := self._board.rules.max_players):
            raise BadInput(
                phrase(
                    "The game has {count} players, and {map} seats {most}. "
                    "Check --map and --edition.",
                    count=len(players),
                    map=self._title,
                    most=most,
                )
            )
        names: list[str] = []
        lines: list[_Line] = []
        for seat, player in enumerate(players, 1):
            if not isinstance(player, dict):
                raise _bad(phrase("Player {seat} is not an object.", seat=seat), _GAME_FORM)
            name = player.get("name")
            names.append(
                (isinstance(name, str) and clean(name, MAX_NAME))
                or phrase("Player {seat}", seat=seat)
            )
            with _blaming(names[-1]):
                lines.append(self._line(player, lines))
        positions = []
        for name, line, routes in zip(names, lines, _shared_out(names, lines), strict=True):
            with _blaming(name):
                self._check_routes(routes)
            positions.append(Position(routes, line.tickets, line.stations, line.redealt))
        label = game.get("id", game.get("game"))
        label = clean(label, _MAX_ID) if isinstance(label, str) else _whole(label)
        return Finished(label, tuple(names), tuple(positions))

    def _line(self, player: dict[str, object], earlier: Sequence[_Line]) -> _Line:
        _check_keys(player)
        claims = [self._tracks(item) for item in _list(player, "routes", limits.ROUTES)]
        tickets = [self._ticket(item) for item in _list(player, "tickets", limits.TICKETS)]
        built = [city for line in earlier for city in line.stations]
        stations: list[str] = []
        most = self._board.rules.stations
        for item in _list(player, "stations", most) if player.get("stations") else ():
            city = self._name(item, self._cities)
            if city in built or city in stations:
                raise BadInput(
                    phrase("{city} has two stations. Remove one.", city=term("city", city))
                )
            stations.append(city)
        redealt = player.get("redealt")
        if not isinstance(redealt, bool | None):
            raise BadInput(phrase('"redealt" must be true or false, without quotes.'))
        return _Line(tuple(claims), tuple(tickets), tuple(stations), bool(redealt))

    def _check_routes(self, routes: Sequence[Route]) -> None:
        rules, owned = self._board.rules, {route.id for route in routes}
        for route in routes:
            if owned.intersection(self._board.twins[route.id]):
                raise BadInput(
                    phrase("One player can't own two tracks of {route}. Remove one.", route=route)
                )
        if (used := sum(route.length for route in routes)) > rules.pieces:
            raise BadInput(
                phrase(
                    "These routes take {used} {pieces}, and a player has {most}. "
                    "Look for a route of another player's.",
                    used=used,
                    pieces=term("piece", rules.piece_name),
                    most=rules.pieces,
                )
            )

    def _name(self, value: object, names: Names) -> str:
        if not isinstance(value, str):
            raise BadInput(
                phrase("A city can't be {value}. Write its name in quotes.", value=quoted(value))
            )
        if name := names.find(value):
            return name
        advice = suggestion(value, names, phrase("Check the name, and --map."))
        raise _bad(phrase("{map} has no city {name}.", map=self._title, name=quoted(value)), advice)

    def _tracks(self, item: object) -> tuple[Route, ...]:
        """Those that the item may mean. A printed board names a border end by its country alone."""
        if not isinstance(item, list) or not 2 <= len(item) <= 4:
            raise _bad(phrase("A route has the wrong form."), _ROUTE_FORM)
        a, b = (self._name(end, self._places) for end in item[:2])
        places = self._board.places
        tracks = [
            route
            for city in places[a]
            for route in self._board.routes_at[city]
            if (route.b if route.a == city else route.a) in places[b]
        ]
        if not tracks:
            raise BadInput(
                phrase(
                    "No route joins {a} and {b}. List each route between them singly.",
                    a=term("city", a),
                    b=term("city", b),
                )
            )
        colour, length = (*item[2:], None, None)[:2]
        if _whole(colour) is not None:
            colour, length = length, colour
        fitting = [
            route
            for route in tracks
            if (colour is None or colour_word(str(colour)) == route.colour)
            and (length is None or _whole(length) == route.length)
        ]
        kinds = listing(sorted(set(map(_kind_of, tracks))))
        if not fitting:
            written = " ".join(quoted(part) for part in item[2:])
            raise _bad(
                phrase(
                    "{a} - {b} has no track {written}; it has {kinds}.",
                    a=term("city", a),
                    b=term("city", b),
                    written=written,
                    kinds=kinds,
                ),
                _ROUTE_FORM,
            )
        if len({route.length for route in fitting}) > 1:
            raise _bad(
                phrase(
                    "{a} - {b} has the tracks {kinds}: say which.",
                    a=term("city", a),
                    b=term("city", b),
                    kinds=kinds,
                ),
                _ROUTE_FORM,
            )
        return tuple(fitting)

    def _ticket(self, item: object) -> Ticket:
        if not isinstance(item, list) or not 2 <= len(item) <= 3:
            raise _bad(phrase("A ticket has the wrong form."), _TICKET_FORM)
        start = self._name(item[0], self._places)
        if len(item) == 2:
            return self._printed(start, self._name(item[1], self._places))
        ends, values = (part if isinstance(part, list) else [part] for part in item[1:])
        if not 0 < len(ends) == len(values) <= limits.GOALS:
            raise _bad(
                phrase(
                    "The ticket from {start} needs points for each end.", start=term("city", start)
                ),
                _TICKET_FORM,
            )
        goals = tuple(self._goal(start, *option) for option in zip(ends, values, strict=True))
        # One option of a country ticket stands for the whole card, unless it is a card too.
        printed, turned = self._board.tickets, {Goal(goal.b, goal.a, goal.points) for goal in goals}
        cards = (
            [card for card in printed if card.goals == goals]
            or [card for card in printed if set(goals) < set(card.goals)]
            or [card for card in printed if turned < set(card.goals)]
        )
        # The points are the line's own, so the ticket may be none of this edition's.
        return cards[0] if cards else Ticket(len(self._board.tickets), goals)

    def _goal(self, start: str, end: object, value: object) -> Goal:
        goal = Goal(start, self._name(end, self._places), _whole(value) or 0)
        if set(self._board.places[goal.a]) & set(self._board.places[goal.b]):
            raise BadInput(phrase("The ticket {goal} leads nowhere. Change one end.", goal=goal))
        if not 0 < goal.points <= limits.POINTS:
            raise BadInput(
                phrase(
                    "The ticket {goal} can't be worth {value}. "
                    "Write its printed points, as a number from 1 to {most}.",
                    goal=goal,
                    value=quoted(value),
                    most=limits.POINTS,
                )
            )
        return goal

    def _printed(self, a: str, b: str) -> Ticket:
        for ends in ((a, b), (b, a)):
            for card in self._board.tickets:
                if any((goal.a, goal.b) == ends for goal in card.goals):
                    return card
        raise _bad(
            phrase("This edition has no ticket {a} - {b}.", a=term("city", a), b=term("city", b)),
            _TICKET_FORM,
        )


def _kind_of(route: Route) -> str:
    return phrase("{colour} {length}", colour=term("colour", route.colour), length=route.length)


def _bad(problem: str, advice: str) -> BadInput:
    return BadInput(sentences([problem, advice]))


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(phrase("{name}: {error}", name=name, error=error)) from None


def _shared_out(names: Sequence[str], lines: Sequence[_Line]) -> list[tuple[Route, ...]]:
    """Each player's tracks. Whoever said which track of a double route is served first."""
    claims = [
        (seat, place, tracks)
        for seat, line in enumerate(lines)
        for place, tracks in enumerate(line.claims)
    ]
    given: dict[tuple[int, int], Route] = {}
    taken: set[Route] = set()
    for seat, place, tracks in sorted(claims, key=lambda claim: len(claim[2])):
        route = next((track for track in tracks if track not in taken), None)
        if route is None:
            raise BadInput(
                phrase(
                    "{name}: {route} is claimed more often than the board allows. Remove one.",
                    name=names[seat],
                    route=tracks[0],
                )
            )
        given[seat, place] = route
        taken.add(route)
    return [
        tuple(given[seat, place] for place in range(len(line.claims)))
        for seat, line in enumerate(lines)
    ]


def _check_keys(player: dict[str, object]) -> None:
    """A result has more keys than are read here, but a misspelt one would change the score."""
    absent = [key for key in _LISTS if key not in player]
    for key in player if absent else ():
        if key not in _LISTS and (meant := nearest(key, absent)):
            raise BadInput(
                phrase(
                    '{key} means nothing here. Did you mean "{meant}"?',
                    key=quoted(key),
                    meant=meant,
                )
            )


def _list(player: dict[str, object], key: str, most: int) -> list[object]:
    items = player.get(key)
    if not isinstance(items, list):
        raise BadInput(phrase('"{key}" must be a list. Write [] for none.', key=key))
    if len(items) > most:
        raise BadInput(
            phrase(
                "A player has at most {most} {key} here. Check the list, and --map.",
                most=most,
                key=key,
            )
        )
    return items


def _whole(value: object) -> int | None:
    if isinstance(value, str) and fold(value).isdecimal() and len(value) < 10:
        return int(fold(value))
    if type(value) is int or (isinstance(value, float) and value.is_integer()):
        return int(value)
    return None
