"""Two long tickets, of which one at most is kept, with an encrypted deck."""

import pytest

from engine import Keep
from p2p_ttr.review.replay import verified
from tests.sim.stock import check_stock
from tests.table.party import ISLET, Party

pytestmark = pytest.mark.usefixtures("fast")

MEGA_ISLET = (
    ISLET.replace("long = true", "long = true, copies = 2")
    .replace("first_long = 1", "first_long = 2\nlong_keep_limit = 1")
    .replace("first_keep = 1", "first_keep = 3")
)


def choosing():
    """Eve has her first offer before her."""
    party = Party(map_text=MEGA_ISLET)
    party.eve.plays = False
    return party.run(lambda: party.eve.table.turns.deciders).wait(1)


@pytest.mark.parametrize("chosen", [False, True])
@pytest.mark.parametrize("farewell", [False, True])
def test_a_leavers_seat_ends_with_one_long_ticket(farewell, chosen, tmp_path):
    party = choosing()
    ann, eve = party.ann, party.eve
    offer = eve.replica.game.view(1).offer
    assert [ticket.long for ticket in offer] == [True, True, False, False]
    if chosen:
        eve.plays = True
        party.pause_at_turn(ann)
    if farewell:
        eve.table.leave()
    else:
        party.go_on_without(eve)
    party.run(lambda: ann.replica.gone)
    eve.online, ann.plays = False, True
    party.finish()
    check_stock(ann.replica, [peer.identity.card_key for peer in party.peers])
    _, result = verified(ann.save(tmp_path))
    assert (result.audit, result.redealt) == ("ok", () if farewell else ("Eve",))
    held = [score.position.tickets for score in result.outcome.scores]
    assert [sum(ticket.long for ticket in tickets) for tickets in held] == [1, 1, 1]
    assert not farewell or set(held[1][:3]) < set(offer)


def test_the_others_refuse_both_long_tickets_without_seeing_them():
    party = choosing()
    party.eve.send(party.ann, party.eve.move_message(Keep((0, 1, 2))))
    [notice] = party.run(lambda: party.ann.notices).ann.notices
    assert notice.startswith("Eve's move was refused") and "keep at most 1" in notice
    assert party.ann.replica.game.state.players[1].tickets == 0
