"""What a player is asked before a step that can't be taken back."""

from dataclasses import dataclass

from engine import Tickets
from engine.phrases import listing, phrase, plural, sentences
from p2p_ttr.client.commands import (
    Command,
    HandOver,
    MakeMove,
    Refused,
    VoteOut,
    WatchInstead,
    checked,
    deciding_view,
    seats_elsewhere,
)
from p2p_ttr.client.lobby_commands import RemoveSeat
from p2p_ttr.client.prompt import away_players, slow_players
from p2p_ttr.client.seats import WITHOUT_THIS_LAPTOP, ending_advice
from p2p_ttr.client.snapshot import Reach, Snapshot, Stage


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    about: str
    yes: str  # the label of that answer
    commands: tuple[Command, ...] = ()  # which yes sends; with none, yes closes the front end
    instead: "Question | None" = None  # another way out, which is offered beside yes
    offer: str = ""  # its label, where it is that other way


def hand_over_question(now: Snapshot) -> Question:
    cards = (
        phrase("It plays your cards and tickets, which another player's laptop then holds.")
        if now.keeps_leavers_cards
        else phrase("It is dealt new cards and tickets.")
    )
    about = phrase("A bot takes over your seat and the others play on. You can't come back.")
    if others := [person.name for person in now.people if person.name != now.laptop]:
        about = phrase(
            "Bots take over every seat at this laptop, so {names} can't play on either.",
            names=listing(others),
        )
    text, yes = phrase("Leave for good?"), phrase("leave for good")
    if now.laptop and not now.people:
        return Question(text, WITHOUT_THIS_LAPTOP, yes, (HandOver(),), offer=yes)
    offer = phrase("hand my seat to a bot")
    return Question(text, sentences([about, cards]), yes, (HandOver(),), offer=offer)


def new_deal_text(now: Snapshot) -> str:
    """What becomes of the seats of those who are voted out, their laptops' bots included."""
    away = [seat for seat in now.seats if seat.link is Reach.AWAY]
    if not away and _only_serve(now):
        return phrase("Nobody plays at that laptop, so no hand changes.")
    if len(away) > 1 or any(seat.bot for seat in away):
        names = listing(seat.name for seat in away)
        if now.keeps_leavers_cards and len(away) < len(now.seats):
            return phrase(
                "New cards and tickets are dealt to {names}, who can't win then.", names=names
            )
        return phrase("New cards and tickets are dealt to {names}.", names=names)
    if now.keeps_leavers_cards:
        return phrase("The bot is dealt new cards and tickets, and can't win.")
    return phrase("The bot is dealt new cards and tickets.")


def _only_serve(now: Snapshot) -> bool:
    """Are all who are away the owners of laptops, with no seat themselves?"""
    away = away_players(now)
    return bool(away) and all(each in now.unseated for each in away)


def quit_question(now: Snapshot, *, on_page: bool = False) -> Question | None:
    """None if there is nothing to lose."""
    yes, way_back = phrase("quit"), now.how_to_return
    if way_back and on_page:
        way_back = phrase("The game is saved. To come back, choose it under “Saved games”.")
    if now.stage is Stage.LOBBY:
        about = phrase("It closes for everyone.") if now.lobby and now.lobby.hosting else ""
        return Question(phrase("Leave the table?"), about, phrase("leave"))
    if not now.under_way:
        return None
    if not now.takes_part:
        return Question(phrase("Stop watching?"), "", yes)
    if all(seat.bot for seat in seats_elsewhere(now)):
        return Question(phrase("Quit?"), way_back, yes)
    if now.hold_up.left_behind_by:
        return Question(phrase("Quit?"), "", yes)
    if names := listing(now.hold_up.relayed_for):
        text = phrase("Quit? {names} reach each other only through this laptop.", names=names)
        return Question(text, way_back, yes)
    text = phrase("Quit? The others will wait for you.")
    return Question(text, way_back, yes, instead=hand_over_question(now))


def remove_question(now: Snapshot, name: str) -> Question:
    """Raises Refused."""
    command = checked(RemoveSeat(name), now)
    about = phrase("All who play at their laptop go too. With the code they can join again.")
    text = phrase("Remove {name} from the table?", name=name)
    return Question(text, about if name in now.other_laptops else "", phrase("remove"), (command,))


def vote_question(now: Snapshot) -> Question:
    """Raises Refused."""
    if now.hold_up.ending_with:
        raise Refused(ending_advice(now.hold_up.ending_with, now.resume_command))
    if now.hold_up.left_behind_by:
        return _left_behind_question(now)
    if not (names := [seat.name for seat in away_players(now)]):
        return _hurry_question([seat.name for seat in slow_players(now)])
    until = phrase("They can resume until all here agree. Then a bot takes the seat for good.")
    if _only_serve(now):
        until = phrase("They can resume until all here agree.")
    about = sentences([until, new_deal_text(now)])
    text = phrase("Go on without {names}?", names=listing(names))
    return Question(text, about, phrase("vote to go on"), tuple(map(VoteOut, names)))


def _left_behind_question(now: Snapshot) -> Question:
    names = now.hold_up.left_behind_by
    split = Question(
        phrase("Go on without {names}?", names=listing(names)),
        phrase("Bots take their seats here. The game will have two score sheets, and say so."),
        phrase("play on apart"),
        tuple(map(VoteOut, names)),
        offer=phrase("play on apart, against bots"),
    )
    text = phrase("{names} went on without you. Watch their game?", names=listing(names))
    about = phrase("A bot has your seat there.") if now.laptop in now.names else ""
    return Question(text, about, phrase("watch"), (WatchInstead(),), instead=split)


def _hurry_question(names: list[str]) -> Question:
    if not names:
        raise Refused(phrase("Nobody is away."))
    about = phrase(
        "Once all the others ask, they get 30 seconds' warning. "
        "Then their laptop acts for them this once, and they keep their seat."
    )
    text = phrase("Ask {names} to get on?", names=listing(names))
    return Question(text, about, phrase("ask"), tuple(map(VoteOut, names)))


def tickets_question(now: Snapshot) -> Question:
    """What drawing tickets means now. Raises IllegalAction."""
    view = deciding_view(now)
    view.check(Tickets())
    rules = view.board.rules
    count = min(rules.offer, view.state.tickets_left)
    least = min(rules.keep, count)
    about = [phrase("That is your whole turn, and you must keep at least {count}.", count=least)]
    if view.state.turns_left is not None:
        about.append(
            phrase("This is your last turn: a ticket that is not done already will cost you.")
        )
    text = plural("Draw {count} ticket?", "Draw {count} tickets?", count)
    return Question(
        text, sentences(about), phrase("draw tickets"), (MakeMove(Tickets(), now.asked),)
    )
