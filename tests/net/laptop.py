"""The network layer in a process of its own, which a test steers over pipes."""

import asyncio
import contextlib
import json
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

from p2p_ttr import net
from p2p_ttr.errors import Failure
from tests.net.support import CODE, PROTOCOL, Node, key_of, open_door

ROOT = Path(__file__).parents[2]
# A test need not wait as long as a player's Wi-Fi deserves.
QUICKER = 4


class Laptop:
    """Each method of `_Inside` can be called on this."""

    def __init__(self, host, name, port=0):
        self.name = name
        self.host = host
        self.process = subprocess.Popen(
            [*host.prefix, sys.executable, "-m", "tests.net.laptop", name, str(port)],
            cwd=ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            _, errors = self.process.communicate(timeout=60)
        finally:
            self.process.kill()
        assert errors == ""

    def __getattr__(self, method):
        def call(*args):
            print(json.dumps([method, *args]), file=self.process.stdin, flush=True)
            answer = self.process.stdout.readline()
            assert answer, self.process.stderr.read()
            return json.loads(answer)

        return call

    def call(self, other):
        other.admit(self.name)
        self.dial(other.name, [[other.host.address, other.mesh_port()]])

    def tell(self, other, text):
        eventually(lambda: self.send(other.name, text) or other.heard(self.name, text))


def eventually(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


class _Inside:
    def __init__(self, name, node, cleanup):
        self._name, self._node, self._cleanup = name, node, cleanup
        self._found = []

    async def mesh_port(self):
        return self._node.mesh.port

    async def addresses(self):
        return net.own_addresses(None)

    async def admit(self, name):
        self._node.mesh.admit(key_of(name))

    async def dial(self, name, addresses):
        self._node.mesh.dial(key_of(name), [net.Address(*each) for each in addresses])

    async def send(self, name, text):
        self._node.mesh.send(key_of(name), text.encode())

    async def heard(self, name, text):
        return (key_of(name), text.encode()) in self._node.heard

    async def linked(self, name):
        return self._node.mesh.linked(key_of(name))

    async def known(self, name):
        return self._node.mesh.known()[key_of(name)]

    async def open_table(self, player="Ann", bind=None):
        port = self._node.mesh.port
        door = await self._cleanup.enter_async_context(
            open_door(self._name, bind, None, mesh_port=port)
        )
        self._info = net.TableInfo("t1", player, "usa", 1, 5, False, PROTOCOL, self._node.key, port)
        self._announcer = await net.Announcer.start(bind, door.port, self._info)
        self._cleanup.push_async_callback(self._announcer.close)
        return door.port

    async def update(self, *counts):
        for players in counts:
            self._announcer.update(replace(self._info, players=players))
            await asyncio.sleep(0.01)

    async def withdraw(self):
        await self._announcer.close()

    async def browse(self, bind=None):
        def keep(tables):
            self._found = tables

        browser = await net.TableFinder.start(bind, keep)
        self._cleanup.push_async_callback(browser.close)

    async def found(self, name):
        return next((_plain(t) for t in self._found if t.info.link_key == key_of(name)), None)

    async def find_tables(self, seconds):
        return [_plain(each) for each in await asyncio.to_thread(net.find_tables, None, seconds)]

    async def knock(self, addresses, name=None):
        doors = [net.Address(*each) for each in addresses]
        try:
            welcome = await net.knock(doors, CODE, PROTOCOL, b"", expect=name and key_of(name))
        except Failure as failure:
            return str(failure)
        return welcome.address

    async def take_mdns_port(self):
        loop = asyncio.get_running_loop()
        self._squatter, _ = await loop.create_datagram_endpoint(
            asyncio.DatagramProtocol, ("0.0.0.0", 5353)
        )
        self._cleanup.callback(self._squatter.close)

    async def free_mdns_port(self):
        self._squatter.close()


def _plain(table):
    return vars(table.info) | {"link_key": None, "addresses": table.addresses}


async def _serve(name, port):
    net.mesh.TICK_SECONDS /= QUICKER
    net.discovery.CHECK_SECONDS /= 2
    async with Node(name, None, port) as node, contextlib.AsyncExitStack() as cleanup:
        inside = _Inside(name, node, cleanup)
        while line := await asyncio.to_thread(sys.stdin.readline):
            method, *args = json.loads(line)
            print(json.dumps(await getattr(inside, method)(*args)), flush=True)


if __name__ == "__main__":
    with asyncio.Runner(loop_factory=net.new_loop) as runner:
        runner.run(_serve(sys.argv[1], int(sys.argv[2])))
