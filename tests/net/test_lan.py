"""Laptops on a LAN of network namespaces, which has no internet and no default route."""

import pytest

from p2p_ttr.net import DEFAULT_PORT
from tests.namespaces import lan
from tests.net.laptop import Laptop, eventually

pytestmark = pytest.mark.full


def hosts_of(table):
    return table and [host for host, _ in table["addresses"]]


def test_a_host_with_vpn_and_container_adapters_is_found_and_joined():
    with lan(2) as net:
        net[0].add_adapter("docker0", "172.17.0.1")
        net[0].add_adapter("tun0", "10.8.0.2", default_route=True)
        net[1].add_adapter("docker0", "172.17.0.1")
        net[1].add_adapter("wg0", "10.8.0.3", default_route=True)
        with Laptop(net[0], "ann") as ann, Laptop(net[1], "bob") as bob:
            assert ann.addresses() == [net[0].address, "10.8.0.2", "172.17.0.1", "127.0.0.1"]
            ann.open_table()
            bob.open_table("Bob")  # It answers at the container address that both machines have.
            bob.browse()
            table = eventually(lambda: bob.found("ann"))
            assert sorted(hosts_of(table)) == [net[0].address, "10.8.0.2", "172.17.0.1"]
            assert bob.knock(table["addresses"][::-1], "ann") == [net[0].address, DEFAULT_PORT]

            ann.admit("bob")
            bob.dial("ann", [[host, table["mesh_port"]] for host in hosts_of(table)[::-1]])
            bob.tell(ann, "hello")
            assert bob.known("ann")[0] == [net[0].address, table["mesh_port"]]


def test_a_laptop_that_can_only_dial_out_plays():
    with lan(2) as net, Laptop(net[0], "ann") as ann, Laptop(net[1], "bob") as bob:
        net[1].block_inbound()
        ann.call(bob)
        door = [net[1].address, bob.open_table()]
        assert f"{door[0]}:{door[1]} was silent" in ann.knock([door])
        assert not ann.linked("bob")
        bob.call(ann)
        ann.tell(bob, "your turn")
        bob.tell(ann, "done")


def test_a_laptop_that_wakes_at_a_new_address_announces_it_and_is_linked_again():
    with lan(2) as net, Laptop(net[0], "ann") as ann, Laptop(net[1], "bob") as bob:
        bob.open_table()
        ann.browse()
        ann.call(bob)  # Bob is never told where Ann is.
        ann.tell(bob, "before")
        eventually(lambda: ann.found("bob"))

        net[1].cut()
        eventually(lambda: not ann.linked("bob") and not bob.linked("ann"))
        moved = net[1].change_address()
        net[1].restore()
        ann.tell(bob, "after")
        assert ann.known("bob")[0] == [moved, bob.mesh_port()]
        eventually(lambda: hosts_of(ann.found("bob")) == [moved])


def test_two_laptops_that_both_moved_find_each_other_by_discovery():
    with lan(2) as net, Laptop(net[0], "ann") as ann, Laptop(net[1], "bob") as bob:
        bob.open_table()
        ann.browse()
        ann.call(bob)
        ann.tell(bob, "before")
        net[0].change_address()
        moved = net[1].change_address()
        eventually(lambda: hosts_of(ann.found("bob")) == [moved])
        ann.dial("bob", [[moved, ann.found("bob")["mesh_port"]]])
        bob.tell(ann, "after")


def test_a_restarted_peer_takes_over_from_its_half_open_connection():
    with lan(2) as net, Laptop(net[0], "ann") as ann:
        with Laptop(net[1], "bob") as bob:
            bob.call(ann)
            ann.tell(bob, "before")
            net[1].cut()
            bob.process.kill()
        net[1].change_address()
        net[1].restore()
        with Laptop(net[1], "bob") as bob:
            bob.call(ann)
            ann.tell(bob, "after")
            bob.tell(ann, "back")


def test_a_cut_pair_heals_and_leaves_other_pairs_alone():
    with (
        lan(3) as net,
        Laptop(net[0], "ann") as ann,
        Laptop(net[1], "bob") as bob,
        Laptop(net[2], "cy") as cy,
    ):
        ann.call(bob)
        ann.call(cy)
        ann.tell(bob, "before")
        net.cut_pair(net[0], net[1])
        eventually(lambda: not ann.linked("bob"))
        ann.tell(cy, "meanwhile")
        net.restore_pair(net[0], net[1])
        bob.tell(ann, "after")


def test_isolated_clients_find_nothing_and_are_told_what_may_be_wrong():
    with lan(2) as net, Laptop(net[0], "ann") as ann, Laptop(net[1], "bob") as bob:
        net.isolate(net[0], net[1])
        door = [net[0].address, ann.open_table()]
        assert bob.find_tables(1) == []
        sentence = bob.knock([door])
        assert all(word in sentence for word in ("firewall", "VPN", "isolation", door[0]))
        net.isolate()
        assert hosts_of(eventually(lambda: bob.find_tables(1.5))[0]) == [door[0]]


def test_two_tables_on_one_machine_are_announced_whatever_their_names():
    name = "김.민준.の.テーブル" + "🚂" * 30
    with lan(1) as net, Laptop(net[0], "ann") as ann, Laptop(net[0], "bob") as bob:
        assert ann.open_table(name) == DEFAULT_PORT
        other_port = bob.open_table("\x1b[2Jbob\u202e")
        assert other_port != DEFAULT_PORT
        ann.browse()
        bob.browse()
        assert eventually(lambda: bob.found("ann"))["host"] == name[:24]
        table = eventually(lambda: ann.found("bob"))
        assert (table["host"], table["addresses"]) == ("[2Jbob", [[net[0].address, other_port]])

        ann.update(2, 3, 2, 4, 3)
        eventually(lambda: bob.found("ann")["players"] == 3)
        ann.withdraw()
        eventually(lambda: not bob.found("ann"))


def test_a_table_bound_to_loopback_stays_off_the_lan():
    with lan(2) as net, Laptop(net[0], "ann") as ann, Laptop(net[1], "bob") as bob:
        port = ann.open_table("Ann", "127.0.0.1")
        bob.open_table("Bob")
        ann.browse("127.0.0.1")
        bob.browse()
        assert hosts_of(eventually(lambda: ann.found("ann"))) == ["127.0.0.1"]
        eventually(lambda: len(ann.find_tables(1.5)) == 2)
        assert (ann.found("bob"), bob.found("ann")) == (None, None)
        assert "refused" in bob.knock([[net[0].address, port]])


def test_a_table_works_without_mdns_and_is_announced_once_mdns_is_back():
    with lan(2) as net, Laptop(net[0], "ann") as ann, Laptop(net[1], "bob") as bob:
        ann.take_mdns_port()
        door = [net[0].address, ann.open_table()]
        ann.browse()
        assert bob.knock([door]) == door
        assert bob.find_tables(1) == []
        ann.free_mdns_port()
        bob.browse()
        eventually(lambda: bob.found("ann") and ann.found("ann"))
