"""What only the seeds can show. It is reported, and changes no result."""

from dataclasses import replace
from functools import partial

import pytest

from engine import Claim, Draw, Pass, Tickets
from engine.events import Moved
from p2p_ttr.review.replay import open_replay, verified
from p2p_ttr.wire.messages import Mix, MixProofs, Reveal
from tests.table.party import Party, any_move, change_own_message, identity_of

pytestmark = pytest.mark.usefixtures("fast")


def assert_audit(party, folder, finding, cheated=True):
    party.finish(party.honest)
    results = [peer.result for peer in party.honest] + [verified(party.ann.save(folder))[1]]
    assert results[0] == results[1] == results[2]
    assert (results[0].cheated, results[0].retired) == (cheated, ())
    assert results[0].audit.startswith(finding), results[0].audit
    assert "Ann" not in results[0].audit and "Bob" not in results[0].audit
    return results[0]


@pytest.mark.parametrize("seed", [bytes(32), identity_of("Ann").seed], ids=["new", "Ann's"])
def test_a_wrong_seed_is_reported_and_changes_no_result(seed, tmp_path):
    party = Party()
    change_own_message(party.eve, Reveal, lambda _: Reveal(seed))
    result = assert_audit(party, tmp_path, "Eve revealed a wrong seed.")
    assert result.state_hash == Party().finish().ann.result.state_hash


def test_a_missing_seed_is_reported_and_keeps_only_that_hand_closed(tmp_path):
    party = Party()
    party.run(lambda: party.eve.replica.auditing).eve.online = False
    result = assert_audit(party, tmp_path, "Eve did not reveal a seed.", cheated=False)
    assert result.state_hash == Party().finish().ann.result.state_hash
    assert not result.split
    for frame in open_replay(str(party.ann.save(tmp_path))).moments:
        assert [holding is None for holding in frame.holdings] == [False, True, False]


def test_a_result_that_most_peers_did_not_confirm_by_their_seeds_is_marked_as_split():
    party = Party()
    party.run(lambda: party.ann.replica.auditing)
    for peer in party.peers[1:]:
        peer.online = False
    result = party.finish([party.ann]).ann.result
    assert (result.split, result.cheated) == (True, False)


def test_a_true_shuffle_that_is_not_from_the_seed_is_reported(tmp_path):
    party = Party()
    eve = party.eve

    def with_another_seed(make, own):
        return make(replace(own, identity=identity_of("Somebody")))

    def prepare():
        round_ = eve.replica.round
        if round_ and round_.payload in (Mix, MixProofs) and not isinstance(round_.make, partial):
            eve.replica.round = replace(round_, make=partial(with_another_seed, round_.make))

    eve.prepare = prepare
    assert_audit(party, tmp_path, "Eve did not shuffle by the committed seed at step 2.")


def hoard(game, seat, rng, passer):
    """Empties both piles without showing a card, and then builds."""
    legal = game.legal(seat)
    wanted = [move for move in legal if move in (Draw(), Tickets())]
    if wanted:
        return wanted[0]
    if game.state.phase == "keep_tickets":
        return legal[-1]
    draws = [move for move in legal if isinstance(move, Draw)]
    return draws[0] if draws and seat != passer else any_move(game, seat, rng)


def cheat_with_a_pass(party, seat):
    """Eve's laptop passes for that seat, once only its hidden cards could pay for a move."""
    eve, passes = party.eve, []

    def prepare():
        game = eve.replica.game
        if passes or not (
            game and eve.table.turns.deciders == [seat] and game.state.phase == "turn"
        ):
            return
        only_claims = all(isinstance(move, Claim) for move in game.legal(seat))
        if only_claims and not any(game.state.players[seat].shown.values()):
            holding, game.holdings[seat] = game.holdings[seat], None
            eve.table.choose(seat, Pass())
            game.holdings[seat] = holding
            passes.append(eve.replica.step)

    def policy(game, mover, rng):
        blind = [move for move in game.legal(mover) if not isinstance(move, Draw)]
        move = hoard(game, mover, rng, seat)
        if mover != seat:
            return move
        return blind[0] if isinstance(move, Draw) and move != Draw() and blind else move

    for peer in party.peers:
        peer.policy = policy
    eve.prepare = prepare


def test_a_pass_that_only_an_open_hand_shows_to_be_illegal_is_reported(tmp_path):
    party = Party()
    cheat_with_a_pass(party, 1)
    assert_audit(party, tmp_path, "Eve passed while another move was legal.")


def test_a_withheld_seed_hides_an_illegal_pass(tmp_path):
    party = Party()
    cheat_with_a_pass(party, 1)
    party.run(lambda: party.eve.replica.auditing).eve.online = False
    result = assert_audit(party, tmp_path, "Eve did not reveal a seed.", cheated=False)
    assert Moved(1, Pass()) in party.ann.replica.game.state.log and "passed" not in result.audit


@pytest.mark.parametrize("protocol", [1, 2])
def test_a_pass_for_a_leavers_seat_is_blamed_on_the_laptop_that_signed_it(protocol, tmp_path):
    party = Party(protocol=protocol)
    cheat_with_a_pass(party, 0)
    party.pause_at_turn(party.ann).ann.table.leave()
    party.run(lambda: party.eve.replica.gone).ann.online = False
    _, result = verified(party.finish().bob.save(tmp_path))
    assert result.audit == "Eve's laptop signed a pass for Ann while another move was legal."
