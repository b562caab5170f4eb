"""Whatever is done to a frame, message, header or entry, only our own errors come out."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from p2p_ttr.table import Replica, Roster
from p2p_ttr.table.errors import Diverged, Foul, Rejected
from p2p_ttr.table.log.entries import load_entry
from p2p_ttr.table.log.restore import restore
from p2p_ttr.wire.codec import pack, unpack
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.messages import Batch, Dismissal, Signed, Want
from tests.table.mutation import mutate
from tests.table.party import Party

pytestmark = pytest.mark.usefixtures("fast")


def signed_anew(party, raw, rng):
    """A changed body under its author's true signature."""
    signed, roster = unpack(raw, Signed), party.roster
    body = mutate(signed.body, rng)
    text = b"ttr-peer message %d\0%b%c%b" % (roster.protocol, roster.game, signed.author, body)
    signature = party.peers[signed.author].identity.signing_key.sign(text).signature
    return pack(Signed(signed.author, body, signature))


def game_with_a_rebuild(seed, **header):
    party = Party(seed=seed, **header)
    party.pause_at_turn(party.ann, after=15).go_on_without(party.bob).ann.plays = True
    return party.finish()


def game_with_a_hand_over_too():
    party = Party(4, protocol=2)
    party.pause_at_turn(party.ann, after=15).peers[3].table.leave()
    party.run(lambda: party.ann.replica.protocol_state.inherited).peers[3].online = False
    party.ann.plays = True
    return party.go_on_without(party.bob).finish()


@pytest.mark.parametrize("protocol", [1, 2])
def test_each_kind_of_step_message_is_judged_whatever_is_in_it(protocol):
    party = game_with_a_rebuild(0, protocol=1) if protocol == 1 else game_with_a_hand_over_too()
    rng, outcomes = Random(0), Counter()
    replica, kinds = Replica(party.roster), set()
    for entry, step in zip(party.ann.record, party.ann.replica.steps, strict=True):
        raw = rng.choice(list(step.values()))
        kinds.add(type(party.roster.open_step(raw).body.payload).__name__)
        for _ in range(40):
            try:
                message = party.roster.open_step(signed_anew(party, raw, rng))
                if not replica.is_sound_vote(message) and replica.belongs(message):
                    replica.accept(message)
            except (Malformed, Foul, Rejected, Diverged) as error:
                outcomes[type(error)] += 1
        load_entry(replica, entry)
    assert set(outcomes) == {Malformed, Foul, Rejected, Diverged}
    first = {"Hello", "Mix", "MixProofs", "Shares", "Blinded", "Play", "Reveal", "Vote"}
    assert kinds == (first if protocol == 1 else {*first, "Leavers", "Inherit"})


@pytest.mark.parametrize("seed", range(12))
def test_a_table_that_hears_changed_messages_blames_only_their_author(seed):
    party, rng = Party(seed=seed), Random(seed)
    ann, eve = party.ann, party.eve
    start = rng.randrange(50)

    def outgoing(raw, _):
        own = unpack(raw, Signed).author == eve.number  # she has no key for what she passes on
        changed = own and eve.replica.step >= start and rng.random() < 0.3
        return [signed_anew(party, raw, rng), raw] if changed else [raw]

    eve.outgoing = outgoing
    eve.table.chat("hello")
    party.run(lambda: ann.halted or ann.replica.round is None or party.now > 20).wait(3)
    for peer in party.honest:
        assert peer.verdict is None or peer.verdict.culprit == eve.number
        assert not restore(party.roster, None, peer.record).fault


def test_changed_frames_neither_stop_a_game_nor_change_it():
    party, rng = Party(), Random(0)
    ann, eve, game = party.ann, party.eve, party.roster.game

    def on_turn():
        frames = [*eve.received[-4:], pack(Want(game, 1, (0,)))]
        frames.append(pack(Dismissal(game, tuple(eve.journal[-2:]))))
        frames.append(pack(Batch(game, tuple(mutate(raw, rng) for raw in eve.journal[-1:]))))
        for frame in rng.sample(frames, 3) if ann.replica.round else ():
            ann.table.receive(eve.link, mutate(frame, rng))

    party.on_turn = on_turn
    party.finish()
    assert ann.replica.head == Party().finish().ann.replica.head and not ann.halted
    assert any("Eve sent" in notice for notice in ann.notices)


def test_a_changed_header_is_refused_or_is_another_game():
    roster, rng, taken = Party().roster, Random(0), 0
    for _ in range(1200):
        with suppress(Malformed):
            other = Replica(Roster(raw := mutate(roster.raw, rng))).roster
            assert (other.game == roster.game) == (raw == roster.raw)
            taken += 1
    assert 0 < taken < 600


@pytest.mark.parametrize("as_ann", [False, True], ids=["by anyone", "by its peer"])
def test_a_record_is_taken_up_to_its_changed_entry(as_ann):
    party, rng = game_with_a_rebuild(1), Random(0)
    record = party.ann.record
    for _ in range(40):
        at = rng.randrange(30)
        changed = mutate(record[at], rng)
        entries = [*record[:at], changed, record[at + 1]]
        found = restore(party.roster, party.ann.identity if as_ann else None, entries)
        assert changed == record[at] or (found.fault and found.entries == record[:at])
