"""A game page on a workbench: real rules and drawing, with no terminal, threads or cryptography."""

from dataclasses import replace
from pathlib import Path

from engine import Dealer, Game
from maps import load_map
from p2p_ttr import bots
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.commands import MakeMove, Refused, SendChat, VoteOut
from p2p_ttr.client.news import EventReader, News, Tone
from p2p_ttr.client.snapshot import SeatInfo, Snapshot, Stage
from p2p_ttr.client.standings import Result
from p2p_ttr.ui.screen.game.map_view import MapView
from p2p_ttr.ui.screen.game.playing import GamePage
from p2p_ttr.ui.screen.kit.canvas import Canvas
from p2p_ttr.ui.screen.table_page import PageState
from p2p_ttr.ui.theme import Theme

EXAMPLE_MAP = Path(__file__).parents[3] / "docs" / "example-map.toml"
NAMES = ("Mina", "Ada", "김철수", "Wolfeschlegelsteinhausen", "さくら", "Bo")


class Bench:
    """Is both the shell and the session of its page. I am seat 0."""

    def __init__(self, game_map="usa", seats=2, size=(80, 24), seed=1, me=0):
        self.board = load_map(game_map).board
        self.game, self.dealer = Game.new(self.board, seats), Dealer.new(self.board, seed)
        self.dealer.serve(self.game)
        self.theme, self.size, self.me = Theme(), size, me
        self.seats = tuple(map(SeatInfo, NAMES[:seats]))
        self.feed, self.made, self.requests, self.bells = [], [], [], 0
        self.answered = []
        self.state = PageState(self, str)
        self.page = GamePage(self, self.state, MapView(self, self.board))
        self.publish()

    def bell(self):
        self.bells += 1

    def post(self, callback):
        callback()

    def work(self, job, done):
        done(job())

    def leave(self, status):
        self.requests.append(("leave", status))

    def send(self, command):
        """The page hears of a move's result only at the next `publish`."""
        match command:
            case SendChat(text):
                self.requests.append(("chat", text))
            case VoteOut(name):
                self.requests.append(("retire", name))
            case MakeMove(action, asked):
                self._apply(self.me, action)
                self.made.append(action)
                self.answered.append(asked)
            case _:
                raise Refused("Not on a bench.")

    def publish(self, **changes):
        game, before = self.game, self.state.snapshot
        snapshot = Snapshot(
            Stage.OVER if game.outcome else Stage.PLAYING,
            self.board,
            self.seats,
            self.me,
            view=game.view(self.me),
            asked=len(self.feed) if self.me in game.deciders else None,
            news=tuple(self.feed),
            result=game.outcome and Result(game.outcome, "", "ok", False),
        )
        self.state.snapshot = replace(snapshot, **changes)
        self.page.changed(Changes(before, self.state.snapshot))

    def play_until(self, stop):
        while self.game.deciders and not stop(self.game):
            seat = self.game.deciders[-1]
            self._apply(seat, bots.choose("easy", self.game.view(seat), 0))
        self.publish()

    def hold(self, **hand):
        player = self.game.state.players[self.me]
        self.game.holdings[self.me].hand = hand
        player.shown, player.hidden = {}, sum(hand.values())
        self.publish()

    def give(self, seat, a, b, colour=None):
        """Makes `seat` the owner of a track between two cities."""
        tracks = (r for r in self.board.routes_at[a] if b in (r.a, r.b))
        self.game.state.owners[next(r for r in tracks if colour in (None, r.colour)).id] = seat
        self.publish()

    def press(self, *keys):
        for key in keys:
            self.page.touched()
            self.page.key(key)

    def canvas(self):
        self.page.viewer.map_view.fit(*self.size)
        canvas = Canvas(*self.size)
        self.page.draw(canvas)
        return canvas

    @property
    def text(self):
        return "\n".join(self.canvas().text())

    def _apply(self, seat, action):
        self.game.apply(seat, action)
        self.dealer.serve(self.game)
        text = f"{NAMES[seat]} made move {len(self.feed)}."
        self.feed.append(News(len(self.feed), Tone.GAME, text, seat=seat))


def narrated(bench):
    log = EventReader(bench.board, NAMES).read(
        bench.game.state, [bench.game.holdings[0], *[None] * 5]
    )
    return tuple(item.for_seat(0) for item in log)


def my_turn(after=0):
    def stop(game):
        state = game.state
        return state.phase == "turn" and state.turn == 0 and len(state.log) >= after

    return stop
