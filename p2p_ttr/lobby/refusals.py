"""Why a table and a visitor part. It travels as a code, and becomes a sentence where it is read."""

from enum import StrEnum

from engine.phrases import phrase, sentences, term
from p2p_ttr.errors import Failure
from p2p_ttr.text import MAX_CHAT, clean
from p2p_ttr.wire.lobby_messages import Leave, Refusal, Reply


class Code(StrEnum):
    UNREADABLE = "unreadable"
    UNFIT = "unfit"
    FULL = "full"
    NAME_TAKEN = "name_taken"
    COLOUR_TAKEN = "colour_taken"
    WATCHERS = "watchers"
    GUEST = "guest"
    WATCHER = "watcher"
    STARTED = "started"
    CLOSING = "closing"
    REMOVED = "removed"
    UNPLAYABLE = "unplayable"
    OTHER = "other"


REMOVED = Leave(Refusal(Code.REMOVED.value))


class TurnedAway(Failure):
    """The table will not have us, so nothing of this visit is worth keeping."""

    def __init__(self, reason: str, game: bytes = b"") -> None:
        super().__init__(reason)
        self.game = game


class NameTaken(TurnedAway):
    """Another name would do."""


class ColourTaken(TurnedAway):
    """Another colour, or none, would do."""


def refuse(code: Code, detail: str = "", count: int = 0, game: bytes = b"") -> Reply:
    return Reply(Refusal(code.value, detail, count), game)


def turned_away(refusal: Refusal, game: bytes = b"") -> TurnedAway:
    kinds: dict[str, type[TurnedAway]] = {
        Code.NAME_TAKEN: NameTaken,
        Code.COLOUR_TAKEN: ColourTaken,
    }
    text = sentence(refusal)
    if refusal.code == Code.STARTED and not refusal.detail:  # protocol 1 has one, and no latecomers
        late = phrase("If a bot is playing, the host can give you its seat, by inviting phones.")
        text = sentences([text, late])
    return kinds.get(refusal.code, TurnedAway)(text, game)


def sentence(refusal: Refusal) -> str:
    detail, count = clean(refusal.detail, MAX_CHAT), refusal.count
    known: dict[str, str] = {
        Code.UNREADABLE: phrase("The table could not read your request."),
        Code.UNFIT: phrase("The table can't use that name or those keys."),
        Code.FULL: phrase(
            "The table is full ({seats} seats). To watch it, join with --watch.", seats=count
        ),
        Code.NAME_TAKEN: phrase(
            "The name {name} is already taken at this table. Choose another.", name=detail
        ),
        Code.COLOUR_TAKEN: phrase(
            "The colour {colour} is already taken at this table. Choose another.",
            colour=term("colour", detail),
        ),
        Code.WATCHERS: phrase("The table already has {most} watchers.", most=count),
        Code.GUEST: phrase(
            "This laptop is only a guest. Join at the address on the host's screen."
        ),
        Code.WATCHER: phrase("This laptop only watches. Join at a player's address."),
        Code.STARTED: phrase(
            "That game has already started. To watch it, join with --watch; "
            "if you were playing in it, resume it on the laptop that you played on."
        ),
        Code.CLOSING: phrase("The table is closing."),
        Code.REMOVED: phrase("The host has removed you from the table."),
        Code.UNPLAYABLE: phrase(
            "The host's game can't be played: {cause}. Check that you both run the same ttr-peer.",
            cause=detail.rstrip("."),
        ),
    }
    other = phrase("The table turned you away: {cause}", cause=detail or clean(refusal.code, 40))
    return known.get(refusal.code, other)
