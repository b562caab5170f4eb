"""Lobbies and their rematches with faults. The lobby is also broken on purpose, which must show."""

from collections import Counter

import pytest

from p2p_ttr.lobby.consent import Consent
from p2p_ttr.lobby.effects import OpenTable
from p2p_ttr.lobby.host import LobbyHost
from p2p_ttr.lobby.lobby import Lobby
from p2p_ttr.lobby.rematch import Rematch
from p2p_ttr.table import Roster
from p2p_ttr.wire.lobby_messages import Here
from tests.sim.lobby_world import FAULTS, LobbyWorld
from tests.sim.violation import Violation


def first_broken_promise():
    with pytest.raises(Violation) as caught:
        for seed in range(400):
            LobbyWorld(seed).play()
    return caught.value.promise


def test_friends_get_into_a_game_and_its_rematch_through_every_kind_of_fault():
    totals = Counter()
    for seed in range(50):
        try:
            totals += LobbyWorld(seed).play()
        except Violation as violation:
            pytest.fail(f"{violation}\nFor the story: LobbyWorld({seed}, print).play()")
    assert [fault for fault in FAULTS if not totals["faults", fault]] == []
    assert totals["deaths at", "OpenTable"] and totals["frames", "reordered"]
    assert totals["terms", "compared"] and totals["starts", "refused"]
    assert totals["terms", "said yes to"]


def test_a_seed_always_tells_the_same_story():
    one, other = [], []
    LobbyWorld(1, one.append).play(), LobbyWorld(1, other.append).play()
    assert len(one) > 10 and one == other


def test_a_seat_that_is_kept_for_ever_is_noticed(monkeypatch):
    monkeypatch.setattr(LobbyHost, "_unseat", lambda host, link: None)
    monkeypatch.setattr("tests.sim.lobby_world.FAULTS", ("leave",))
    assert first_broken_promise() == "ghost"


def test_a_header_that_is_sent_only_once_is_noticed(monkeypatch):
    on_message = Lobby.on_message

    def deaf_in_a_game(lobby, link, message):
        if lobby.role or not isinstance(message, Here):
            on_message(lobby, link, message)

    monkeypatch.setattr(Lobby, "on_message", deaf_in_a_game)
    assert first_broken_promise() == "stuck"


def test_sending_the_header_before_saving_it_is_noticed(monkeypatch):
    drain = Lobby.drain
    monkeypatch.setattr(
        Lobby, "drain", lambda lobby: sorted(drain(lobby), key=lambda e: isinstance(e, OpenTable))
    )
    monkeypatch.setattr("tests.sim.lobby_world.FAULTS", ("kill_at_an_act",))
    assert first_broken_promise() == "unsaved"


def test_a_rematch_that_everyone_hosts_is_noticed(monkeypatch):
    can_begin = LobbyHost._can_begin

    def hasty(host, state):
        if host._rematch:
            host.begin()
        return can_begin(host, state)

    monkeypatch.setattr(LobbyHost, "_can_begin", hasty)
    monkeypatch.setattr(LobbyWorld, "_check_who_began", lambda *_: None)
    monkeypatch.setattr(Rematch, "askers", property(lambda self: [own_member(self.game)]))
    assert first_broken_promise() == "two headers"


def test_a_game_that_nobody_agreed_to_is_noticed(monkeypatch):
    monkeypatch.setattr(LobbyHost, "_has_agreed", lambda host, key, state: host._is_here(key))
    monkeypatch.setattr(Lobby, "_on_header", lambda lobby, link, raw: lobby._start(Roster(raw)))
    assert first_broken_promise() == "terms"


def test_house_rules_that_only_the_program_agreed_to_are_noticed(monkeypatch):
    monkeypatch.setattr(Consent, "show", lambda *_: None)
    assert first_broken_promise() == "unasked"


def test_a_newcomer_in_an_old_players_seat_is_noticed(monkeypatch):
    monkeypatch.setattr(Rematch, "had_a_seat", lambda rematch, link: True)
    monkeypatch.setattr(Rematch, "awaited", lambda *_: [])
    assert first_broken_promise() == "kept seat"


def test_a_start_that_is_dropped_in_silence_is_noticed(monkeypatch):
    monkeypatch.setattr(
        LobbyHost, "_refuse_start", lambda host, _: vars(host).update(_start_asked=None)
    )
    assert first_broken_promise() == "no answer"


def test_a_watcher_left_behind_is_noticed(monkeypatch):
    monkeypatch.setattr(Lobby, "await_rematch", lambda lobby: None)
    assert first_broken_promise() == "stuck"


def own_member(game):
    return game.roster.members[game.me]
