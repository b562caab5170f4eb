"""A blind draw among four processes, from the key to the card on the screen."""

import multiprocessing
import os
import re
import tempfile
import time
from collections.abc import Iterator
from statistics import median
from typing import IO

import zmq
from nacl.signing import SigningKey

from benchmarks.lan_game import PEERS, LanGame
from benchmarks.row import Row
from p2p_ttr.deck import group

DRAWS = 15
_KEY = SigningKey(bytes(32))
_POINT = group.mul_base(2)
_SCALAR = group.ORDER // 3


def measure() -> Iterator[Row]:
    bare, times = _bare_draws(), []
    with LanGame(auto=True) as game:
        for _ in range(DRAWS):
            game.see("YOUR TURN")
            game.rest(0.3)
            held = cards_held(game)
            times.append(game.press("d", rf"Host +you +\d+ +\d+ +{held + 1} "))
            game.see("SECOND CARD")
            game.rest(0.3)
            game.press("d", rf"Host +you +\d+ +\d+ +{held + 2} ")
    bare += _bare_draws()
    what = "Blind draw, key to screen, 4 peers"
    yield Row(what, "ms", median(times) * 1e3, median(bare) * 1e3, at_most=3)


def cards_held(game: LanGame) -> int:
    return int(re.findall(r"Host +you +\d+ +\d+ +(\d+)", game.text)[0])


def _bare_draws() -> list[float]:
    """The least that the protocol asks: sign, save and send a move; each other peer checks it,
    then makes, signs, saves and sends a share; the drawer checks the three, and opens the card.
    """
    spawn, times = multiprocessing.get_context("spawn"), []
    with zmq.Context() as context, context.socket(zmq.ROUTER) as socket, _journal() as journal:
        port = socket.bind_to_random_port("tcp://127.0.0.1")
        peers = [spawn.Process(target=_give_shares, args=(port,)) for _ in range(PEERS - 1)]
        for peer in peers:
            peer.start()
        links = [socket.recv_multipart()[0] for _ in peers]
        for _ in range(DRAWS):
            time.sleep(0.3)  # the game's processes are woken from rest too
            start = time.perf_counter()
            move = _signed_and_saved(journal)
            for link in links:
                socket.send_multipart([link, move])
            for _ in links:
                _KEY.verify_key.verify(socket.recv_multipart()[1])
                _operations(mul=3, base=1, add=2)
            _operations(mul=1, base=0, add=PEERS)
            times.append(time.perf_counter() - start)
        for peer in peers:
            peer.join()
    return times


def _give_shares(port: int) -> None:
    with zmq.Context() as context, context.socket(zmq.DEALER) as socket, _journal() as journal:
        socket.connect(f"tcp://127.0.0.1:{port}")
        socket.send(b"ready")
        for _ in range(DRAWS):
            _KEY.verify_key.verify(socket.recv())
            _operations(mul=2, base=2, add=0)
            socket.send(_signed_and_saved(journal))


def _journal() -> IO[bytes]:
    return tempfile.TemporaryFile(buffering=0)


def _signed_and_saved(journal: IO[bytes]) -> bytes:
    message = bytes(_KEY.sign(bytes(200)))
    journal.write(message)
    os.fsync(journal.fileno())
    return message


def _operations(mul: int, base: int, add: int) -> None:
    for _ in range(mul):
        group.mul(_SCALAR, _POINT)
    for _ in range(base):
        group.mul_base(_SCALAR)
    for _ in range(add):
        group.add(_POINT, _POINT)
