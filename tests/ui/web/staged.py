"""The real server and page, at any chosen moment of a seeded game.

It stands in for the session alone: the engine deals in the open, and bots answer at once.
"""

import threading
from contextlib import contextmanager
from dataclasses import replace

from engine import Claim, Tunnel
from engine.state import Phase
from maps import load_map
from p2p_ttr.bots import choose
from p2p_ttr.client.commands import MakeMove, SendChat, checked
from p2p_ttr.client.news import EventReader, NewsLog
from p2p_ttr.client.snapshot import SeatInfo, Snapshot, Stage
from p2p_ttr.client.standings import Result
from p2p_ttr.review.replay import Moment, Replay
from p2p_ttr.session.subscription import Overview, OwnSeat, Subscription
from p2p_ttr.ui.web.game import ReplayScreen
from tests.bots.playing import decisions, new_game
from tests.ui.web.served import SETUP, RawTab, served

NAMES = ("Ann", "Bo", "Cy")


def my_turn(view):
    return view.state.phase is Phase.TURN


def can_claim(view):
    return any(isinstance(action, Claim) for action in view.legal)


def owes_surcharge(view):
    return any(isinstance(action, Tunnel) and action.pay for action in view.legal)


def the_end(_):
    return False


def after(moves, wanted=my_turn):
    return lambda view: len(view.state.log) >= moves and wanted(view)


class StagedSession:
    """Seat 0 is the page's. `sent` has the commands that it gave."""

    plan, setup = None, SETUP

    def __init__(self, board="usa", names=NAMES, seed=1, *, watching=False, **public):
        self.board = load_map(*board.split()).board if isinstance(board, str) else board
        self.game, self._dealer = new_game(self.board, len(names), seed)
        self.sent, self.paused, self.log = [], False, NewsLog()
        seats = tuple(map(SeatInfo, names))
        self.public = replace(Snapshot(Stage.PLAYING, self.board, seats, game="a" * 32), **public)
        self._events = EventReader(self.board, names)
        self._watching, self._asked, self._subscriptions = watching, 0, []
        self._lock = threading.RLock()
        self.play_on()

    @property
    def view(self):
        return self.game.view(0)

    def play_until(self, reached):
        """A bot plays the page's seat too, until `reached` holds for its view."""
        with self._lock:
            while not (self.game.outcome or reached(self.view)):
                self.game.apply(0, choose("normal", self.view, 0))
                self._others_move()
            self.play_on()
        return self

    def play_on(self):
        with self._lock:
            self._others_move()
            self._asked += 1
            self.publish()

    def publish(self, **public):
        with self._lock:
            game, self.public = self.game, replace(self.public, **public)
            holdings = [None if self._watching else self.view.holding]
            holdings += [None] * len(game.state.players)
            for news in self._events.read(game.state, holdings):
                self.log.event(news, range(len(game.state.log)), old=False)
            now = replace(self.public, view=game.view(None))
            if game.outcome:
                now = replace(now, stage=Stage.OVER, result=Result(game.outcome, ""))
            asked = self._asked if self.view.legal and not self.paused else None
            people = () if self._watching else (OwnSeat(0, self.view, asked),)
            for subscription in self._subscriptions:
                subscription.update(Overview(now, people, self.log.items))
                subscription.tell()

    def subscribe(self, listener, person=0):
        self._subscriptions.append(Subscription(person, listener, self._send))
        self.publish()
        return self._subscriptions[-1]

    def unsubscribe(self, subscription):
        self._subscriptions.remove(subscription)

    def close(self):
        pass

    def _others_move(self):
        self._dealer.serve(self.game)
        while not (self.game.outcome or 0 in self.game.deciders):
            seat = self.game.deciders[0]
            self.game.apply(seat, choose("normal", self.game.view(seat), 0))
            self._dealer.serve(self.game)

    def _send(self, sender, command):
        with self._lock:
            self.sent.append(command := checked(command, sender.snapshot))
            if isinstance(command, SendChat):
                self.log.chat(sender.snapshot.name, command.text, 0)
            elif isinstance(command, MakeMove):
                self.game.apply(0, command.action)
                self.play_on()
            self.publish()

    @property
    def moves(self):
        return [command.action for command in self.sent if isinstance(command, MakeMove)]


def first_game(board, reached, names=NAMES, **public):
    """The first seeded game in which such a moment comes, at that moment."""
    games = (StagedSession(board, names, seed, **public) for seed in range(1, 50))
    return next(game for game in games if reached(game.play_until(reached).view))


@contextmanager
def staged(session):
    """Yields the page's link."""
    with served() as server:
        server.sessions._change(session)
        yield server.link.url


@contextmanager
def replayed(replay):
    """Yields the page's link."""
    with served() as server:
        with RawTab(server.link.url) as tab:
            tab.until("<main")
            window = server._windows[server.link.secret]
            window._post(lambda: window.show(ReplayScreen(window, replay, window.screen)))
            tab.until("replay-controls")
        yield server.link.url


def staged_replay(board="usa", names=NAMES, seed=1):
    board = load_map(board).board
    game, dealer = new_game(board, len(names), seed)
    events, moments = EventReader(board, names, open_hands=True), []

    def note():
        holdings = tuple(game.view(seat).holding for seat in range(len(names)))
        news = tuple(item.public for item in events.read(game.state, holdings))
        moments.append(Moment(game.state.copy(), holdings, news))

    for _ in decisions(game, dealer, ["normal"] * len(names)):
        note()
    note()
    return Replay(board, names, tuple(moments[1:]), Result(game.outcome, ""))


def spot_on(page, route):
    """Where on a browser's screen the middle of a track is."""
    return page.locator(f'[data-route="{route}"] .glow').evaluate(
        """line => {
            const middle = line.getPointAtLength(line.getTotalLength() / 2);
            const { x, y } = middle.matrixTransform(line.ownerSVGElement.getScreenCTM());
            return [x, y];
        }"""
    )
