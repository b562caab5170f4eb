import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import CancelledError
from contextlib import closing
from functools import partial

import pytest

from maps import load_map
from p2p_ttr.child_processes import ChildProcesses
from tests.processes import PATIENCE, ROOT

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and `nice`")


def process_and_identity(thing):
    return os.getpid(), id(thing)


def dies_outside(parent):
    return "done" if os.getpid() == parent else os._exit(3)


def stays_connected(port):
    with socket.create_connection(("127.0.0.1", port)):
        time.sleep(2 * PATIENCE)


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE)
        yield server


def wait_until_closed(link):
    with link:
        link.settimeout(PATIENCE)
        try:
            assert link.recv(1) == b""
        except ConnectionResetError:  # as Windows says it
            return


def test_a_child_keeps_one_copy_of_a_board():
    board = load_map("new-york").board
    with closing(ChildProcesses(1, kept=[board])) as children:
        (found,) = set(children.map(process_and_identity, [board] * 5))
        assert children.submit(partial(next, iter([board]))).result() is board
    assert found[0] != os.getpid()


def test_results_come_in_order_and_printing_does_not_spoil_them():
    with closing(ChildProcesses(3)) as children:
        assert list(children.map(print, "abc")) == [None] * 3
        assert list(children.map(abs, range(0, -50, -1))) == list(range(50))


@posix
def test_a_child_has_a_lower_priority():
    with closing(ChildProcesses(1)) as children:
        assert children.submit(partial(os.nice, 0)).result() == min(os.nice(0) + 10, 19)


@pytest.mark.parametrize("python", ["", None, "no-such-python"])
def test_a_thread_works_for_a_child_that_cannot_start(python, monkeypatch):
    monkeypatch.setattr(sys, "executable", python)
    with closing(ChildProcesses(2)) as children:
        assert children.submit(os.getpid).result() == os.getpid()


def test_a_thread_works_for_a_child_that_dies():
    with closing(ChildProcesses(1)) as children:
        assert list(children.map(dies_outside, [os.getpid()] * 2)) == ["done"] * 2


def test_a_task_that_raises_does_so_in_the_parent():
    with closing(ChildProcesses(1)) as children, pytest.raises(ValueError, match="seven"):
        children.submit(partial(int, "seven")).result()


def test_closing_ends_a_child_at_work(listener):
    children = ChildProcesses(1)
    busy = children.submit(partial(stays_connected, listener.getsockname()[1]))
    waiting = children.submit(os.getpid)
    link, _ = listener.accept()
    children.close()
    wait_until_closed(link)
    for future in (busy, waiting, children.submit(os.getpid)):
        with pytest.raises(CancelledError):
            future.result()


PARENT = """
import sys, functools
sys.path.insert(0, sys.argv[2])  # as the bundle's launcher does
from p2p_ttr.child_processes import ChildProcesses
from tests.test_child_processes import stays_connected
try:
    ChildProcesses(1).submit(functools.partial(stays_connected, int(sys.argv[1]))).result()
except KeyboardInterrupt:
    pass
"""


@posix
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGINT"])
def test_a_child_at_work_ends_silently_with_its_parent(ending, listener, tmp_path):
    parent = subprocess.Popen(
        [sys.executable, "-c", PARENT, str(listener.getsockname()[1]), str(ROOT)],
        env={**os.environ, "PYTHONPATH": ""},
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        process_group=0,
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    )
    link, _ = listener.accept()
    os.killpg(parent.pid, getattr(signal, ending))  # as a terminal sends Ctrl-C
    wait_until_closed(link)
    assert parent.communicate()[1] == b""
