"""Keeping a game going: nudges, and the clock."""

from dataclasses import dataclass

from engine.phrases import listing, phrase
from p2p_ttr.client.people import not_at_older_table
from p2p_ttr.client.refused import Refused
from p2p_ttr.client.snapshot import Snapshot

LAST_SECONDS = 10  # of the clock, in which it is worth a warning


@dataclass(frozen=True, slots=True)
class Nudge:
    """Rings for whoever must decide."""

    seats: tuple[int, ...] = ()  # theirs, once it has been checked


def to_nudge(now: Snapshot) -> tuple[int, ...]:
    """The seats of the people who must decide, at other screens than mine."""
    if not (now.view and now.takes_part and now.under_way) or now.older_table:
        return ()
    state, own = now.view.state, {now.seat, *(person.seat for person in now.sharers)}
    people = (at for at, seat in enumerate(now.seats) if not (seat.bot or seat.autopilot))
    return tuple(at for at in people if at not in own and state.decides(at))


def checked_nudge(now: Snapshot) -> Nudge:
    if now.older_table:
        raise not_at_older_table()
    if not (seats := to_nudge(now)):
        raise Refused(phrase("There is nobody to nudge: no other person has to move."))
    return Nudge(seats)


def nudge_label(now: Snapshot) -> str:
    """Empty if there is nobody to nudge."""
    names = listing(now.names[seat] for seat in to_nudge(now))
    return names and phrase("Nudge {names}", names=names)


def clock_text(now: Snapshot) -> str:
    """'0:45'. Empty unless a clock runs."""
    return "" if now.clock is None else f"{now.clock // 60}:{now.clock % 60:02}"


def is_time_short(now: Snapshot) -> bool:
    return now.clock is not None and now.clock <= LAST_SECONDS
