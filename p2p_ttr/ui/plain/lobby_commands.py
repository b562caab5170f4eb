"""The words that set a table up."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.phrases import series, term
from maps import MapError, built_in_maps, load_map
from maps.house_rules import read_house_rules
from p2p_ttr.client.colours import free_colours, train_colour
from p2p_ttr.client.hints import BOT_LEVELS
from p2p_ttr.client.house_rules import Terms, read_clock, settings
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.lobby_commands import (
    AddBot,
    Agree,
    ChooseColour,
    ChooseFirst,
    ChooseMap,
    ChooseTerms,
    OrderSeats,
    RemoveSeat,
)
from p2p_ttr.client.refused import Refused
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.errors import BadInput
from p2p_ttr.session import Subscription
from p2p_ttr.text import name_key
from p2p_ttr.ui.plain.questions import NotUnderstood, folded

_OFF = ("off", "no", "none")


def player_called(now: Snapshot, typed: str) -> str:
    return name_among([seat.name for seat in (*now.seats, *now.unseated)], typed)


def name_among(names: list[str], typed: str) -> str:
    """A whole name, or the start of just one."""
    key = name_key(typed)
    found = [name for name in names if name_key(name) == key]
    found = found or [name for name in names if key and name_key(name).startswith(key)]
    if len(found) != 1:
        raise NotUnderstood(tr("Name one of: {names}.", names=series(found or names)))
    return found[0]


def bot(session: Subscription, _: Snapshot, text: str) -> list[str]:
    level = folded(text) or "normal"
    if level not in BOT_LEVELS:
        raise NotUnderstood(
            tr("Type bot alone, or with one of: {words}.", words=series(BOT_LEVELS))
        )
    session.send(AddBot(level))
    return []


def choose_map(session: Subscription, _: Snapshot, text: str) -> list[str]:
    if not text:
        editions = ((name, load_map(name).editions) for name in built_in_maps())
        names = (
            tr("{map} (editions: {editions})", map=name, editions=series(more)) if more else name
            for name, more in editions
        )
        return [tr("Type map and a file's path, or one of: {words}.", words=series(names))]
    name, _space, edition = text.rpartition(" ")
    try:
        session.send(ChooseMap(load_map(text)))
    except MapError as error:
        if not name:
            raise NotUnderstood(shown(error)) from None
        try:
            session.send(ChooseMap(load_map(name, edition)))
        except MapError as again:
            raise NotUnderstood(
                shown(again if folded(name) in built_in_maps() else error)
            ) from None
    return []


def first(session: Subscription, now: Snapshot, text: str) -> list[str]:
    by_lot = folded(text) == "lot" and text not in now.names
    session.send(ChooseFirst("" if by_lot else player_called(now, text)))
    return []


def order(session: Subscription, now: Snapshot, text: str) -> list[str]:
    """Names with spaces in them need commas between. Those left out follow, as they sit."""
    typed = text.split(",") if "," in text else text.split()
    named = [player_called(now, name.strip()) for name in typed or [""]]
    session.send(OrderSeats((*named, *(name for name in now.names if name not in named))))
    return []


def remove(session: Subscription, now: Snapshot, text: str) -> list[str]:
    session.send(RemoveSeat(player_called(now, text)))
    return []


def colour(session: Subscription, now: Snapshot, text: str) -> list[str]:
    if not text and now.lobby and now.seat is not None:
        free = free_colours([seat.colour for seat in now.seats], now.seat)
        have = (
            tr("{name} {colour}", name=name, colour=term("colour", own))
            for name, own in zip(now.names, now.colours, strict=True)
        )
        return [
            tr("Trains: {players}.", players=series(have)),
            tr("Type colour and one of: {words}.", words=series(free)),
        ]
    try:
        session.send(ChooseColour(train_colour(text)))
    except BadInput as error:
        raise NotUnderstood(shown(error)) from None
    return []


def agree(session: Subscription, now: Snapshot, _: str) -> list[str]:
    session.send(Agree(now.lobby.to_agree if now.lobby else None))
    return [tr("You have agreed.")]


def house(session: Subscription, now: Snapshot, text: str) -> list[str]:
    if not (now.lobby and now.lobby.hosting and (printed := now.lobby.printed)):
        if text:
            raise Refused(tr("Only the host can do that, and only in the lobby."))
        return list(now.differences) or [tr("All is as in the box.")]
    if not text:
        rows = (
            tr("{key}: {rule}, now {value}.", key=r.key, rule=r.label, value=r.options[r.chosen])
            for r in settings(printed, now.terms)
        )
        how = tr("Type house pieces 30, house clock 60, house hints off, or house off for none.")
        return [*rows, how]
    key, _, value = (part.strip() for part in text.partition("=" if "=" in text else " "))
    changes: Mapping[str, object]
    try:
        if folded(key) == "clock":
            changes = {"clock": None if folded(value) in _OFF else read_clock(value)}
        elif folded(key) == "hints" and folded(value) in (*_OFF, "on", "yes"):
            changes = {"hints": folded(value) not in _OFF}
        elif folded(key) == "hints":
            raise NotUnderstood(tr("Type house hints on, or house hints off."))
        elif folded(text) in _OFF:
            session.send(ChooseTerms(Terms()))
            return []
        else:
            changes = {"rules": now.terms.rules | read_house_rules(printed, [f"{key}={value}"])}
    except (BadInput, MapError) as error:
        raise NotUnderstood(shown(error)) from None
    session.send(ChooseTerms(replace(now.terms, **changes), seen=now.terms))
    return []
