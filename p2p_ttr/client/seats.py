"""What there is to say of the players: who is here, who is away, and who is waited for."""

from collections.abc import Callable

from engine.phrases import listing, phrase, sentences, term
from engine.state import State
from p2p_ttr.client.prompt import away_players
from p2p_ttr.client.snapshot import Reach, SeatInfo, Snapshot

Clock = Callable[[float], str]  # the time of day, where the reader is


def seat_word(seat: SeatInfo, *, me: bool) -> str:
    if seat.link is not Reach.HERE:
        return phrase("away") if seat.link is Reach.AWAY else phrase("slow")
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
    """Who is away, since when, and who would go on without them. Empty if all are here."""
    if not (away := away_players(now)):
        return ""
    names, votes = listing(seat.name for seat in away), listing(away[0].retire_votes)
    who = phrase("{names}: {note}.", names=names, note=seat_note(away[0], clock))
    return sentences([who, votes and phrase("{names} voted to go on.", names=votes)])


def awaited_text(now: Snapshot) -> str:
    """Whose laptops a deal or a shuffle needs now, mine aside."""
    names = now.waiting_for or (now.progress.waiting_for if now.progress else ())
    others = listing(name for name in names if name != now.name)
    return others and phrase("Waiting for {names}", names=others)


def low_on_pieces(state: State, seat: int) -> bool:
    """Could this seat's next route begin the last round?"""
    rules = state.board.rules
    return state.players[seat].pieces <= rules.last_round_at + min(6, max(rules.route_points))
