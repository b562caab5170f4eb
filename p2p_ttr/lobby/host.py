"""The host's side of a lobby. Once the game begins, the host is a peer like any other."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from engine.phrases import listing, phrase, reason
from maps.faults import MapError
from maps.parse import GameMap
from p2p_ttr.lobby.consent import READING_TIME
from p2p_ttr.lobby.effects import LateRefusal, LobbyContext, Notice
from p2p_ttr.lobby.refusals import REMOVED, Code, refuse
from p2p_ttr.lobby.rematch import Rematch
from p2p_ttr.lobby.seating import Seating, free_name, seat_trouble
from p2p_ttr.lobby.view import LobbyView, map_digest
from p2p_ttr.rate_limit import RateLimit
from p2p_ttr.table.chat import CHAT_BURST, CHAT_RATE
from p2p_ttr.table.presence import PING_EVERY, SLOW_AFTER
from p2p_ttr.text import MAX_CHAT, clean, name_key
from p2p_ttr.wire.headers import Header2, Terms
from p2p_ttr.wire.lobby_messages import (
    Here,
    Leave,
    LobbyMessage,
    LobbyState,
    MapFile,
    Person,
    Reply,
    Request,
    Talk,
)
from p2p_ttr.wire.messages import MAX_SEATS, Member
from p2p_ttr.wire.roster import game_id, is_fit_name

GUEST_PATIENCE = 15.0
START_PATIENCE = 5.0  # with a guest whom we heard before; one who is new has GUEST_PATIENCE
READER_PATIENCE = 60.0  # with guests who are here, and have not agreed yet
_TIME_TO_TELL = 3.0  # for so long the link with a guest who was removed stays


@dataclass
class _Visitor:
    """What the host knows of one guest or watcher."""

    last_sign: float  # at the door or over the link
    people: Sequence[Person] = ()  # as it last wished them
    heard: float | None = None  # over the link
    said: Here | None = None
    chats: RateLimit = field(default_factory=lambda: RateLimit(2 * CHAT_BURST, CHAT_RATE))
    maps: RateLimit = field(default_factory=lambda: RateLimit(5, 0.5))


class LobbyHost:
    def __init__(
        self,
        context: LobbyContext,
        view: LobbyView,
        seating: Seating,
        starts_at: int | None,
        rematch: Rematch | None = None,
    ) -> None:
        self.seating = seating
        self._starts_at = starts_at
        self._rematch = rematch
        self._context = context
        self._view = view
        self._old_friends = context.players  # from the last game, who come back with no knock
        self._start_asked: float | None = None
        self._visits = defaultdict[bytes, _Visitor](lambda: _Visitor(context.now))
        self._offer: tuple[Header2, bytes] | None = None  # the draft, and its map's digest
        self._game = b""  # the id that it would have
        self._next_news = 0.0
        self._on_show_until = 0.0  # for the others at this laptop, who are not asked
        self._removed: dict[bytes, float] = {}  # when

    @property
    def capacity(self) -> int:
        most = self.seating.board.rules.max_players
        return most if self._rematch else min(most, self._starts_at or most)

    def work(self) -> bytes | None:
        """The game's header, when it is time to begin."""
        seating, now = self.seating, self._context.now
        for key in self._guests:
            if now - self._visits[key].last_sign > GUEST_PATIENCE:
                self._unseat(key)
        for key in self._visits.keys() - self._audience:
            del self._visits[key]
        told = {key for key, when in self._removed.items() if now - when > _TIME_TO_TELL}
        if told := told & self._context.players - self._old_friends:
            self._context.keep(self._context.players - told)
        state = self._state()
        if self._view.show(state) or now >= self._next_news:
            self._next_news = now + PING_EVERY
            self._context.send(self._audience, state)
        if not self._can_begin(state):
            return None
        if seating.first and state.header.first is None:
            text = phrase("Nobody is called {name}, so a lot says who begins.", name=seating.first)
            self._context.ask(Notice(text))
        return seating.header()

    def on_request(self, request: Request) -> Reply:
        if request.watch:
            return Reply()
        if request.member.link_key in self._removed:
            return refuse(Code.REMOVED)
        # A guest whose link is down makes room: it may be this one, started anew.
        for key in self._guests:
            lost = self._visits[key].heard is not None and key not in self._context.linked
            if lost and key != request.member.link_key:
                self._unseat(key)
        return self._seat(request.member, request.people, request.any_name)

    def on_message(self, link: bytes, message: LobbyMessage) -> None:
        guest = self.seating.laptops.get(link)
        match message:
            case Here() if link in self._removed:
                self._context.send([link], REMOVED)
            case Here():
                self._on_here(link, message)
            case Talk() if guest and self._visits[link].chats.take(self._context.now):
                self._talk(guest, message)
            case Leave() if guest:
                if message.refusal:
                    cause = clean(message.refusal.detail or message.refusal.code, MAX_CHAT)
                    text = phrase(
                        "{name} can't play this game: {cause}", name=guest.name, cause=cause
                    )
                    self._context.ask(Notice(text))
                self._unseat(link)

    def reseat(self, link: bytes, before: Sequence[Person], after: Sequence[Person]) -> None:
        """A seated laptop's people have changed."""
        self.seating.change_people(link, before, after, self.capacity - len(self._awaited))
        if link == self._context.key and len(after) > len(before):
            self._leave_on_show()

    def add_bot(self, level: str) -> None:
        if len(self.seating.seats) < self.capacity:  # a guest may just have taken the last seat
            self.seating.add_bot(level)

    def remove(self, name: str) -> None:
        """With a guest go all at their laptop. They can join again, with new keys."""
        seating = self.seating
        for link in self._guests:
            if seating.laptops[link].name == name:
                self._removed[link] = self._context.now
                self._context.send([link], REMOVED)
                self._unseat(link)
        seating.seats = [seat for seat in seating.seats if seat.name != name]

    def set_map(self, game_map: GameMap) -> None:
        if self._choose(game_map, self.seating.terms):
            self._context.send(self._audience, self._map_file)

    def set_terms(self, terms: Terms) -> None:
        self._choose(self.seating.game_map, terms)

    def begin(self) -> None:
        """As soon as all who are seated have agreed to the terms; else it is `LateRefusal`."""
        if self._start_asked is None:
            self._start_asked = self._context.now
            digest, laptops = map_digest(self._map_file), self.seating.laptops
            readers = (key for key in self._guests if self._is_reading(key, digest))
            if names := listing(laptops[key].name for key in readers):
                text = phrase("The game begins once it is agreed to by {names}.", names=names)
                self._context.ask(Notice(text))

    def chat(self, text: str, name: str = "") -> None:
        self._talk(self.seating.laptops[self._context.key], Talk(name, text))

    def _choose(self, game_map: GameMap, terms: Terms) -> bool:
        try:
            self.seating.choose(game_map, terms)
        except MapError as error:
            self._context.ask(LateRefusal(reason(error)))
            return False
        self._refuse_start(phrase("The map or the rules have changed. Start again."))
        self._leave_on_show()
        return True

    def _leave_on_show(self) -> None:
        seating, key = self.seating, self._context.key
        others = {person.name for person in seating.people_at(key)} - {seating.laptops[key].name}
        if others and seating.terms != Terms():
            self._on_show_until = self._context.now + READING_TIME

    @property
    def _guests(self) -> list[bytes]:
        return list(self.seating.laptops)[1:]

    @property
    def _audience(self) -> list[bytes]:
        return [*self._guests, *self._context.watchers]

    @property
    def _awaited(self) -> list[Person]:
        return self._rematch.awaited(self.seating, self._removed) if self._rematch else []

    @property
    def _map_file(self) -> MapFile:
        return MapFile(self.seating.game_map.text, self.seating.game_map.board.edition)

    def _state(self) -> LobbyState:
        context, seating, rematch = self._context, self.seating, self._rematch
        if (offer := (seating.draft(), map_digest(self._map_file))) != self._offer:
            self._offer, self._game = offer, game_id(seating.header())
            context.revision += 1
            self._view.board, self._view.printed = seating.board, seating.game_map.board
        starts_at = self._starts_at or 0
        if rematch:
            # Only the old table begins by itself.
            crowded = self._awaited and len(seating.seats) >= starts_at
            if crowded or not all(map(rematch.had_a_seat, self._guests)):
                starts_at = 0
        guests = list(enumerate(self._guests, 1))
        absent = tuple(peer for peer, key in guests if not self._is_here(key))
        reading = tuple(peer for peer, key in guests if self._is_reading(key, offer[1]))
        return LobbyState(context.revision, *offer, absent, starts_at, seating.beginner, reading)

    def _is_reading(self, key: bytes, digest: bytes) -> bool:
        """It goes by their last word, so that it does not flicker with each revision."""
        said = self._visits[key].said
        has_seen = said and said.revision and said.map_digest == digest
        return bool(said and has_seen and not said.agreed and self._is_here(key))

    def _is_here(self, key: bytes) -> bool:
        context, heard = self._context, self._visits[key].heard
        return heard is not None and context.now - heard < SLOW_AFTER and key in context.linked

    def _has_agreed(self, key: bytes, state: LobbyState) -> bool:
        said = self._visits[key].said
        if said is None or said.map_digest != state.map_digest or not self._is_here(key):
            return False
        agreed = (said.revision, said.agreed) == (state.revision, self._game)
        return agreed or self.seating.protocol == 1

    def _can_begin(self, state: LobbyState) -> bool:
        seating, asked, seats = self.seating, self._start_asked, len(self.seating.seats)
        if trouble := seat_trouble(seating.board, seats):
            self._refuse_start(trouble)
            return False
        late = [key for key in self._guests if not self._has_agreed(key, state)]
        if late and asked is not None:
            self._check_patience(late, len(state.reading) == len(late), self._context.now - asked)
        full = 0 < min(state.starts_at, self.capacity) <= seats
        return not late and (asked is not None or full) and self._context.now >= self._on_show_until

    def _check_patience(self, late: Sequence[bytes], all_reading: bool, waited: float) -> None:
        names = listing(self.seating.laptops[key].name for key in late)
        lost = any(self._visits[key].said and not self._is_here(key) for key in late)
        if all_reading and waited > READER_PATIENCE:
            self._refuse_start(
                phrase(
                    "The game can't begin until the rules are agreed to by {names}. "
                    "Start again then.",
                    names=names,
                )
            )
        elif not all_reading and waited > (START_PATIENCE if lost else GUEST_PATIENCE):
            self._refuse_start(
                phrase(
                    "The game can't begin, as there is no answer from {names}. "
                    "Start again when they are back, or when their seat is free.",
                    names=names,
                )
            )

    def _refuse_start(self, text: str) -> None:
        if self._start_asked is not None:
            self._start_asked = None
            self._context.ask(LateRefusal(text))

    def _on_here(self, link: bytes, here: Here) -> None:
        if here.after:
            if link not in self._context.players or here.member.link_key != link:
                return  # a watcher who waits for the rematch
            guest = self.seating.laptops.get(link)
            if guest and guest.sign_key != here.member.sign_key:
                self._unseat(link)  # it went down, and has asked anew
            self._seat(here.member, here.people, any_name=True)
        visit, now = self._visits[link], self._context.now
        if here.wants_change and self._rematch and self._starts_at and link in self._guests:
            self._starts_at = None
            name = self.seating.laptops[link].name
            self._context.ask(Notice(phrase("{name} would like a change first.", name=name)))
        visit.last_sign, visit.heard, visit.said = now, now, here
        if link in self._guests and here.people != visit.people and self.seating.protocol > 1:
            self.reseat(link, visit.people, here.people)
            visit.people = here.people
        if here.map_digest != map_digest(self._map_file) and visit.maps.take(now):
            self._context.send([link], self._map_file)

    def _talk(self, laptop: Member, talk: Talk) -> None:
        own = [s.name for s in self.seating.seats if s.laptop == laptop.link_key and not s.bot]
        talk = Talk(talk.name if talk.name in own else laptop.name, talk.text)
        self._view.hear(talk)
        self._context.send(self._audience, talk)

    def _seat(self, member: Member, people: Sequence[Person], any_name: bool) -> Reply:
        """All of a laptop's people, or none. A guest that is already seated may ask again."""
        context, seating, key = self._context, self.seating, member.link_key
        if key in self._guests:
            self._visits[key].last_sign = context.now
            return Reply()
        wished = [person.name for person in people]
        wished += [] if member.name in wished else [member.name]
        keys = [k for m in (*seating.laptops.values(), member) for k in (m.link_key, m.sign_key)]
        if not all(map(is_fit_name, wished)) or len(set(keys)) < len(keys):
            return refuse(Code.UNFIT)
        kept = [] if self._rematch and self._rematch.had_a_seat(key) else self._awaited
        seats = len(seating.seats) + len(kept) + len(people)
        if seats > self.capacity or len(seating.laptops) >= MAX_SEATS:
            return refuse(Code.FULL, count=self.capacity)
        taken = [*seating.names, *(person.name for person in kept)]
        names: list[str] = []
        for name in wished:
            if not any_name and name_key(name) in map(name_key, taken + names):
                return refuse(Code.NAME_TAKEN, name)
            names.append(free_name(name, taken + names))
        colours = [*(seat.colour for seat in seating.seats), *(p.colour for p in (*kept, *people))]
        for person in people:
            if person.colour and colours.count(person.colour) > 1:
                return refuse(Code.COLOUR_TAKEN, person.colour)
        seating.add_laptop(
            msgspec.structs.replace(member, name=names[wished.index(member.name)]),
            [Person(name, person.colour) for name, person in zip(names, people, strict=False)],
        )
        self._visits[key] = _Visitor(context.now, tuple(people))
        context.keep(context.players | {key})
        return Reply()

    def _unseat(self, link: bytes) -> None:
        name = self.seating.laptops[link].name
        self.seating.remove_laptop(link)
        self._refuse_start(phrase("{name} left before the game began. Start again.", name=name))
        if link not in self._removed:
            self._context.keep(self._context.players - {link} | self._old_friends)
