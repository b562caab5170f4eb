"""Meshes and doors on loopback, for tests."""

import asyncio
import contextlib
import functools
import hashlib
import socket

from p2p_ttr.net import Address, Door, Mesh, link_public, new_loop

LOCAL = "127.0.0.1"
CODE = "tiger-maple-wagon"
PROTOCOL = 3


def on_loop(test):
    """Runs an async test on the product's loop, and fails it if a callback or task raised."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        errors = []
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.get_loop().set_exception_handler(lambda _, context: errors.append(context))
            runner.run(asyncio.wait_for(test(*args, **kwargs), 120))
        assert errors == []

    return run


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.01)


def secret_of(name):
    return hashlib.sha256(name.encode()).digest()


def key_of(name):
    return link_public(secret_of(name))


class Node:
    """A mesh that keeps what it hears."""

    def __init__(self, name, bind=LOCAL, port=0):
        self.key = key_of(name)
        self.heard = []
        self.links = []
        self.mesh = Mesh(secret_of(name), bind, port, lambda *news: self.heard.append(news))
        self.mesh.on_link = self.links.append
        self.address = Address(bind or LOCAL, self.mesh.port)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.mesh.close()

    async def call(self, other, *addresses):
        other.mesh.admit(self.key)
        self.mesh.dial(other.key, addresses or [other.address])
        await until(lambda: self.mesh.linked(other.key) and other.mesh.linked(self.key))

    async def tell(self, other, frame):
        """Repeats a frame until it is heard, as a link that is mending may lose it."""
        async with asyncio.timeout(60):
            while (self.key, frame) not in other.heard:
                self.mesh.send(other.key, frame)
                await asyncio.sleep(0.02)


@contextlib.asynccontextmanager
async def open_door(name="host", bind=LOCAL, port=0, reply=b"welcome", **options):
    knocks, refused = [], []

    def on_knock(knock):
        knocks.append(knock)
        return reply

    settings = {"code": CODE, "protocol": PROTOCOL, "mesh_port": 4242} | options
    door = await Door.open(
        bind, port, link_key=key_of(name), on_knock=on_knock, on_refused=refused.append, **settings
    )
    door.knocks, door.refused, door.address = knocks, refused, Address(bind or LOCAL, door.port)
    try:
        yield door
    finally:
        await door.close()


@contextlib.contextmanager
def silent_port():
    """An address that takes connections and never says a word."""
    with socket.create_server((LOCAL, 0)) as server:
        yield Address(*server.getsockname())


@contextlib.contextmanager
def closed_port():
    """An address that is ours, and where nothing listens."""
    with socket.socket() as holder:
        holder.bind((LOCAL, 0))
        yield Address(*holder.getsockname())


async def hung_up(reader):
    """Waits until the other side ends the connection."""
    with contextlib.suppress(ConnectionError):
        while await reader.read(65536):
            pass
    return True
