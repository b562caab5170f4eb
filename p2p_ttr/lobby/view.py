"""A lobby as its host and its guests both see it."""

import hashlib
from functools import lru_cache

from engine import Board
from engine.phrases import phrase
from p2p_ttr.lobby.effects import Context, Notice, Said
from p2p_ttr.text import MAX_CHAT, MAX_NAME, clean
from p2p_ttr.wire.lobby_messages import LobbySeat, LobbyState, MapFile, Talk


@lru_cache(maxsize=2)
def map_digest(file: MapFile) -> bytes:
    return hashlib.sha256(f"{file.edition}\n{file.text}".encode()).digest()


class LobbyView:
    def __init__(self, context: Context) -> None:
        self.board: Board | None = None
        self.state: LobbyState | None = None
        self._context = context

    def show(self, news: LobbyState) -> bool:
        """Whether anything has changed. What a host says is cleaned like any peer's text."""
        places = tuple(
            LobbySeat(clean(p.name, MAX_NAME), clean(p.bot, MAX_NAME), p.link_key, p.here)
            for p in news.places
        )
        old, new = self.state, LobbyState(places, news.starts_at, clean(news.first, MAX_NAME))
        self.state = new
        if old and old != new:
            for name in _people(new, but=old):
                self._context.ask(Notice(phrase("{name} joined.", name=name)))
            for name in _people(old, but=new):
                self._context.ask(Notice(phrase("{name} left.", name=name)))
        return old != new

    def hear(self, talk: Talk) -> None:
        if text := clean(talk.text, MAX_CHAT):
            self._context.ask(Said(clean(talk.name, MAX_NAME), text))


def _people(state: LobbyState, but: LobbyState) -> list[str]:
    others = {place.link_key for place in but.places}
    return [p.name for p in state.places if p.link_key and p.link_key not in others]
