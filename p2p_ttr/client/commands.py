"""All that a front end can ask for, and when each is refused."""

from dataclasses import dataclass, replace

from engine import Action, IllegalAction, View
from engine.phrases import phrase
from p2p_ttr.client.lobby_commands import LobbyCommand, checked_in_lobby, seat_called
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
from p2p_ttr.text import MAX_CHAT, clean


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
    with_changes: bool = False  # it then waits in the lobby until its host starts it


GameCommand = MakeMove | VoteOut | HandOver | Autopilot | Nudge
PeopleCommand = AddPerson | RemovePerson | MovePerson | ShowHand
Command = GameCommand | LobbyCommand | PeopleCommand | SendChat | AskRematch | WatchInstead


def checked(command: Command, now: Snapshot) -> Command:
    """The command with its text cleaned and its names in full. Raises Refused or IllegalAction."""
    if isinstance(command, MakeMove):
        if command.asked not in (None, now.asked) and now.asked is not None:
            raise IllegalAction(phrase("The game has moved on since you chose that. Look again."))
        deciding_view(now).check(command.action)
        return replace(command, asked=now.asked)
    if isinstance(command, LobbyCommand):
        return checked_in_lobby(command, now)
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
            raise Refused(phrase("The game has not gone on without you."))
        case HandOver() if now.hold_up.relayed_for:
            raise Refused(only_link_text(now.hold_up.relayed_for))
        case HandOver():
            if all(seat.bot or seat.link is Reach.AWAY for seat in seats_elsewhere(now)):
                raise Refused(phrase("No other player is within reach to carry on the game."))
    return command


def deciding_view(now: Snapshot) -> View:
    """Raises IllegalAction, with the reason, unless this seat must decide."""
    if now.asked is None or now.view is None:
        raise IllegalAction(why_not_now(now))
    return now.view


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
