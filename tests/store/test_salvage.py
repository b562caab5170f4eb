"""A seat opens again after a crash or damage, with all that can be trusted and no more."""

import shutil

import pytest

from engine import Draw
from p2p_ttr.errors import Failure
from p2p_ttr.store.entry_file import read_entries
from p2p_ttr.store.records import check_record
from p2p_ttr.table import Past, Table
from p2p_ttr.wire.codec import pack
from p2p_ttr.wire.messages import Shares, Step
from tests.store.saved import edit_entries, flip_byte, reopened, save_seat
from tests.table.cheats import CHEATS, arm, shift
from tests.table.party import Party

pytestmark = pytest.mark.usefixtures("fast", "home")


@pytest.fixture
def party():
    party = Party()
    return party.pause_at_turn(party.ann, after=20)


def test_a_seat_comes_back_as_it_was(party):
    ann = party.ann
    with reopened(save_seat(ann)) as files:
        assert files.replica.head == ann.replica.head
        assert files.replica.game.holdings == ann.replica.game.holdings
        assert (list(files.past.journal), files.past.whole, files.reports) == (
            ann.journal,
            True,
            [],
        )


def test_a_torn_last_entry_is_dropped_in_silence_and_can_be_written_again(party):
    record = save_seat(party.ann) / "record.ttr"
    whole = record.read_bytes()
    record.write_bytes(whole[:-5])
    with reopened(record.parent) as files:
        assert (files.replica.step, files.reports) == (party.ann.replica.step - 1, [])
        files.record.append(party.ann.record[-1])
    assert record.read_bytes() == whole


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: flip_byte(path, path.stat().st_size // 2), "its checksum is wrong"),
        (lambda path: edit_entries(path, lambda entries: entries.pop(9)), "lost or moved"),
        (lambda path: edit_entries(path, lambda entries: entries.insert(9, b"\xc1")), "entry 9"),
        (lambda path: flip_byte(path, 100), "at its start"),
        (lambda path: path.write_bytes(path.read_bytes()[:100]), "at its start"),
        (lambda path: path.write_bytes(b""), "at its start"),
    ],
)
def test_other_damage_is_reported_kept_aside_and_mended_from_the_peers(party, harm, cause):
    ann, record = party.ann, save_seat(party.ann) / "record.ttr"
    harm(record)
    damaged = record.read_bytes()
    with reopened(record.parent) as files:
        [report] = files.reports
    assert report.startswith("The game's record is damaged") and cause in report
    assert record.with_suffix(".damaged").read_bytes() == damaged
    _, *ann.record = read_entries(record, "record")
    assert len(ann.record) < party.bob.replica.step
    ann.restart()
    ann.plays = True
    party.finish()
    assert ann.record == party.bob.record and ann.result.audit == "ok"


def test_a_lost_record_starts_again_from_the_journals_header(party):
    folder = save_seat(party.ann)
    (folder / "record.ttr").unlink()
    with reopened(folder) as files:
        assert files.reports and files.identity == party.ann.identity and files.past.whole
    assert check_record(folder / "record.ttr").replica.head == party.roster.game


@pytest.mark.parametrize(
    "harm",
    [
        lambda path, _: path.unlink(),
        lambda path, _: flip_byte(path, -1),
        lambda path, bob: edit_entries(path, lambda entries: entries.append(bob.journal[-1])),
    ],
    ids=["lost", "damaged", "another's message"],
)
def test_a_seat_with_a_damaged_journal_chooses_nothing_until_it_has_asked(party, harm):
    folder = save_seat(party.ann)
    harm(folder / "journal.ttr", party.bob)
    with reopened(folder) as files:
        assert "journal is damaged" in files.reports[0]
    with reopened(folder) as files:
        assert not files.reports and files.replica.head == party.ann.replica.head
        assert Table(files.replica, files.identity, 0, 2, files.past).turns.deciders == []
        assert Table(files.replica, files.identity, 0, 2, Past()).turns.deciders == [0]


def test_with_both_headers_lost_another_players_record_brings_the_seat_back(party, tmp_path):
    folder = save_seat(party.ann)
    for name in "record.ttr", "journal.ttr":
        flip_byte(folder / name, 100)
    with pytest.raises(Failure, match=r"is damaged\. Copy another player's"), reopened(folder):
        pass
    shutil.copy(party.bob.save(tmp_path), folder / "record.ttr")
    with reopened(folder) as files:
        assert files.replica.game.holdings == party.ann.replica.game.holdings


def test_the_record_of_another_game_does_not_cost_the_journal(party, tmp_path):
    folder, other = save_seat(party.ann), Party(seed=1).ann.save(tmp_path)
    shutil.copy(other, folder / "record.ttr")
    with reopened(folder) as files:
        assert "not this game's header" in files.reports[0]
        assert list(files.past.journal) == party.ann.journal
    shutil.copy(other, folder / "record.ttr")
    (folder / "journal.ttr").unlink()
    with pytest.raises(Failure, match="has no seat for"), reopened(folder):
        pass


def test_proofs_that_we_never_signed_for_are_checked_in_a_copied_record():
    """Eve hands over a record that ends with a false share on Ann's next card."""
    party = Party(2)
    ann, eve = party.pause_at_turn(party.ann).ann, party.eve
    ann.table.choose(0, Draw())
    step = ann.replica.step + 1
    party.run(lambda: ann.replica.step > step)
    true = party.roster.open_step(ann.replica.steps[step][1]).body
    false = Shares(shift(true.payload.data, 0, 1))
    message = eve.step_message(false, step=step, previous=true.previous, state=true.state)
    ann.record[step:] = [pack(Step((message,)))]
    with reopened(save_seat(ann)) as files:
        assert files.replica.step == step
        assert "Eve gave a false share" in files.reports[0]


def test_a_cheat_is_remembered():
    party = Party()
    arm(party.eve, CHEATS["false share"], party.honest)
    party.run(lambda: party.ann.halted)
    with reopened(save_seat(party.ann)) as files:
        assert [verdict.culprit for verdict in files.past.verdicts] == [party.eve.number]
        assert list(files.past.verdicts) == [party.ann.verdict]
        assert files.reports == [party.ann.verdict.sentence(party.roster)]


def test_a_forked_record_goes_back_to_the_fork_and_keeps_its_proof():
    party = Party()
    eve = party.pause_at_turn(party.eve).eve
    step, eve.online = eve.replica.step, False
    eve.send(party.ann, eve.move_message(Draw()))
    eve.send(party.bob, eve.move_message(Draw(0)))
    party.run(lambda: party.ann.halted)
    folder = save_seat(party.ann)
    with reopened(folder) as files:
        assert "goes back" in files.reports[-1]
    checked = check_record(folder / "record.ttr")
    assert (checked.replica.step, checked.verdicts) == (step, (party.ann.verdict,))
