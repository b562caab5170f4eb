"""Games between network namespaces, while the LAN misbehaves."""

import pytest

from tests.namespaces import lan
from tests.processes import agreed_result

pytestmark = pytest.mark.full


def midgame(turn):
    return len(turn["view"]["log"]) > 5


def play_out(*peers):
    for peer in peers:
        peer.play()
    assert agreed_result(*peers)["audit"] == "ok"


def test_a_cut_link_heals_and_then_both_laptops_change_address(room):
    net = room.enter_context(lan(2))
    ann, bo = room.table("Ann", "Bo", net=net)
    bo.play()
    ann.play_until(midgame)
    net[1].cut()
    ann.expect("waiting", names=["Bo"])
    bo.expect("waiting", names=["Ann"])
    net[1].restore()
    ann.expect("continuing")

    # With no old address left to dial, only mDNS can bring them together.
    address = net[0].change_address()
    net[1].change_address()
    play_out(ann, bo)
    assert any(event["address"].startswith(address) for event in ann.said("listening"))


def test_a_laptop_outlives_the_loss_of_the_address_that_it_is_bound_to(room):
    net = room.enter_context(lan(2))
    ann = room.host("Ann", "--players", 2, on=net[0])
    bo = room.join("Bo", ann.address, "--bind", net[1].address, on=net[1])
    bo.turn()
    net[1].ip(f"address del {net[1].address}/24 dev eth0")
    bo.expect("waiting", names=["Ann"])
    net[1].ip(f"address add {net[1].address}/24 dev eth0")
    play_out(ann, bo)


def test_a_pair_that_cannot_connect_plays_through_the_third(room):
    net = room.enter_context(lan(3))
    net.cut_pair(net[1], net[2])
    ann, bo, cy = room.table("Ann", "Bo", "Cy", net=net)
    bo.send({"type": "chat", "text": "Through Ann"})
    cy.expect("chat", name="Bo")
    play_out(ann, bo, cy)


def test_a_laptop_that_can_only_dial_out_plays_and_resumes(room):
    net = room.enter_context(lan(3))
    net[1].block_inbound()
    ann, bo, cy = room.table("Ann", "Bo", "Cy", net=net, flags=("--no-discovery",))
    bo.play(), cy.play()
    ann.play_until(midgame)
    ann.kill(), bo.kill()
    ann = room.resume("Ann", "--no-discovery", on=net[0])
    play_out(ann, room.resume("Bo", "--no-discovery", on=net[1]), cy)
