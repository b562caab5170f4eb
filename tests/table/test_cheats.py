"""Every honest peer names the cheat, its record proves it, and the game can go on."""

import pytest

from engine import Draw
from p2p_ttr.errors import Failure
from p2p_ttr.review.replay import verified
from p2p_ttr.wire.messages import Reveal, Shares
from tests.table.cheats import BAD_POINTS, CHEATS, Cheat, arm
from tests.table.party import Party

TWO_MESSAGES = "signed two different messages for one step"
ONE_OF_EACH_PROOF = (
    "rogue key",
    "swapped card",
    "false share",
    "card not held",
    "another's slot",
    "held card hidden",
)


def catch(cheat, only_ann=False, honest_to_others=False):
    party = Party(4 if cheat.in_rebuild else 3)
    if cheat.in_rebuild:
        party.pause_at_turn(party.ann).go_on_without(party.peers[3])
        party.run(lambda: party.eve.replica.gone).ann.plays = True
    honest = [party.ann, party.bob]
    arm(party.eve, cheat, honest[:1] if only_ann else honest, honest_to_others)
    party.run(lambda: all(peer.halted for peer in honest))
    assert bool(party.ann.replica.protocol_state.orphans) == cheat.in_rebuild
    return party


def assert_named(party, deeds, folder):
    for peer in party.ann, party.bob:
        sentence = peer.verdict.sentence(party.roster)
        assert sentence.startswith("Eve cheated at step")
        assert any(deed in sentence for deed in deeds), sentence
        with pytest.raises(Failure) as refusal:
            verified(peer.save(folder))
        assert str(refusal.value) == sentence


def assert_finished_without_eve(party, folder):
    honest = [party.ann, party.bob]
    for peer in honest:
        peer.restart()
    party.finish(honest)
    _, checked = verified(party.bob.save(folder))
    assert checked.state_hash == party.ann.result.state_hash
    assert "Eve" in checked.retired and checked.cheated and not checked.split
    assert checked.audit.startswith("Eve cheated") and checked.audit.count("cheated") == 1


@pytest.mark.parametrize("only_ann", [False, True], ids=["to all", "to one"])
@pytest.mark.parametrize("name", CHEATS)
def test_each_cheat_is_named_by_every_honest_peer(name, only_ann, fast, tmp_path):
    party = catch(CHEATS[name], only_ann)
    assert_named(party, [CHEATS[name].deed], tmp_path)
    if only_ann and name in (*ONE_OF_EACH_PROOF, "failed ticket hidden", "false share of a tag"):
        assert_finished_without_eve(party, tmp_path)


@pytest.mark.parametrize("name", [*ONE_OF_EACH_PROOF, *BAD_POINTS])
def test_cheats_are_named_in_the_real_group(name, tmp_path):
    cheat = (CHEATS | BAD_POINTS)[name]
    assert_named(catch(cheat), [cheat.deed], tmp_path)


@pytest.mark.parametrize("name", ["copied key", "dropped card", "false share", "card not held"])
def test_a_cheat_that_is_honest_to_the_others_is_named_by_them_too(name, fast, tmp_path):
    party = catch(CHEATS[name], only_ann=True, honest_to_others=True)
    assert_named(party, [CHEATS[name].deed, TWO_MESSAGES], tmp_path)
    assert_finished_without_eve(party, tmp_path)


def test_no_share_is_given_on_a_pile_with_a_false_shuffle(fast):
    party = catch(CHEATS["swapped card"]).wait(5)
    signed = [party.roster.open_step(raw) for peer in party.honest for raw in peer.journal]
    assert signed and not any(isinstance(message.body.payload, Shares) for message in signed)


@pytest.mark.parametrize("eve_stays", [False, True])
def test_two_legal_moves_fork_the_log_and_the_halves_still_vote_as_one(eve_stays, fast, tmp_path):
    party = Party()
    eve = party.pause_at_turn(party.eve).eve
    step = eve.replica.step
    eve.online = False
    eve.send(party.ann, eve.move_message(Draw()))
    eve.send(party.bob, eve.move_message(Draw(0)))
    party.run(lambda: party.ann.halted and party.bob.halted)
    assert party.ann.replica.heads[step + 1] != party.bob.replica.heads[step + 1]
    assert_named(party, [TWO_MESSAGES], tmp_path)
    eve.online = eve_stays
    assert_finished_without_eve(party, tmp_path)
    assert party.ann.replica.retirements[0].step == step


def test_a_known_cheat_cant_fork_the_log_again(fast, tmp_path):
    party = Party()
    eve = party.pause_at_turn(party.eve).eve
    moves = {party.ann: eve.move_message(Draw()), party.bob: eve.move_message(Draw(0))}
    eve.online, sent = False, set()

    def keep_forking():
        for peer, move in moves.items():
            if (peer.table, party.now) not in sent:
                sent.add((peer.table, party.now))
                eve.send(peer, move)

    party.on_turn = keep_forking
    party.run(lambda: party.ann.halted and party.bob.halted)
    assert_finished_without_eve(party, tmp_path)


@pytest.mark.parametrize("name", ["false share", "card not held"])
def test_a_peer_that_was_away_is_shown_the_proof_later(name, fast, tmp_path):
    party = Party()
    arm(party.eve, CHEATS[name], [party.ann])

    def bob_misses_it():
        party.bob.online = not party.ann.halted

    party.on_turn = bob_misses_it
    party.run(lambda: party.ann.halted).wait(3).ann.restart()
    assert not party.bob.halted
    party.run(lambda: party.bob.halted)
    assert [party.bob.verdict] == party.ann.verdicts
    assert_finished_without_eve(party, tmp_path)


def test_a_second_message_for_a_step_long_past_undoes_nothing(fast, tmp_path):
    party = Party()
    eve = party.pause_at_turn(party.eve).eve
    late, step = eve.move_message(Draw(99)), eve.replica.step
    eve.plays = True
    party.pause_at_turn(party.ann, after=step + 20)
    heads = party.ann.replica.heads[:]
    eve.send(party.bob, late)
    party.run(lambda: party.ann.halted and party.bob.halted)
    assert_named(party, [TWO_MESSAGES], tmp_path)
    party.ann.plays = True
    assert_finished_without_eve(party, tmp_path)
    assert party.ann.replica.heads[: len(heads)] == heads


def test_a_cheat_in_place_of_a_seed_leaves_the_score_and_blames_nobody_else(fast):
    party = catch(Cheat(Reveal, lambda *_: Shares(b""), "not due"))
    party.ann.verdicts = [party.ann.verdict]
    result = party.ann.result
    assert result.outcome == Party().finish().ann.result.outcome
    assert result.audit == party.ann.verdict.sentence(party.roster)


def test_a_table_of_two_goes_on_without_its_cheat_as_a_split_table(fast, tmp_path):
    party = Party(2)
    arm(party.eve, CHEATS["false share"], [party.ann])
    party.run(lambda: party.ann.halted).ann.restart()
    _, result = verified(party.finish([party.ann]).ann.save(tmp_path))
    assert (result.retired, result.split, result.cheated) == (("Eve",), True, True)
