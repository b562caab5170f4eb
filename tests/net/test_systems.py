"""What Windows and macOS do otherwise, staged here."""

import subprocess
import sys

import ifaddr
import pytest

from p2p_ttr.net import own_addresses
from tests.processes import ROOT

LIKE_A_MAC = """
import resource
from tests.net.support import LOCAL, Address, Node, closed_port, key_of, on_loop
from contextlib import ExitStack
resource.setrlimit(resource.RLIMIT_NOFILE, (128, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
@on_loop
async def main():
    async with Node("ann") as ann, Node("bob") as bob:
        with ExitStack() as stack:
            stale = [stack.enter_context(closed_port()) for _ in range(8)]
            for name in "wxyz":
                ann.mesh.dial(key_of(name), stale)
            await ann.call(bob)
main()
"""


def test_the_last_address_of_an_adapter_that_is_off_is_not_announced(monkeypatch):
    listed = {"Ethernet": "192.0.2.7", "Wi-Fi 2": "169.254.3.4", "Loopback": "127.0.0.1"}
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in listed.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert own_addresses(None) == ["127.0.0.1"]


@pytest.mark.skipif(sys.platform == "win32", reason="it sets a POSIX limit")
def test_a_low_limit_on_descriptors_does_not_stop_the_dialling():
    done = subprocess.run([sys.executable, "-c", LIKE_A_MAC], cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stderr
