"""Every page and dialog, drawn in a made-up language, shows no word that escaped translation."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from engine import Dealer, Game
from engine.phrases import phrase
from engine.state import Phase
from maps import built_in_maps
from p2p_ttr.client.language import speaking
from p2p_ttr.client.snapshot import HoldUp, Invitation, LobbyInfo, Progress, Reach, SeatInfo, Stage
from p2p_ttr.client.standings import AuditStatus
from p2p_ttr.net import Address, FoundTable, TableInfo
from p2p_ttr.review.replay import Moment, Replay
from p2p_ttr.session import JoinPrompt, SavedGame, Setup
from p2p_ttr.ui.screen.game.map_view import MapView
from p2p_ttr.ui.screen.game.replay import ReplayPage
from p2p_ttr.ui.screen.kit.canvas import Canvas
from p2p_ttr.ui.screen.kit.keyboard import Paste
from p2p_ttr.ui.screen.menus import start
from p2p_ttr.ui.screen.menus.join import JoinPage
from p2p_ttr.ui.screen.menus.lobby import LobbyPage
from p2p_ttr.ui.screen.menus.name_entry import NameEntry
from p2p_ttr.ui.screen.menus.waiting import WaitingPage
from tests.pseudo_language import Pseudo, untranslated
from tests.ui.screen.bench import NAMES, Bench, my_turn, narrated
from tests.ui.screen.players import solo

SIZES = [(80, 24), (120, 35), (180, 50)]
KEY_NAMES = ("Enter", "Esc", "Tab", "Space", "Home", "End")
COMMANDS = ("ttr", "peer", "join", "resume", "watch")
INVITATION = Invitation(("10.0.0.1:7", "10.0.0.2:7"), "1-2-3")
SETUP = Setup(name="Mina", discovery=False)


@pytest.fixture(autouse=True)
def no_cities(monkeypatch):
    """The map keeps its own spelling."""
    monkeypatch.setattr(MapView, "draw", lambda *_: None)


def tour(page, *steps):
    """Presses each step's keys, and looks. English comes first, to fill every cache."""
    for step in ("", *steps):
        for key in step.split():
            page.touched()
            page.key(key)
        for size in SIZES:
            page.draw(Canvas(*size))
            with speaking(Pseudo()):
                page.draw(canvas := Canvas(*size))
                text = "\n".join([page.title, *canvas.text()])
            text = re.sub(r"═\w+═", "", text)  # a double route, with its colours' letters
            allowed = (*NAMES, *KEY_NAMES, *COMMANDS)  # which a narrow panel may cut short
            left = {w for w in untranslated(text) if not any(a.startswith(w) for a in allowed)}
            assert not left, text


def told(bench, **changes):
    bench.publish(news=narrated(bench), **changes)
    return bench.page


@pytest.mark.parametrize("name", ["usa", "new-york", "europe"])
def test_a_game_from_the_offer_to_the_score(name):
    bench = Bench(name, 3)
    tour(told(bench), "enter", "a", "m", "escape")
    bench.play_until(my_turn(60))
    page = told(bench, invitation=INVITATION)
    tour(page, "c", "right", "9", "enter", "escape t", "escape tab", "escape j", "h", "v", "/")
    tour(page, "escape ?", *["tab"] * 4, "escape q", "b", "escape s", "escape")
    page.paste(Paste("11"))
    tour(told(bench, solo=True), "h", "q", "escape")
    gone = SeatInfo("Ada", link=Reach.AWAY, away_since=0.0, retire_votes=("Mina",))
    seats = (bench.seats[0], gone, SeatInfo("Bo", "easy", stand_in=True))
    tour(told(bench, seats=seats, asked=None), "d", "v", "escape p", "escape")
    tour(told(bench, progress=Progress(phrase("Shuffling"), 0.5, ("Ada",))))
    bench.play_until(lambda game: game.state.turns_left)
    tour(told(bench))
    bench.play_until(lambda _: False)
    result = replace(bench.state.snapshot.result, split=True, retired=("Ada",))
    tour(told(bench, result=result, rematch=("Ada",)), "enter", "escape")
    tour(told(bench, result=replace(result, audit="", audit_status=AuditStatus.FAILED)), "enter")


def test_a_game_that_is_held_up():
    bench = Bench("new-york")
    bench.play_until(my_turn(10))
    me, names = bench.seats[0], ("Ada",)
    tour(told(bench, hold_up=HoldUp(seconds_left=9, relayed_for=names)), "q", "escape")
    thinker = SeatInfo("Ada", thinking=True, retire_votes=("Mina",))
    tour(told(bench, seats=(me, thinker), asked=None, hold_up=HoldUp()), "v", "escape")
    tour(told(bench, asked=None, hold_up=HoldUp(unconfirmed=names)), "d")
    tour(told(bench, asked=None, hold_up=HoldUp(left_behind_by=names)), "v", "b", "escape")
    tour(told(bench, asked=None, hold_up=HoldUp(ending_with=names)), "v")


def test_a_tunnel():
    bench = Bench("switzerland")
    bench.play_until(lambda game: game.state.phase is Phase.TUNNEL and game.state.turn == 0)
    assert bench.game.state.tunnel
    tour(told(bench), "escape")


def test_a_watcher():
    bench = Bench(me=None)
    bench.play_until(my_turn(30))
    tour(told(bench), "d", "m", "escape q")


def test_a_replay():
    bench = Bench("new-york")
    dealt = Game.new(bench.board, 2)
    Dealer.new(bench.board, 1).serve(dealt)
    bench.play_until(lambda _: False)
    moments = (
        Moment(dealt.state, (dealt.holdings[0], None), ()),
        Moment(bench.game.state, tuple(bench.game.holdings), narrated(bench)),
    )
    replay = Replay(bench.board, NAMES[:2], moments, bench.state.snapshot.result)
    tour(ReplayPage(bench, replay), "?", "m", "p", "escape end", "enter")


@pytest.mark.parametrize("hosting", [True, False])
def test_the_lobby_and_the_deal(hosting):
    bench = Bench("europe")
    now = replace(bench.state.snapshot, view=None, asked=None, invitation=INVITATION)
    lobby = LobbyInfo("Mina", hosting, None, "Ada")
    seats = (*bench.seats, SeatInfo("Bo", "hard"))
    bench.state.snapshot = replace(
        now, stage=Stage.LOBBY, lobby=lobby, seats=seats, rematch=("Ada",)
    )
    tour(LobbyPage(bench, bench.state, None), "?", "escape q", "escape /", "escape")
    bench.state.snapshot = replace(now, stage=Stage.DEALING, waiting_for=("Ada",))
    tour(WaitingPage(bench, bench.state, ""), "q")


def test_the_menus(monkeypatch):
    bench, me = Bench(), NameEntry(SETUP)
    tour(first := start.StartPage(bench, SETUP))
    tour(start.SoloPage(bench, me, first), "left", "enter", *["right"] * len(built_in_maps()))
    for games in ([], [SavedGame("", Path(), "USA", NAMES[:2], "Mina", f, 0) for f in (0, 1)]):
        monkeypatch.setattr(start, "saved_games", games.copy)
        tour(start.SavedPage(bench, SETUP, first))
    tour(join := JoinPage(bench, me, JoinPrompt(), None), "enter", "1 enter", "enter")
    info = TableInfo("1", "Ada", "USA", 2, 5, True, 1, b"", 7)
    bench.page = None
    join._found([FoundTable(info, (Address("10.0.0.1", 7),))])
    tour(join)


def test_a_real_terminal_speaks_the_language_that_it_was_started_in(tmp_path):
    prelude = (
        "from p2p_ttr.client.language import speaking; from tests.pseudo_language import Pseudo\n"
        "with speaking(Pseudo()): sys.exit(main())"
    )
    env = {"PYTHONPATH": str(Path(__file__).parents[3])}
    with solo(tmp_path, prelude=prelude, env=env) as me:
        me.see(Pseudo().gettext("CHOOSE TICKETS"))
        me.press("q", "y")
        assert me.finish() == 0
        assert Pseudo().gettext("The game is saved.") in me.printed
