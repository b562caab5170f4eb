import socket
import subprocess

import pytest

from tests.processes import PATIENCE
from tests.test_child_processes import wait_until_closed

pytestmark = pytest.mark.full

PARENT = """
import functools, os, sys
from p2p_ttr.child_processes import ChildProcesses

children = ChildProcesses(1)
run = lambda code: children.submit(functools.partial(eval, code, {})).result()
print(run("__import__('os').getpid()") != os.getpid(), run(repr(b"\\r\\n\\x1a")).hex())
sys.stdout.flush()
run(f"__import__('socket').create_connection(('127.0.0.1', {sys.argv[1]})).recv(1)")
"""


def test_a_child_on_windows_works_and_ends_with_its_parent(windows):
    """Not its priority: Wine 8 reports the normal one, whatever was asked for."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE)
        command = [*windows.command, "-c", PARENT, str(server.getsockname()[1])]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen(command, text=True, **pipes) as parent:
            link, _ = server.accept()
            parent.kill()
            wait_until_closed(link)
            assert parent.stdout.read().split() == ["True", "0d0a1a"]
