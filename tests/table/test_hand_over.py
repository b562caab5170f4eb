"""A player who leaves on purpose hands a bot their own cards. One who vanishes can't win."""

from functools import partial

import pytest
from msgspec.structs import replace

from engine import Draw
from p2p_ttr import deck
from p2p_ttr.deck.group import ORDER
from p2p_ttr.review.replay import open_replay, verified
from p2p_ttr.table import Identity
from p2p_ttr.table.log.farewells import farewell
from p2p_ttr.table.steps.piles import Kind
from p2p_ttr.table.steps.sealed_keys import seal_context
from p2p_ttr.wire.headers import Player, Terms
from p2p_ttr.wire.messages import Inherit, Leavers, Vote
from tests.sim.stock import check_stock
from tests.table.party import Party, change_own_message, identity_of

pytestmark = pytest.mark.usefixtures("fast")


def paused(size=3, **header):
    """In mid-game, at Ann's turn. Nobody moves until `finish`."""
    party = Party(size, **{"protocol": 2} | header)
    party.pause_at_turn(party.ann, after=25)
    for peer in party.peers:
        peer.plays = False
    return party


def settle(party, *leavers):
    """Until those who stay wait for a move again."""
    stayers = [peer for peer in party.peers if peer.online and peer not in leavers]
    party.run(lambda: all(p.number in s.replica.gone for s in stayers for p in leavers)).wait(2)
    for peer in leavers:
        peer.online = False
    keys = [peer.identity.card_key for peer in party.peers]
    for peer in stayers:
        check_stock(peer.replica, keys)


def leave(party, *leavers):
    for peer in leavers:
        peer.table.leave()
    settle(party, *leavers)


def finish(party, folder):
    stayers = [peer for peer in party.peers if peer.online]
    for peer in stayers:
        peer.plays = True
    party.finish()
    _, result = verified(stayers[0].save(folder))
    assert all(peer.result == result for peer in stayers)
    return result


def cards_of(peer, seat):
    holding = peer.replica.game.holdings[seat]
    return {kind: n for kind, n in holding.hand.items() if n}, holding.tickets[:], holding.offer[:]


def say_farewell(peer, **changes):
    """Leaves with a changed farewell."""
    raw = peer.sign(replace(farewell(peer.replica, peer.identity, ()), **changes))
    peer.table.ballot.farewells[peer.number], peer.table.turns.silent = raw, True


def seal(peer, key, heir):
    context = seal_context(peer.party.roster.game, peer.replica.step, peer.number)
    return deck.seal(key, deck.public_key(heir.identity.card_key), peer.identity.seed, context)


@pytest.mark.parametrize("size", [2, 3, 4])
def test_the_bot_plays_the_leavers_cards_and_no_pile_is_shuffled(size, tmp_path):
    party = paused(size)
    ann, eve = party.ann, party.eve
    state = eve.replica.protocol_state
    before = cards_of(ann, 0), cards_of(eve, 1), dict(state.piles.draw), len(state.mixes)
    leave(party, ann)
    assert (cards_of(eve, 0), cards_of(eve, 1), state.piles.draw, len(state.mixes)) == before
    result = finish(party, tmp_path)
    assert (result.audit, result.retired, result.split) == ("ok", ("Ann",), False)
    assert (result.put_out, result.redealt) == ((), ())
    for moment in open_replay(str(eve.save(tmp_path))).moments:
        assert None not in moment.holdings


def test_leaving_at_any_step_changes_no_card_of_the_game():
    """The moves here depend on the cards and not on the step, so the sheet must be the same."""

    def party_of_three():
        cards = dict.fromkeys(Party().roster.board.rules.cards, 30)
        party = Party(protocol=2, terms=Terms({"cards": cards}))
        for peer in party.peers:
            peer.policy = lambda game, seat, _: max(game.legal(seat), key=lambda m: len(str(m)))
        return party

    whole = party_of_three()
    whole.run(lambda: whole.ann.replica.protocol_state.piles)
    dealt_at = whole.ann.replica.step
    outcome, last = whole.finish().ann.result.outcome, whole.ann.replica.step - 2
    assert len(whole.ann.replica.protocol_state.mixes) == 9, "a reshuffle would depend on its step"
    for step in [*range(dealt_at, dealt_at + 6), last - 1, last]:
        party = party_of_three()

        def leave_there(eve=party.eve, step=step):
            if eve.replica.step == step and not eve.table.turns.silent:
                eve.table.leave()

        party.eve.prepare = leave_there
        result = party.finish(party.honest).ann.result
        assert (result.outcome, result.audit, result.redealt) == (outcome, "ok", ()), step


@pytest.mark.parametrize("step", range(5))
def test_a_player_may_leave_before_the_piles_are_made(step, tmp_path):
    party = Party(protocol=2)
    party.run(lambda: party.eve.replica.step >= step).eve.table.leave()
    party.run(lambda: party.ann.replica.gone).eve.online = False
    result = finish(party, tmp_path)
    assert (result.audit, result.put_out, result.redealt) == ("ok", (), ())


def test_whoever_leaves_before_the_lot_is_not_in_it():
    firsts = set()
    for seed in range(12):
        party = Party(seed=seed, protocol=2, first=None)
        party.eve.table.leave()
        firsts.add(party.run(lambda p=party: p.ann.replica.game).ann.replica.protocol_state.first)
    assert firsts == {0, 2}


@pytest.mark.parametrize("says_farewell", [True, False])
def test_an_accomplice_has_a_card_drawn_again_only_by_vanishing(says_farewell):
    party = paused()
    ann, state = party.ann, party.ann.replica.protocol_state
    top = state.piles.draw[Kind.CARD][0].cipher
    party.bob.online = False
    ann.table.choose(0, Draw())
    if says_farewell:
        party.wait(1).bob.table.leave()
        party.bob.online = True
    else:
        party.go_on_without(party.bob)
    settle(party, party.bob)
    assert (state.piles.held[0].hand[-1].cipher == top) == says_farewell
    assert state.redealt == (set() if says_farewell else {2})


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("order", [(0, 1), (1, 0), (0, 2), (1, 2, 0)])
def test_keys_are_passed_on_when_their_heirs_leave_too(order, together, tmp_path):
    party = paused(4)
    leavers = [party.peers[number] for number in order]
    before = {number: cards_of(party.peers[number], number) for number in order}
    for group in [leavers] if together else [[peer] for peer in leavers]:
        leave(party, *group)
    for peer in party.peers:
        if peer.online:
            peer.restart()
    runners = party.peers[3].replica.protocol_state.runners
    assert {seat: cards_of(party.peers[runners[seat]], seat) for seat in order} == before
    result = finish(party, tmp_path)
    assert (result.audit, result.redealt, result.split) == ("ok", (), False)


def test_every_seat_of_a_laptop_is_handed_over(tmp_path):
    seats = (Player("Ann", 0), Player("Eve", 1), Player("Kim", 1), Player("Rocket", 1, "easy"))
    party = paused(seats=seats)
    before = [cards_of(party.eve, seat) for seat in (1, 2, 3)]
    leave(party, party.eve)
    assert [cards_of(party.bob, seat) for seat in (1, 2, 3)] == before
    assert finish(party, tmp_path).redealt == ()


def test_the_key_goes_past_a_peer_that_is_away_and_only_that_one_is_dealt_anew(tmp_path):
    party = paused(4)
    before = cards_of(party.ann, 0)
    party.go_on_without(party.eve).ann.table.leave()
    settle(party, party.ann, party.eve)
    assert cards_of(party.bob, 0) == before
    result = finish(party, tmp_path)
    assert (result.audit, result.put_out, result.redealt) == ("ok", ("Eve",), ("Eve",))


@pytest.mark.parametrize("took_the_key", [False, True])
def test_when_an_heir_vanishes_all_its_seats_are_dealt_anew(took_the_key, tmp_path):
    party = paused(4)
    ann, eve = party.ann, party.eve
    ann.table.leave()
    if took_the_key:
        settle(party, ann)
    else:
        party.run(lambda: eve.replica.round.payload is Inherit)
        ann.online = False
    settle(party.go_on_without(eve), eve)
    result = finish(party, tmp_path)
    assert (result.audit, result.put_out, result.redealt) == ("ok", ("Eve",), ("Ann", "Eve"))


def test_a_stayer_can_ask_for_new_piles_and_the_leaver_still_keeps_its_cards(tmp_path):
    party = paused()
    state, before = party.bob.replica.protocol_state, cards_of(party.ann, 0)
    old = state.piles.draw[Kind.CARD][:]
    change_own_message(party.bob, Leavers, partial(replace, new_piles=True))
    leave(party, party.ann)
    assert state.mixes[-1].context.step > party.bob.replica.retirements[0].step
    assert not any(slot in old for slot in state.piles.draw[Kind.CARD])
    assert cards_of(party.eve, 0) == before
    assert finish(party, tmp_path).redealt == ()


def hidden_card_as_seal(eve):
    """Bob's answer to this would be his share of a card of his own."""
    card = eve.replica.protocol_state.piles.held[2].tickets[0].cipher[0]
    return {"sealed": card + seal(eve, eve.identity.card_key, eve.party.bob)[32:]}


FALSE_FAREWELLS = {
    "another key": (lambda eve: {"sealed": seal(eve, 7, eve.party.bob)}, True),
    "sealed to another": (lambda e: {"sealed": seal(e, e.identity.card_key, e.party.ann)}, True),
    "no seal": (lambda _: {"sealed": b""}, False),
    "junk": (lambda _: {"sealed": b"\xff" * 112}, False),
    "a hidden card": (hidden_card_as_seal, False),
    "no heir": (lambda _: {"heir": None}, False),
    "its own heir": (lambda _: {"heir": 1}, False),
    "an heir who is not there": (lambda _: {"heir": 7}, False),
}


@pytest.mark.parametrize("name", FALSE_FAREWELLS)
def test_a_leaver_who_keeps_its_key_is_dealt_anew_and_cant_win(name, tmp_path):
    party, (forge, answered) = paused(), FALSE_FAREWELLS[name]
    say_farewell(party.eve, **forge(party.eve))
    settle(party, party.eve)
    signed = [party.roster.open_step(raw).body.payload for raw in party.bob.journal]
    assert any(isinstance(payload, Inherit) for payload in signed) == answered
    result = finish(party, tmp_path)
    assert (result.audit, result.put_out, result.redealt) == ("ok", (), ("Eve",))
    assert 1 not in result.outcome.winners


def test_a_copy_of_anothers_seal_is_not_opened_in_public():
    party = paused(4)
    ann, eve = party.ann, party.eve
    anns = farewell(ann.replica, ann.identity, unfit=[1])
    say_farewell(ann, heir=anns.heir, sealed=anns.sealed)
    say_farewell(eve, heir=anns.heir, sealed=anns.sealed)
    settle(party, ann, eve)
    share = deck.share(party.bob.identity.card_key, deck.seal_cipher(anns.sealed))
    assert share not in b"".join(party.bob.journal)
    assert party.bob.replica.protocol_state.redealt == {1}


def false_complaint(eve, _):
    state = eve.replica.protocol_state
    cipher = deck.seal_cipher(state.farewells[0].sealed)
    return Inherit(
        0, deck.give_shares(eve.identity.card_key, [cipher], state.context("inherit", 1))
    )


def complaint_with_another_key(eve, _):
    state = eve.replica.protocol_state
    cipher = deck.seal_cipher(state.farewells[0].sealed)
    return Inherit(0, deck.give_shares(7, [cipher], state.context("inherit", 1)))


@pytest.mark.parametrize(
    ("forge", "deed"),
    [
        (false_complaint, "refused a leaver's true key"),
        (lambda _, true: Inherit(3, true.proof), "refused a leaver's true key"),
        (complaint_with_another_key, "lied about a leaver's key"),
        (lambda _, true: Inherit(None, true.proof[::-1]), "lied about a leaver's key"),
    ],
)
def test_an_heir_who_lies_is_named(forge, deed):
    party = paused()
    eve = party.eve
    party.ann.table.leave()
    party.run(lambda: eve.replica.round.payload is Inherit).eve.online = False
    true = Inherit(None, deck.prove_key(party.ann.identity.card_key, _context(eve)))
    eve.send(party.bob, eve.step_message(forge(eve, true)))
    party.run(lambda: party.bob.halted)
    sentence = party.bob.verdict.sentence(party.roster)
    assert sentence.startswith("Eve cheated") and deed in sentence


def _context(eve):
    return eve.replica.protocol_state.context("inherit", eve.number)


@pytest.mark.parametrize("passes_it_on", [False, True])
def test_a_key_that_was_passed_outside_the_log_harms_only_those_who_did_it(passes_it_on, tmp_path):
    party = paused(4)
    ann, eve = party.ann, party.eve
    say_farewell(ann, sealed=seal(ann, 7, eve))
    eve.replica.protocol_state.reader.own_keys[0] = key = ann.identity.card_key
    change_own_message(eve, Inherit, lambda _: Inherit(None, deck.prove_key(key, _context(eve))))
    settle(party, ann)
    if passes_it_on:
        leave(party, eve)
    result = finish(party, tmp_path)
    if passes_it_on:
        assert (result.audit, result.redealt) == ("ok", ("Ann", "Eve"))
    else:
        assert result.audit == "Eve took over a key that no farewell holds."


def test_two_leavers_whose_keys_cancel_get_no_honest_heir_named(monkeypatch):
    """Nobody can prove the key zero, and Bob would have had to."""
    ann, eve = (identity_of(name) for name in ("Ann", "Eve"))
    true = Identity.card_key.func
    cancelling = property(lambda own: -true(ann) % ORDER if own == eve else true(own))
    monkeypatch.setattr(Identity, "card_key", cancelling)
    party = paused(4)
    bob = party.bob
    party.ann.table.leave()
    party.run(lambda: bob.halted or bob.replica.protocol_state.inherited)
    party.ann.online = False
    party.eve.table.leave()
    assert party.run(lambda: bob.halted).bob.verdict.culprit == party.eve.number


def test_a_second_farewell_is_not_signed():
    """It could seal the key to a second heir."""
    party = paused()
    ann = party.ann
    ann.table.leave()
    party.eve.online = party.bob.online = False
    signed = party.wait(1).ann.journal[:]
    ann.table.leave()
    assert party.wait(1).ann.journal == signed


def test_a_copy_from_before_the_farewell_plays_no_more_once_it_is_shown_that_farewell():
    party = paused()
    ann, kept = party.ann, party.ann.journal[:]
    party.eve.table.ballot.due_vote = lambda: None  # she holds the key, and would like Ann to stay
    ann.table.leave()
    party.wait(1).ann.journal = kept
    ann.restart()
    assert party.wait(3).ann.table.turns.deciders == []


def test_a_stayer_who_hides_a_farewell_changes_nothing(tmp_path):
    party = paused()
    eve = party.eve
    party.ann.table.leave()
    due_vote = eve.table.ballot.due_vote
    eve.table.ballot.due_vote = lambda: (vote := due_vote()) and Vote(vote.gone, ())
    change_own_message(eve, Leavers, lambda _: Leavers((b"junk",), False))
    settle(party, party.ann)
    result = finish(party, tmp_path)
    assert (result.put_out, result.redealt) == ((), ())


@pytest.mark.parametrize("protocol", [1, 2])
def test_a_loser_who_vanishes_for_new_tickets_wins_only_under_protocol_1(protocol, tmp_path):
    for seed in range(60):
        party = Party(seed=seed, protocol=protocol)
        eve = party.eve
        party.run(lambda e=eve: e.replica.game and e.replica.game.state.phase == "over")
        if eve.number in eve.replica.accepted:
            continue
        result = finish(party.go_on_without(eve), tmp_path)
        totals = [score.total for score in result.outcome.scores]
        if totals[1] > max(totals[0], totals[2]):
            break
    assert totals[1] == max(totals) and result.redealt == ("Eve",)
    barred = [score.position.redealt for score in result.outcome.scores]
    assert barred == [False, protocol == 2, False]
    assert (result.outcome.winners == (1,)) == (protocol == 1)


def test_a_farewell_counts_only_from_the_step_that_it_names(tmp_path):
    party = paused(2)
    party.ann.table.leave()
    said = party.wait(1).ann.journal[-1]
    redo = Party(2, protocol=2)
    redo.ann.online, redo.eve.record = False, party.eve.record[:8]
    redo.eve.restart()
    assert redo.eve.replica.farewell_author(said) is None
    redo.eve.table.ballot.farewells[0] = said
    change_own_message(redo.eve, Leavers, lambda _: Leavers((said,), False))
    result = finish(redo, tmp_path)
    assert (result.split, result.put_out, result.redealt) == (True, ("Ann",), ("Ann",))
