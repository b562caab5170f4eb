"""What a front end can ask for in a lobby, and when each is refused."""

from dataclasses import dataclass

from engine import Board
from engine.phrases import phrase, sentences, series, term
from maps import GameMap
from p2p_ttr.client.colours import TrainColour
from p2p_ttr.client.house_rules import Terms, board_under
from p2p_ttr.client.refused import Refused
from p2p_ttr.client.snapshot import LobbyInfo, SeatInfo, Snapshot
from p2p_ttr.lobby.seating import seat_trouble
from p2p_ttr.text import MAX_NAME, clean, name_key


@dataclass(frozen=True, slots=True)
class AddBot:
    level: str


@dataclass(frozen=True, slots=True)
class RemoveBot:
    pass


@dataclass(frozen=True, slots=True)
class RemoveSeat:
    """A bot's or a person's. With a laptop's owner go all who play at it."""

    name: str


@dataclass(frozen=True, slots=True)
class OrderSeats:
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ChooseMap:
    game_map: GameMap


@dataclass(frozen=True, slots=True)
class ChooseTerms:
    terms: Terms
    seen: Terms | None = None  # if given, only what differs from these is set

    def applied_to(self, current: Terms) -> Terms:
        """So that a change made just before, and not shown yet, is kept."""
        if (seen := self.seen) is None:
            return self.terms
        new = self.terms
        rules = {key: value for key, value in new.rules.items() if seen.rules.get(key) != value}
        return Terms(
            current.rules | rules,
            current.clock if new.clock == seen.clock else new.clock,
            current.hints if new.hints == seen.hints else new.hints,
        )


@dataclass(frozen=True, slots=True)
class ChooseFirst:
    name: str  # with none, a lot says who begins


@dataclass(frozen=True, slots=True)
class StartGame:
    pass


@dataclass(frozen=True, slots=True)
class ChooseColour:
    colour: TrainColour
    person: int | None = None  # the number of one at this laptop; by default the sender


@dataclass(frozen=True, slots=True)
class Agree:
    """To the house rules and the clock, for all at this laptop."""

    asked: int | None  # the `to_agree` of the lobby that the player was looking at


SeatsCommand = AddBot | RemoveBot | RemoveSeat | OrderSeats
HostCommand = SeatsCommand | ChooseMap | ChooseTerms | ChooseFirst | StartGame
LobbyCommand = HostCommand | ChooseColour | Agree


def checked_in_lobby(command: LobbyCommand, now: Snapshot) -> LobbyCommand:
    """The command with its names in full. Raises Refused."""
    lobby = now.lobby
    if isinstance(command, HostCommand):
        if not (lobby and lobby.hosting and now.board):
            raise Refused(phrase("Only the host can do that, and only in the lobby."))
        return _checked_for_host(command, now, lobby, now.board)
    if not (lobby and now.takes_part):
        raise Refused(phrase("Only a player can do that, and only in the lobby."))
    if isinstance(command, ChooseColour):
        return _checked_colour(command, now)
    if lobby.to_agree is None:
        raise Refused(phrase("There is nothing to agree to."))
    if command.asked != lobby.to_agree:
        raise Refused(phrase("The house rules have just changed. Look again."))
    return command


def seat_called(now: Snapshot, name: str) -> SeatInfo:
    for seat in (*now.seats, *now.unseated):
        if name_key(seat.name) == name_key(name.strip()):
            return seat
    raise Refused(phrase("Nobody at this table is called {name}.", name=clean(name, MAX_NAME)))


def moved_to(now: Snapshot, name: str, place: int) -> OrderSeats:
    """The others keep their order. Raises Refused."""
    name = seat_called(now, name).name
    others = [other for other in now.names if other != name]
    return OrderSeats((*others[:place], name, *others[place:]))


def _checked_for_host(
    command: HostCommand, now: Snapshot, lobby: LobbyInfo, board: Board
) -> HostCommand:
    seats = len(now.seats)
    match command:
        case AddBot() if seats >= min(board.rules.max_players, lobby.starts_at or 99):
            raise Refused(phrase("The table is full."))
        case RemoveBot() if not any(seat.bot for seat in now.seats):
            raise Refused(phrase("There is no bot to remove."))
        case RemoveSeat():
            return RemoveSeat(_to_remove(now, lobby, command.name))
        case OrderSeats():
            names = tuple(seat_called(now, name).name for name in command.names)
            if sorted(names) != sorted(now.names):
                raise Refused(phrase("Name each player once: {names}.", names=series(now.names)))
            return OrderSeats(names)
        case ChooseMap():
            _check_game(command.game_map.board, now.terms, seats)
        case ChooseTerms():
            _check_protocol(now)
            _check_game(lobby.printed or board, command.terms, seats)
        case ChooseFirst() if command.name:
            return ChooseFirst(seat_called(now, command.name).name)
        case StartGame() if trouble := seat_trouble(board, seats):
            raise Refused(sentences([trouble, phrase("Wait for a friend, or add a bot.")]))
    return command


def _to_remove(now: Snapshot, lobby: LobbyInfo, typed: str) -> str:
    """It may be the owner of a laptop who has no seat."""
    owners = (name for name in now.other_laptops if name_key(name) == name_key(typed.strip()))
    name = next(owners, None) or seat_called(now, typed).name
    if name == lobby.host:
        raise Refused(phrase("That is you. To close the table, leave it."))
    return name


def _check_game(printed: Board, terms: Terms, seats: int) -> None:
    if trouble := seat_trouble(board_under(printed, terms), seats, beginning=False):
        raise Refused(trouble)


def _check_protocol(now: Snapshot) -> None:
    if now.older_table:
        raise Refused(
            phrase(
                "This table plays as an older ttr-peer does, with no house rules and no choice "
                "of colours. To have them, host a new table with the latest ttr-peer."
            )
        )


def _checked_colour(command: ChooseColour, now: Snapshot) -> ChooseColour:
    _check_protocol(now)
    number = command.person if now.is_owner and command.person is not None else now.person
    place = next((person.seat for person in now.people if person.number == number), None)
    if place is None:
        raise Refused(phrase("You have no seat at this table."))
    for seat in now.seats:
        if seat.colour == command.colour and seat is not now.seats[place]:
            colour = term("colour", command.colour)
            raise Refused(
                phrase("{name} has taken {colour}. Choose another.", name=seat.name, colour=colour)
            )
    return ChooseColour(command.colour, number)
