"""All that a front end can ask for, and when each is refused."""

from dataclasses import dataclass, replace

from engine import Action, IllegalAction, View
from engine.phrases import phrase, sentences
from maps import GameMap
from p2p_ttr.client.pace import Nudge, checked_nudge
from p2p_ttr.client.people import (
    AddPerson,
    Autopilot,
    MovePerson,
    RemovePerson,
    ShowHand,
    checked_autopilot,
    checked_for_people,
    only_at_laptop,
)
from p2p_ttr.client.prompt import why_not_now
from p2p_ttr.client.refused import Refused as Refused
from p2p_ttr.client.seats import ending_advice, only_link_text
from p2p_ttr.client.snapshot import Reach, SeatInfo, Snapshot
from p2p_ttr.lobby.seating import seat_trouble
from p2p_ttr.text import MAX_CHAT, MAX_NAME, clean, name_key


@dataclass(frozen=True, slots=True)
class MakeMove:
    action: Action
    asked: int | None = None  # the decision that it answers; by default the open one


@dataclass(frozen=True, slots=True)
class SendChat:
    text: str


@dataclass(frozen=True, slots=True)
class VoteOut:
    """To go on without a player who is away, or to ask one who is thinking to get on.

    It counts for their whole laptop, whose owner it names once it has been checked.
    """

    name: str


@dataclass(frozen=True, slots=True)
class HandOver:
    """Leaves for good, and gives the seat to a bot."""


@dataclass(frozen=True, slots=True)
class WatchInstead:
    """Gives up a seat that the others went on without, and follows their game."""


@dataclass(frozen=True, slots=True)
class AskRematch:
    pass


@dataclass(frozen=True, slots=True)
class AddBot:
    level: str


@dataclass(frozen=True, slots=True)
class RemoveBot:
    pass


@dataclass(frozen=True, slots=True)
class ChooseMap:
    game_map: GameMap


@dataclass(frozen=True, slots=True)
class ChooseFirst:
    name: str  # with none, a lot says who begins


@dataclass(frozen=True, slots=True)
class StartGame:
    pass


GameCommand = MakeMove | VoteOut | HandOver | Autopilot | Nudge
HostCommand = AddBot | RemoveBot | ChooseMap | ChooseFirst | StartGame
PeopleCommand = AddPerson | RemovePerson | MovePerson | ShowHand
Command = GameCommand | HostCommand | PeopleCommand | SendChat | AskRematch | WatchInstead


def checked(command: Command, now: Snapshot) -> Command:
    """The command with its text cleaned and its names in full. Raises Refused or IllegalAction."""
    if isinstance(command, MakeMove):
        if command.asked not in (None, now.asked) and now.asked is not None:
            raise IllegalAction(phrase("The game has moved on since you chose that. Look again."))
        deciding_view(now).check(command.action)
        return replace(command, asked=now.asked)
    if isinstance(command, HostCommand):
        return _checked_for_host(command, now)
    if not now.takes_part:
        raise Refused(phrase("You have no seat at this table."))
    if isinstance(command, PeopleCommand):
        return checked_for_people(command, now)
    match command:
        case SendChat():
            line = clean(command.text, MAX_CHAT + 1)
            if not line or len(line) > MAX_CHAT or len(command.text) > 4 * MAX_CHAT:
                raise Refused(phrase("A chat line has 1 to {most} characters.", most=MAX_CHAT))
            return SendChat(line)
        case Autopilot():
            return checked_autopilot(command, now)
        case Nudge():
            return checked_nudge(now)
        case _ if not now.is_owner:
            raise only_at_laptop(now)
        case AskRematch():
            if now.result is None:
                raise Refused(phrase("A rematch can be asked for once the game is over."))
        case _ if not now.under_way:
            raise Refused(phrase("No game is under way."))
        case VoteOut():
            return VoteOut(_to_vote_out(now, seat_called(now, command.name)))
        case WatchInstead() if not now.hold_up.left_behind_by:
            raise Refused(phrase("You still have your seat in this game."))
        case HandOver() if now.hold_up.relayed_for:
            raise Refused(only_link_text(now.hold_up.relayed_for))
        case HandOver():
            if all(seat.bot or seat.link is Reach.AWAY for seat in seats_elsewhere(now)):
                raise Refused(phrase("No other player is within reach to run a bot for your seat."))
    return command


def deciding_view(now: Snapshot) -> View:
    """Raises IllegalAction, with the reason, unless this seat must decide."""
    if now.asked is None or now.view is None:
        raise IllegalAction(why_not_now(now))
    return now.view


def seat_called(now: Snapshot, name: str) -> SeatInfo:
    for seat in (*now.seats, *now.unseated):
        if name_key(seat.name) == name_key(name.strip()):
            return seat
    raise Refused(phrase("Nobody at this table is called {name}.", name=clean(name, MAX_NAME)))


def seats_elsewhere(now: Snapshot) -> list[SeatInfo]:
    """All but those of the people at this laptop, and the other owners who don't play."""
    own = {now.seat, *(person.seat for person in now.people)}
    return [*(seat for place, seat in enumerate(now.seats) if place not in own), *now.unseated]


def _to_vote_out(now: Snapshot, seat: SeatInfo) -> str:
    if seat.name == now.name:
        raise Refused(phrase("That is your own seat. To leave for good, hand it over to a bot."))
    if seat not in seats_elsewhere(now):
        raise Refused(phrase("{name} plays at this laptop.", name=seat.name))
    if seat.bot:
        raise Refused(phrase("A bot already plays {name}'s seat.", name=seat.name))
    if now.hold_up.ending_with:
        raise Refused(ending_advice(now.hold_up.ending_with, now.resume_command))
    if seat.link is not Reach.AWAY and not seat.thinking:
        raise Refused(
            phrase("{name} is within reach, so the game can't go on without them.", name=seat.name)
        )
    return seat.laptop or seat.name


def _checked_for_host(command: HostCommand, now: Snapshot) -> HostCommand:
    lobby, board, seats = now.lobby, now.board, len(now.seats)
    if not (lobby and lobby.hosting and board):
        raise Refused(phrase("Only the host can do that, and only in the lobby."))
    match command:
        case AddBot() if seats >= min(board.rules.max_players, lobby.starts_at or 99):
            raise Refused(phrase("The table is full."))
        case RemoveBot() if not any(seat.bot for seat in now.seats):
            raise Refused(phrase("There is no bot to remove."))
        case ChooseMap() if trouble := seat_trouble(command.game_map.board, seats, beginning=False):
            raise Refused(trouble)
        case ChooseFirst() if command.name:
            return ChooseFirst(seat_called(now, command.name).name)
        case StartGame() if trouble := seat_trouble(board, seats):
            raise Refused(sentences([trouble, phrase("Wait for a friend, or add a bot.")]))
    return command
