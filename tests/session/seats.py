"""Sessions in this process, used as a front end uses them."""

import threading

from maps import load_map
from p2p_ttr.client.snapshot import Stage
from p2p_ttr.net import parse_address
from p2p_ttr.session import KEYBOARD, Host, Join, Session, Setup
from tests.processes import CODE, PATIENCE, TINY_MAP


class FrontEnd:
    def __init__(self, session, person=KEYBOARD):
        self._news = threading.Condition()
        self._own = session.subscribe(self._on_snapshot, person)
        self.send = self._own.send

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


class Seat(Session, FrontEnd):
    def __init__(self, plan, name, auto="easy", **people):
        Session.__init__(self, plan, Setup(name, auto, "127.0.0.1", discovery=False, **people))
        FrontEnd.__init__(self, self)
        self.start()

    def device(self, person):
        return FrontEnd(self, person)


class Seats(list):
    def open(self, plan, name, **how):
        self.append(Seat(plan, name, **how))
        return self[-1]

    def host(self, name, auto="easy", also=(), seated=True, **plan):
        table = Host(load_map(str(TINY_MAP)), port=0, code=CODE, **plan)
        host = self.open(table, name, auto=auto, also=also, seated=seated)
        host.door = parse_address(host.at(Stage.LOBBY).invitation.addresses[0])
        return host

    def join(self, name, host, watch=False, **how):
        return self.open(Join((host.door,), CODE, watch), name, **how)
