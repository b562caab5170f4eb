"""A lobby as its host and its guests both see it."""

import hashlib
from functools import lru_cache

from engine import Board
from p2p_ttr.client.news import NewsLog
from p2p_ttr.client.snapshot import LobbyInfo, Reach, SeatInfo, Snapshot, Stage
from p2p_ttr.text import MAX_CHAT, MAX_NAME, clean
from p2p_ttr.wire.lobby_messages import Gathering, MapFile, Place, Talk


@lru_cache(maxsize=2)
def map_digest(file: MapFile) -> bytes:
    return hashlib.sha256(f"{file.edition}\n{file.text}".encode()).digest()


class GatheringView:
    def __init__(self, link_key: bytes, feed: NewsLog) -> None:
        self.board: Board | None = None
        self.gathering: Gathering | None = None
        self._key = link_key
        self._feed = feed

    def show(self, news: Gathering) -> bool:
        """Whether anything has changed. What a host says is cleaned like any peer's text."""
        places = tuple(
            Place(clean(p.name, MAX_NAME), clean(p.bot, MAX_NAME), p.link_key, p.here)
            for p in news.places
        )
        old, new = self.gathering, Gathering(places, news.starts_at, clean(news.first, MAX_NAME))
        self.gathering = new
        if old and old != new:
            for name in _people(new, but=old):
                self._feed.notice(f"{name} joined.")
            for name in _people(old, but=new):
                self._feed.notice(f"{name} left.")
        return old != new

    def hear(self, talk: Talk) -> None:
        if text := clean(talk.text, MAX_CHAT):
            self._feed.chat(clean(talk.name, MAX_NAME), text, None)

    def snapshot(self) -> Snapshot | None:
        """None until the host has been heard from."""
        if self.gathering is None or self.board is None:
            return None
        places, keys = self.gathering.places, [place.link_key for place in self.gathering.places]
        return Snapshot(
            stage=Stage.LOBBY,
            board=self.board,
            seats=tuple(
                SeatInfo(p.name, p.bot, link=Reach.HERE if p.here else Reach.SLOW) for p in places
            ),
            seat=keys.index(self._key) if self._key in keys else None,
            lobby=LobbyInfo(
                places[0].name,
                hosting=keys[0] == self._key,
                starts_at=self.gathering.starts_at or None,
                first=self.gathering.first,
            ),
        )


def _people(gathering: Gathering, but: Gathering) -> list[str]:
    others = {place.link_key for place in but.places}
    return [p.name for p in gathering.places if p.link_key and p.link_key not in others]
