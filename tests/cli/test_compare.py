"""No one record shows that it is the only one. `verify` says what it can, and compares two."""

import json

import pytest

from engine import Draw
from p2p_ttr.client.language import speaking
from tests.pseudo_language import Pseudo, untranslated
from tests.store.fixtures import command, fast, home
from tests.table.cheats import CHEATS, arm
from tests.table.party import NAMES, Party

__all__ = ["command", "fast", "home"]
pytestmark = pytest.mark.usefixtures("fast")


@pytest.fixture
def save(tmp_path):
    def save(peer, name):
        (tmp_path / name).mkdir()
        return peer.save(tmp_path / name)

    return save


def compared(command, *records):
    status, out, err = command("verify", *records, "--json")
    return status, json.loads(out), err


def rewritten(party, cut):
    """Eve and Bob go back to that step, vote Ann out behind her back, and play on."""
    redo = Party(protocol=party.roster.protocol)
    for peer in redo.eve, redo.bob:
        peer.record, peer.plays = party.eve.record[:cut], False
        peer.restart()
    redo.go_on_without(redo.ann).run(lambda: redo.eve.replica.gone)
    redo.eve.plays = redo.bob.plays = True
    return redo.finish()


def turn_after(step, **header):
    party = Party(**header)
    return party.pause_at_turn(party.ann, after=step).ann.replica.step


@pytest.mark.parametrize("protocol", [1, 2])
def test_a_rewritten_game_shows_who_is_missing_and_a_true_copy_who_wrote_it(
    protocol, command, save
):
    party, cut = Party(protocol=protocol).finish(), turn_after(20, protocol=protocol)
    true, forged = save(party.ann, "true"), save(rewritten(party, cut).eve, "forged")
    said = command("verify", true)[1]
    assert "The ending was signed by Ann, Eve and Bob." in said and "farewell" not in said
    said = command("verify", forged)[1]
    assert "The ending was signed by Eve and Bob." in said and "Ask Ann for a copy" in said
    assert "Ann was put out without a farewell, and may have another score sheet." in said
    assert ("and so could not win" in said) == (protocol == 2)
    _, found, _ = compared(command, forged)
    assert (found["signers"], found["put_out"]) == (["Eve", "Bob"], ["Ann"])
    for records in (true, forged), (forged, true):
        status, found, err = compared(command, *records)
        assert (status, found["parted_at"], found["signed_both"]) == (1, cut, ["Eve", "Bob"])
        assert "Eve and Bob signed both" in err and f"In {forged}, Ann was put out" in err


def test_one_who_votes_with_each_side_is_named(command, save):
    records = []
    for out in 0, 2:
        party = Party(protocol=2)
        party.pause_at_turn(party.eve, after=20).go_on_without(party.peers[out])
        records.append(save(party.run(lambda p=party: p.eve.replica.gone).eve, str(out)))
    status, found, _ = compared(command, *records)
    assert (status, found["signed_both"]) == (1, ["Eve"])


def test_the_halves_of_a_split_table_part_and_nobody_is_named(command, save):
    records = []
    for stays in 0, 1:
        party = Party(2, protocol=2)
        party.pause_at_turn(party.eve, after=20).go_on_without(party.peers[1 - stays])
        party.run(lambda p=party.peers[stays]: p.replica.gone).eve.plays = True
        records.append(save(party.finish().peers[stays], str(stays)))
    status, found, err = compared(command, *records)
    assert (status, found["signed_both"]) == (1, []) and "Nobody signed both" in err


def test_those_who_followed_a_cheat_and_went_back_are_not_named(command, save):
    party = Party(protocol=2)
    eve = party.pause_at_turn(party.eve).eve
    eve.online = False
    eve.send(party.ann, eve.move_message(Draw()))
    eve.send(party.bob, eve.move_message(Draw(0)))
    party.run(lambda: party.ann.halted and party.bob.halted)
    before = [save(peer, f"before {peer.name}") for peer in party.honest]
    for peer in party.honest:
        peer.restart()
    after = save(party.finish().ann, "after")
    for records in before, (before[0], after), (after, before[1]):
        assert compared(command, *records)[1]["signed_both"] == ["Eve"]


def test_copies_agree_if_one_is_the_start_of_the_other(command, save):
    party = Party(protocol=2)
    early = save(party.pause_at_turn(party.ann, after=20).bob, "early")
    steps, party.ann.plays = party.bob.replica.step, True
    party.run(lambda: party.eve.replica.auditing).eve.online = False
    whole, lacks_a_seed = party.finish().ann, save(party.ann, "ann")
    party.eve.online = True
    own = save(party.finish().eve, "eve")
    status, out, _ = command("verify", own, lacks_a_seed)
    assert (status, out) == (0, f"The two records agree, in all {whole.replica.step} steps.\n")
    status, out, _ = command("verify", own, early)
    assert status == 0 and f"{early} holds the first {steps} of" in out
    assert compared(command, early, own)[1]["parted_at"] is None
    assert "Ask Eve for a copy" in command("verify", lacks_a_seed)[1]


def test_other_games_and_damaged_copies_are_told_apart(command, save):
    one, other = save(Party(2).finish().ann, "one"), save(Party(2, seed=1).ann, "other")
    status, found, err = compared(command, one, other)
    assert (status, found["valid"]) == (2, False) and "different games" in err
    other.write_bytes(one.read_bytes()[:-5])
    status, found, err = compared(command, one, other)
    assert (status, found["valid"]) == (1, False) and f"{other} is not a valid record" in err


def test_what_is_said_of_records_can_be_translated(command, save, tmp_path):
    party = Party(protocol=2).finish()
    true, forged = save(party.ann, "a"), save(rewritten(party, turn_after(20)).eve, "b")
    cheated = Party(protocol=2)
    arm(cheated.eve, CHEATS["false share"], [cheated.ann])
    cheat = save(cheated.run(lambda: cheated.ann.halted).ann, "c")
    party.ann.record.pop(5)
    gap = save(party.ann, "d")
    with speaking(Pseudo()):
        runs = [
            command("verify", *paths) for paths in ([true, forged], [true, true], [cheat], [gap])
        ]
    assert [status for status, *_ in runs] == [1, 0, 1, 1]
    said = " ".join(out + err for _, out, err in runs)
    assert untranslated(said) <= untranslated(" ".join(map(str, [*NAMES, true, forged, gap])))
