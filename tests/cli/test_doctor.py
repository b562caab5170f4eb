import asyncio
import json
import subprocess
import sys

import pytest

from p2p_ttr.wire.messages import PROTOCOL
from tests.namespaces import lan
from tests.net.laptop import Laptop, eventually
from tests.net.support import Node, closed_port, on_loop, open_door

LOCAL_ONLY = ("--bind", "127.0.0.1", "--no-discovery")


@pytest.fixture(autouse=True)
def scratch_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))


def doctor(*words, on=None):
    command = [*(on.prefix if on else []), sys.executable, "-m", "p2p_ttr", "doctor", *words]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def findings(done, check):
    report = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (0 if report["ok"] else 1, "")
    return [finding for finding in report["findings"] if finding["check"] == check]


def statuses(done, check):
    return [finding["status"] for finding in findings(done, check)]


@on_loop
async def test_an_open_table_answers_and_the_test_costs_no_guess():
    async with Node("host") as host, open_door(protocol=PROTOCOL, mesh_port=host.mesh.port) as door:
        done = await asyncio.to_thread(doctor, str(door.address), *LOCAL_ONLY, "--json")
        assert statuses(done, "address") == ["ok"]
        assert statuses(done, "listening")[0] == "ok"
        assert findings(done, "discovery") == []
        assert (done.returncode, door.knocks, door.refused) == (0, [], [])


@on_loop
async def test_a_table_whose_second_port_is_shut_is_a_problem_that_names_the_port():
    with closed_port() as shut:
        async with open_door(protocol=PROTOCOL, mesh_port=shut.port) as door:
            done = await asyncio.to_thread(doctor, str(door.address), *LOCAL_ONLY, "--json")
    assert statuses(done, "address") == ["ok", "problem"]
    assert str(shut) in findings(done, "address")[1]["text"]


@on_loop
async def test_a_table_of_another_version_is_a_problem():
    async with open_door(protocol=PROTOCOL + 1) as door:
        done = await asyncio.to_thread(doctor, str(door.address), *LOCAL_ONLY, "--json")
    assert findings(done, "address")[0]["next_steps"] == ["Update ttr-peer on this laptop."]


def test_a_closed_port_gets_next_steps_for_every_system():
    with closed_port() as shut:
        done = doctor(str(shut), *LOCAL_ONLY)
    assert (done.returncode, done.stderr) == (1, "")
    assert all(word in done.stdout for word in (str(shut), "Windows", "macOS", "Linux"))


@pytest.mark.parametrize("words", [("1.2.3", *LOCAL_ONLY), ("--bind", "wifi", "--no-discovery")])
def test_bad_input_is_one_line(words):
    done = doctor(*words)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


def test_a_table_is_found_and_then_its_firewall_is_blamed():
    with lan(2) as net, Laptop(net[0], "ann") as ann:
        ann.open_table()

        def found(status):
            done = doctor("--json", on=net[1])
            return [each for each in findings(done, "discovery") if each["status"] == status]

        [table] = eventually(lambda: found("ok"))
        assert f"Ann's table (usa) is announced, and answers at {net[0].address}" in table["text"]
        net[0].block_inbound()
        [blocked] = eventually(lambda: found("problem"))
        assert "ufw allow from 10.77.0.0/24" in blocked["next_steps"][0]


def test_a_vpn_and_isolation_are_named_when_nothing_answers():
    with lan(2) as net, Laptop(net[0], "ann") as ann:
        ann.open_table()
        net.isolate(net[0], net[1])
        net[1].add_adapter("tun0", "10.8.0.2", default_route=True)
        done = doctor(net[0].address, on=net[1])
    text = " ".join(done.stdout.split())
    assert done.returncode == 1
    for words in ("tun0 looks like a VPN", "no table was heard", "isolation", "join ADDRESS"):
        assert words in text


def test_a_machine_with_no_network_and_no_mdns_is_told_both():
    with lan(1) as net, Laptop(net[0], "ann") as ann:
        net[0].ip("link del eth0")
        ann.take_mdns_port()
        done = doctor("192.168.1.20", "--json", on=net[0])
    assert statuses(done, "adapters") == statuses(done, "discovery") == ["problem"]
    assert "none of this machine's networks" in findings(done, "address")[0]["next_steps"][1]
