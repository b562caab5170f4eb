"""A LAN of network namespaces on a bridge, for tests on Linux.

    with lan(3) as net:
        subprocess.Popen([*net[0].prefix, "ttr-peer", "host"])
        net[1].change_address()

Everything lives in a user namespace of its own, with no way out to the machine's network. The
namespaces have no names: each is held by a process that ends when its pipe from the test closes,
so even a killed test leaves none behind. The prefix execs its command, so signals reach it.
"""

import contextlib
import itertools
import shutil
import subprocess
import sys

import pytest

_TOOLS = ("ip", "unshare", "nsenter")
_HOLD = ["sh", "-c", "echo ready && exec cat"]
_NOBODYS_MAC = "02:00:00:00:00:01"


class _Namespace:
    def __init__(self, cleanup, unshare):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        holder = cleanup.enter_context(subprocess.Popen([*unshare, *_HOLD], text=True, **pipes))
        cleanup.callback(holder.kill)
        if holder.stdout.readline() != "ready\n":
            pytest.skip(f"network namespaces are not allowed here: {holder.stderr.read().strip()}")
        self.pid = holder.pid
        self.prefix = ["nsenter", f"--target={self.pid}", "-U", "-n", "--preserve-credentials"]

    def ip(self, *commands, needs=None):
        """Run lines of `ip`. With `needs`, a failure means that the kernel lacks that."""
        self.run(["ip", "-batch", "-"], "\n".join(commands), needs=needs)

    def run(self, command, script, *, needs=None):
        done = subprocess.run(
            [*self.prefix, *command], input=script + "\n", text=True, capture_output=True
        )
        if done.returncode and needs:
            pytest.skip(f"{needs} can't be used here: {done.stderr.strip()}")
        assert done.returncode == 0, f"{script}: {done.stderr}"


class Host(_Namespace):
    """One laptop: `prefix` runs a command on it, and `address` is where it is now."""

    def __init__(self, cleanup, net, port):
        super().__init__(cleanup, [*net.switch.prefix, "unshare", "--net"])
        self._net = net
        self.port = port
        self.address = net.free_address()
        net.switch.ip(
            f"link add name {port} type veth peer name eth0 netns {self.pid}",
            f"link set {port} master lan up",
            needs="veth devices",
        )
        self.ip("link set lo up", f"address add {self.address}/24 dev eth0", "link set eth0 up")

    def change_address(self):
        """Take a new lease, as after sleep. Returns the new address."""
        old, self.address = self.address, self._net.free_address()
        self.ip(f"address del {old}/24 dev eth0", f"address add {self.address}/24 dev eth0")
        self._net.apply_cut_pairs()
        return self.address

    def cut(self):
        """Lose every packet in silence, so that connections stay half open."""
        self._net.switch.ip(f"link set {self.port} nomaster")

    def restore(self):
        self._net.switch.ip(f"link set {self.port} master lan")

    def add_adapter(self, name, address, *, default_route=False):
        """An adapter that leads nowhere, as a VPN's or a container bridge does for the LAN."""
        self.ip(
            f"link add name {name} type veth peer name {name}-end",
            f"address add {address}/24 dev {name}",
            f"link set {name}-end up",
            f"link set {name} up",
            *[f"route add default dev {name}"] * default_route,
        )

    def block_inbound(self):
        """Drop new TCP connections from other hosts, as a laptop's firewall does."""
        if not shutil.which("nft"):
            pytest.skip("blocking inbound connections needs nft")
        rule = 'iifname "eth0" tcp flags & (syn | ack) == syn drop'
        chain = f"chain inbound {{ type filter hook input priority 0; {rule}; }}"
        self.run(["nft", "-f", "-"], f"table ip firewall {{\n{chain}\n}}", needs="nftables")

    def allow_inbound(self):
        self.run(["nft", "-f", "-"], "delete table ip firewall")


class Lan:
    """A sequence of hosts in 10.77.0.0/24, with no router and no default route."""

    def __init__(self, cleanup, size):
        self._numbers = itertools.count(10)
        self._cut_pairs = set()
        self.switch = _Namespace(cleanup, ["unshare", "--user", "--map-root-user", "--net"])
        self.switch.ip(
            "link add name lan type bridge mcast_snooping 0", "link set lan up", needs="a bridge"
        )
        self.hosts = [Host(cleanup, self, f"port{index}") for index in range(size)]

    def __getitem__(self, index):
        return self.hosts[index]

    def __len__(self):
        return len(self.hosts)

    def free_address(self):
        return f"10.77.0.{next(self._numbers)}"

    def cut_pair(self, one, other):
        """These two can't connect to each other. Multicast, and all other pairs, still work."""
        self._cut_pairs |= {(one, other), (other, one)}
        self.apply_cut_pairs()

    def restore_pair(self, one, other):
        self._cut_pairs -= {(one, other), (other, one)}
        one.ip(f"neighbour del {other.address} dev eth0")
        other.ip(f"neighbour del {one.address} dev eth0")

    def apply_cut_pairs(self):
        for one, other in self._cut_pairs:
            one.ip(f"neighbour replace {other.address} lladdr {_NOBODYS_MAC} dev eth0")

    def isolate(self, *hosts):
        """Wi-Fi client isolation: these hosts, and only these, hear nothing of each other."""
        for host in self.hosts:
            setting = "on" if host in hosts else "off"
            self.switch.ip(
                f"link set {host.port} type bridge_slave isolated {setting}", needs="isolation"
            )


@contextlib.contextmanager
def lan(size):
    """Skips the test, with the reason, where such a LAN can't be made."""
    if sys.platform != "linux":
        pytest.skip("network namespaces need Linux")
    if missing := [tool for tool in _TOOLS if not shutil.which(tool)]:
        pytest.skip(f"network namespaces need {', '.join(missing)}")
    with contextlib.ExitStack() as cleanup:
        yield Lan(cleanup, size)
