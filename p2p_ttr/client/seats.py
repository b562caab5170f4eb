"""What there is to say of the players: who is here, who is away, and who is waited for."""

from collections.abc import Callable, Sequence

from engine.phrases import listing, phrase, plural, sentences, term
from engine.state import State
from p2p_ttr.client.prompt import away_players, slow_players
from p2p_ttr.client.snapshot import Reach, SeatInfo, Snapshot

Clock = Callable[[float], str]  # the time of day, where the reader is
WITHOUT_THIS_LAPTOP = phrase("The others play on without this laptop.")


def seat_word(seat: SeatInfo, *, me: bool) -> str:
    if seat.thinking and not seat.bot:
        return phrase("thinking")
    if seat.link is not Reach.HERE:
        return phrase("away") if seat.link is Reach.AWAY else phrase("slow")
    if seat.autopilot:
        return phrase("autopilot")
    return phrase("bot") if seat.bot else phrase("you") if me else phrase("here")


def seat_note(seat: SeatInfo, clock: Clock, *, me: bool = False) -> str:
    """`seat_word`, with the details."""
    if seat.link is Reach.AWAY and seat.away_since is not None:
        return phrase("away since {time}", time=clock(seat.away_since))
    if seat.link is not Reach.HERE or not seat.bot:
        return seat_word(seat, me=me)
    if seat.stand_in:
        return phrase("a bot has taken over")
    return phrase("{level} bot", level=term("level", seat.bot))


def away_text(now: Snapshot, clock: Clock) -> str:
    """What holds the game up, and who would go on regardless. Empty if nothing does."""
    hold_up = now.hold_up
    if hold_up.seconds_left is not None:
        return hurry_warning(hold_up.seconds_left, to_move=now.asked is not None)
    if hold_up.left_behind_by:
        return phrase("{names} went on without you.", names=listing(hold_up.left_behind_by))
    if hold_up.ending_with:
        return phrase("{names} may have finished the game.", names=listing(hold_up.ending_with))
    if not (away := away_players(now)):
        return _thinking_text(slow_players(now))
    names, votes = listing(seat.name for seat in away), listing(away[0].retire_votes)
    who = phrase("{names}: {note}.", names=names, note=seat_note(away[0], clock))
    return sentences([who, votes and phrase("{names} voted to go on.", names=votes)])


def vote_label(now: Snapshot) -> str:
    """For a button beside `away_text` that opens the vote's question. Empty if there is none."""
    if now.hold_up.left_behind_by:
        return phrase("Watch, or play on apart")
    if now.hold_up.ending_with:
        return phrase("How to get the ending")
    if away_players(now):
        return phrase("Go on without them")
    return phrase("Ask them to get on") if slow_players(now) else ""


def _thinking_text(slow: Sequence[SeatInfo]) -> str:
    if not slow:
        return ""
    names, asks = listing(seat.name for seat in slow), listing(slow[0].retire_votes)
    who = plural("{names} is thinking.", "{names} are thinking.", len(slow), names=names)
    return sentences([who, asks and phrase("{names} asked to go on.", names=asks)])


def hurry_warning(seconds: int, *, to_move: bool) -> str:
    if to_move:
        return phrase("All are waiting. In {seconds} s a bot finishes your turn.", seconds=seconds)
    return phrase("All are waiting. In {seconds} s you join their vote to go on.", seconds=seconds)


def left_text(now: Snapshot) -> str:
    """Once this laptop has left a game for good."""
    seated = now.laptop in now.names
    return phrase("A bot has taken over your seat.") if seated else WITHOUT_THIS_LAPTOP


def left_behind_text(names: Sequence[str]) -> str:
    return phrase(
        "{names} went on without you. You may go on without them too, as a split table.",
        names=listing(names),
    )


def ending_advice(names: Sequence[str], resume_command: str) -> str:
    return phrase(
        "{names} may have finished this game already. To get the ending, stay here and have "
        "them reopen it: in the browser under “Saved games”, or with {command}",
        names=listing(names),
        command=resume_command,
    )


def only_link_text(names: Sequence[str]) -> str:
    return phrase(
        "You can't leave yet, since {names} reach each other only through this laptop. "
        "First they must allow ttr-peer through their firewalls.",
        names=listing(names),
    )


def awaited_text(now: Snapshot) -> str:
    """Whose laptops a deal or a shuffle needs now, mine aside."""
    names = now.waiting_for or (now.progress.waiting_for if now.progress else ())
    others = listing(name for name in names if name != now.laptop_name)
    return others and phrase("Waiting for {names}", names=others)


def low_on_pieces(state: State, seat: int) -> bool:
    """Could this seat's next route begin the last round?"""
    rules = state.board.rules
    return state.players[seat].pieces <= rules.last_round_at + min(6, max(rules.route_points))
