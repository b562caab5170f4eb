import json
from random import Random

import pytest

from p2p_ttr.deck import group
from p2p_ttr.store.entry_file import write_entries
from p2p_ttr.table import Replica
from p2p_ttr.table.log.entries import load_entry
from p2p_ttr.wire.codec import pack, unpack
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.messages import Evidence, Reveal, Step
from tests.deck.fast_group import fast_group
from tests.store.fixtures import command, fast, home
from tests.store.saved import save_seat
from tests.table.cheats import CHEATS, arm, flip
from tests.table.party import Party, change_own_message

__all__ = ["command", "fast", "home"]
pytestmark = pytest.mark.usefixtures("fast")


@pytest.fixture(scope="module")
def party():
    """A game that Bob left midway."""
    with fast_group():
        party = Party()
        party.pause_at_turn(party.ann, after=10).go_on_without(party.bob).ann.plays = True
        return party.finish()


@pytest.fixture
def refusal(party, command, tmp_path):
    def verify(entries, header=party.roster.raw):
        write_entries(tmp_path / "record.ttr", "record", [header, *entries])
        status, out, err = command("verify", tmp_path / "record.ttr")
        assert (status, out, err.count("\n")) == (1, "", 1)
        return err

    return verify


def test_a_record_alone_is_enough(party, command, tmp_path, home):
    status, out, _ = command("verify", party.ann.save(tmp_path), "--json")
    found = json.loads(out)
    assert (status, found["valid"], found["audit"], found["retired"]) == (0, True, "ok", ["Bob"])
    assert found["state_hash"] == party.eve.result.state_hash
    assert not home.exists()


def test_a_saved_game_is_found_by_its_id_and_the_finished_copy_is_taken(party, command):
    save_seat(party.ann)
    save_seat(party.bob)
    status, out, _ = command("verify", party.roster.game.hex()[:6])
    assert status == 0 and f"all {party.ann.replica.step} steps were checked" in out
    assert "A bot played on for Bob." in out


def test_any_dropped_doubled_or_reordered_entry_fails(party, refusal):
    record = party.ann.record
    vote = party.ann.replica.retirements[0].step
    for at in [0, 1, 4, vote - 1, vote, vote + 1, len(record) - 2]:
        before, (this, following, *rest) = record[:at], record[at:]
        assert f"at entry {at + 1}:" in refusal([*before, following, *rest])
        assert f"at entry {at + 1}:" in refusal([*before, following, this, *rest])
        assert f"at entry {at + 2}:" in refusal([*before, this, this, following, *rest])
    assert "ends before the game does" in refusal(record[:-1])
    assert "after the end" in refusal([*record, record[-1]])


def test_any_changed_byte_or_message_of_any_entry_is_refused(party):
    """This is past the checksums, which anyone can make anew."""
    replica, rng, kinds = Replica(party.roster), Random(0), set()
    for entry in party.ann.record:
        messages = unpack(entry, Step).messages
        kind = type(party.roster.open_step(messages[0]).body.payload)
        every_byte = kind not in kinds and len(entry) < 1000
        kinds.add(kind)
        places = range(len(entry)) if every_byte else rng.sample(range(len(entry)), 10)
        changed = [flip(entry, at) for at in places] + [pack(Step(messages + messages[-1:]))]
        if len(messages) > 1:
            changed.append(pack(Step(messages[::-1])))
            changed += [] if replica.auditing else [pack(Step(messages[1:]))]
        for other in [*changed, entry + b"\0", entry.replace(b"\x92", b"\xdc\0\2", 1)]:
            with pytest.raises(Malformed):
                load_entry(replica, other)
        load_entry(replica, entry)
    assert replica.head == party.ann.replica.head


def test_a_changed_header_fails(party, refusal):
    header = party.roster.raw
    assert "forged" in refusal(party.ann.record, header.replace(b"points = 9", b"points = 8"))
    for at in Random(0).sample(range(len(header)), 30):
        assert "is not a valid record" in refusal(party.ann.record, flip(header, at))


def test_made_up_evidence_convinces_nobody(party, refusal):
    record, steps = party.ann.record, party.ann.replica.steps
    vote = party.ann.replica.retirements[0].step
    move = party.ann.step_message(Reveal(bytes(32)), step=2)
    for at, messages in [
        (0, (steps[0][0],)),
        (1, (steps[0][0],)),
        (1, (steps[0][0], steps[0][0])),
        (1, (steps[0][0], steps[0][2])),
        (2, (steps[0][0], steps[1][0])),
        (2, (move,)),
        (vote, (steps[vote][0],)),
    ]:
        assert "proves nothing" in refusal([*record[:at], pack(Evidence(messages)), *record[at:]])


def test_a_game_with_a_proved_cheat_is_valid_and_fails(command, tmp_path):
    party = Party(2)
    arm(party.eve, CHEATS["false share"], [party.ann])
    party.run(lambda: party.ann.halted)
    status, out, err = command("verify", party.ann.save(tmp_path), "--json")
    assert (status, json.loads(out)) == (1, {"valid": False, "error": err.strip()})
    assert err.startswith("Eve cheated at step 4: gave a false share")
    party.ann.restart()
    party.finish([party.ann])
    status, out, err = command("verify", party.ann.save(tmp_path))
    assert status == 1 and "split table" in out and "Eve cheated at step 4" in err
    party.ann.record.insert(4, party.ann.record[4])
    assert "a second time" in command("verify", party.ann.save(tmp_path))[2]


def test_a_wrong_seed_fails(command, tmp_path):
    party = Party(2)
    change_own_message(party.eve, Reveal, lambda _: Reveal(bytes(32)))
    status, _, err = command("verify", party.finish().ann.save(tmp_path))
    assert (status, err) == (1, "The audit found a cheat. Eve revealed a wrong seed.\n")


def test_keys_that_cancel_out_get_a_sentence(command, tmp_path):
    party = Party(2)
    vars(party.eve.identity)["card_key"] = group.ORDER - party.ann.identity.card_key
    for peer in party.peers:
        peer.work()
    party.ann.record = [pack(Step(tuple(peer.journal[0] for peer in party.peers)))]
    status, _, err = command("verify", party.ann.save(tmp_path))
    assert status == 1 and "the keys cancel out" in err


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "does not begin as a ttr-peer record does"),
        (b"ttr-peer journal 1\n", "does not begin as a ttr-peer record does"),
        (b"ttr-peer record 1\n", "has no header"),
        (b"ttr-peer record 1\n\0", "cut short"),
        (b"ttr-peer record 7\n", "is in format 7. Update ttr-peer"),
    ],
)
def test_what_is_no_record_gets_a_sentence(data, cause, command, tmp_path):
    (tmp_path / "file").write_bytes(data)
    status, _, err = command("verify", tmp_path / "file")
    assert status == 1 and cause in err


def test_an_unknown_game_is_wrong_usage(command):
    status, _, err = command("verify", "abc")
    assert status == 2 and "`ttr-peer games` lists" in err
