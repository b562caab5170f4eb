import os
import sys
from pathlib import Path

import pytest

from tests.processes import PROGRAM, TINY_MAP


def children_of(parent):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, its_parent = stat.read_text().rpartition(")")[2].split()[:2]
        except OSError:  # it has ended since
            continue
        if int(its_parent) == parent and state != "Z":
            found.append(int(stat.parent.name))
    return found


def searches_in_one_child(room, program=PROGRAM):
    flags = ("--map", TINY_MAP, "--level", "expert", "--bots", 2)
    ann = room.start("Ann", "solo", *flags, program=program)
    ann.play_until(lambda turn: len(turn["view"]["log"]) > 5)
    (child,) = children_of(ann.process.pid)
    assert os.getpriority(os.PRIO_PROCESS, child) == min(os.nice(0) + 10, 19)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_experts_search_in_one_child_process_of_low_priority(room):
    searches_in_one_child(room)
