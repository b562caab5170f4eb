"""Sessions in this process, used as a front end uses them."""

import threading

from maps import load_map
from p2p_ttr.client.snapshot import Stage
from p2p_ttr.net import parse_address
from p2p_ttr.session import Host, Join, Session, Setup
from tests.processes import CODE, PATIENCE, TINY_MAP


class Seat(Session):
    def __init__(self, plan, name, auto="easy"):
        super().__init__(plan, Setup(name, auto, "127.0.0.1", discovery=False))
        self._news = threading.Condition()
        self._own = self.subscribe(self._on_snapshot)
        self.send = self._own.send
        self.start()

    @property
    def snapshot(self):
        return self._own.snapshot

    def until(self, reached):
        with self._news:
            self._news.wait_for(lambda: reached(self.snapshot) or self.snapshot.error, PATIENCE)
            now = self.snapshot
        assert reached(now), (now.stage, now.names, now.error, [i.text for i in now.news[-5:]])
        return now

    def at(self, stage):
        return self.until(lambda now: now.stage is stage)

    def sees(self, *names):
        return self.until(lambda now: now.stage is Stage.LOBBY and now.names == names)

    def hears(self, words):
        return self.until(lambda now: any(words in item.text for item in now.news))

    def _on_snapshot(self, _):
        with self._news:
            self._news.notify_all()


class Seats(list):
    def open(self, plan, name, **how):
        self.append(Seat(plan, name, **how))
        return self[-1]

    def host(self, name, auto="easy", **plan):
        host = self.open(Host(load_map(str(TINY_MAP)), port=0, code=CODE, **plan), name, auto=auto)
        host.door = parse_address(host.at(Stage.LOBBY).invitation.addresses[0])
        return host

    def join(self, name, host, watch=False, **how):
        return self.open(Join((host.door,), CODE, watch), name, **how)
