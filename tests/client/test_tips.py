"""Which tip is due, in seeded games of every board, and in the first game however it is played."""

import random
from dataclasses import replace

import pytest

from engine import Draw, Tickets
from maps import built_in_maps, load_map
from maps.lesson import lesson_map
from p2p_ttr import bots
from p2p_ttr.client.language import shown, speaking
from p2p_ttr.client.snapshot import SeatInfo, Snapshot, Stage
from p2p_ttr.client.standings import Result
from p2p_ttr.client.tips import Guide, TipSettings, Topic
from p2p_ttr.client.tips.topics import BASICS, TITLES, explanation
from p2p_ttr.store.home import settings_path
from p2p_ttr.ui.learning import tip_settings
from tests.bots.playing import new_game
from tests.client.games import own, snapshot, with_ticket
from tests.pseudo_language import Pseudo, untranslated

OWN_TOPICS = {
    "usa": {Topic.LONGEST, Topic.MOST_TICKETS},
    "europe": {Topic.TUNNELS, Topic.FERRIES, Topic.STATIONS, Topic.LONGEST},
    "india": {Topic.FERRIES, Topic.MANDALA, Topic.LONGEST},
    "london": {Topic.DISTRICTS},
    "new-york": {Topic.ATTRACTIONS},
    "nordic-countries": {Topic.TUNNELS, Topic.FERRIES, Topic.LIMITED_WILDS, Topic.MOST_TICKETS},
    "switzerland": {Topic.TUNNELS, Topic.COUNTRIES, Topic.LIMITED_WILDS, Topic.LONGEST},
}
PLAYERS = {
    "follows the steps": lambda view, tip, rng: tip.step.move,
    "moves at random": lambda view, tip, rng: rng.choice(view.legal),
    "hoards cards": lambda view, tip, rng: min(view.legal, key=lambda a: not isinstance(a, Draw)),
    "hoards tickets": lambda view, tip, rng: max(view.legal, key=_ticket_greed),
}


def _ticket_greed(action):
    return isinstance(action, Tickets), len(getattr(action, "places", ()))


def tips_of_a_game(board, seed, guide, choose):
    """Every tip that seat 0 is shown, against an easy bot."""
    game, dealer = new_game(board, 2, seed)
    seats, tips = (SeatInfo("Ann"), SeatInfo("Bo", "easy")), []
    for asked in range(2000):
        dealer.serve(game)
        if game.deciders and 0 not in game.deciders:
            game.apply(1, bots.choose("easy", game.view(1), seed))
            continue
        view = game.view(0)
        now = Snapshot(Stage.PLAYING, board, seats, 0, game=str(seed), view=view, asked=asked)
        now = replace(now, solo=True)
        if game.outcome:
            now = replace(now, stage=Stage.OVER, asked=None, result=Result(game.outcome, ""))
        while (tip := guide.tip(now)) and tip.leads_on:
            tips.append(tip)
            guide.dismiss(now)
        assert guide.tip(now) is tip
        tips += [tip] if tip else []
        if game.outcome:
            return tips
        game.apply(0, choose(view, tip))
    raise AssertionError("the game does not end")


@pytest.mark.parametrize("player", PLAYERS)
def test_the_first_game_always_has_a_legal_step_and_explains_everything_once(player):
    for seed in range(10):
        rng, settings = random.Random(seed), TipSettings()

        def choose(view, tip, rng=rng):
            view.check(tip.step.move)
            return PLAYERS[player](view, tip, rng)

        tips = tips_of_a_game(lesson_map().board, seed, Guide(settings), choose)
        topics = [tip.topic for tip in tips if tip.topic]
        assert len(topics) == len(set(topics)) and set(topics) >= set(BASICS)
        assert (topics[0], topics[-1]) == (Topic.GOAL, Topic.FRIENDS)
        assert settings.on and settings.seen >= set(BASICS)


@pytest.mark.parametrize("name", built_in_maps())
def test_each_board_s_own_rules_are_told_once_and_no_other_board_s(name):
    board, guide, tips = load_map(name).board, Guide(TipSettings(on=True)), []
    for seed in range(2):
        tips += tips_of_a_game(board, seed, guide, lambda view, _: bots.choose("easy", view, 0))
    topics = [tip.topic for tip in tips]
    assert len(topics) == len(set(topics))
    assert set(topics) - {*BASICS, Topic.LAST_ROUND} == OWN_TOPICS[name]
    assert not any(tip.step for tip in tips)


def test_being_blocked_points_at_the_route_in_the_way():
    table = with_ticket("Denver", "El Paso")
    guide = Guide(TipSettings(True, set(Topic) - {Topic.BLOCKED}))
    own(table, 1, "Boston", "Montreal")
    assert guide.tip(replace(snapshot(table), asked=1)) is None
    own(table, 1, "Denver", "Santa Fe")
    tip = guide.tip(replace(snapshot(table), asked=2))
    assert tip.topic is Topic.BLOCKED
    assert [str(table.board.routes[route]) for route in tip.spot.routes] == ["Denver - Santa Fe"]


def test_tips_are_off_until_asked_for_and_remembered(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
    now = snapshot(with_ticket("Denver", "El Paso"))
    guide = Guide(tip_settings())
    assert guide.tip(now) is None and not settings_path().exists()
    guide.settings.turn(True)
    assert guide.tip(replace(now, seat=None)) is None
    assert guide.tip(now).topic is Topic.TURN
    assert tip_settings().seen == {"turn"}
    assert getattr(Guide(tip_settings()).tip(now), "topic", None) is not Topic.TURN
    guide.settings.turn(False)
    assert Guide(tip_settings()).tip(now) is None
    tip_settings().turn(True)
    assert Guide(tip_settings()).tip(now).topic is Topic.TURN
    settings_path().write_text('TIPS = " On "\ntips_seen = "turn unknown"')
    assert (tip_settings().on, tip_settings().seen) == (True, {"turn", "unknown"})
    settings_path().write_text("tips = [")
    assert not tip_settings().on


@pytest.mark.parametrize("name", ["usa", "nordic-countries"])
def test_every_tip_can_be_translated(name):
    board = load_map(name).board
    with speaking(Pseudo()):
        said = [
            shown(text) for topic in Topic for text in (TITLES[topic], explanation(topic, board))
        ]
    assert not untranslated(" ".join(said))
