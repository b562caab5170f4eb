import json

import pytest

from engine.events import Moved
from engine.payments import as_cards
from tests.store.fixtures import command, fast, home
from tests.table.party import Party

__all__ = ["command", "fast", "home"]
pytestmark = pytest.mark.usefixtures("fast")


def replayed(command, path):
    status, out, _ = command("replay", path, "--json")
    *frames, result = map(json.loads, out.splitlines())
    assert status == 0 and {frame["event"] for frame in frames} == {"frame"}
    return frames, result


def test_each_move_is_shown_with_the_hands_that_the_players_had(command, tmp_path):
    party, hands = Party(), [{}, {}, {}]

    def moves_of(game):
        return sum(isinstance(event, Moved) for event in game.state.log)

    def note_hands():
        for seat, peer in enumerate(party.peers):
            if (game := peer.replica.game) and not game.needs:
                hands[seat][moves_of(game)] = dict(as_cards(game.holdings[seat].hand))

    party.on_turn = note_hands
    frames, result = replayed(command, party.finish().ann.save(tmp_path))
    assert len(frames) == 1 + moves_of(party.ann.replica.game)
    for seat, held in enumerate(hands):
        assert {moves: frames[moves]["hands"][seat] for moves in held} == held
        assert len(frames[-1]["tickets"][seat]) == len(result["players"][seat]["tickets"]) > 0
    assert all(frame["text"] for frame in frames)
    assert (result["event"], result["state_hash"]) == ("result", party.bob.result.state_hash)


def test_a_leavers_hand_is_closed_until_a_bot_takes_the_seat(command, tmp_path):
    party = Party()
    party.pause_at_turn(party.ann, after=15).go_on_without(party.bob).ann.plays = True
    frames, result = replayed(command, party.finish().ann.save(tmp_path))
    closed = [frame["hands"][2] is None for frame in frames]
    assert closed[0] and not closed[-1] and closed == sorted(closed, reverse=True)
    assert frames[-1]["hands"][2] == dict(as_cards(party.ann.replica.game.holdings[2].hand))
    assert result["retired"] == ["Bob"]


@pytest.mark.parametrize("flag", ["--json", "--plain"])
def test_an_unfinished_game_shows_nothing(flag, command, tmp_path):
    party = Party()
    status, out, err = command("replay", party.pause_at_turn(party.ann).ann.save(tmp_path), flag)
    assert (status, out) == (1, "") and "ttr-peer resume" in err
