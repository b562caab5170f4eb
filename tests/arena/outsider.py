"""An outside program for the arena. Its one argument says how it behaves."""

import json
import subprocess
import sys
import threading
from pathlib import Path


def answer(habit, turn):
    legal = turn["legal"]
    if habit == "crash":
        raise RuntimeError("out of \x1b[31mcoal")
    if habit == "hang":
        threading.Event().wait()
    if habit == "flood":
        while True:
            sys.stdout.write("x" * 10_000)
    if habit == "noisy":
        sys.stderr.write("thinking " * 20_000)
    if habit == "junk":
        return "hello"
    if habit == "nested":
        return "[" * 50_000
    if habit == "illegal" and turn["view"]["phase"] == "turn":
        return json.dumps({"type": "pass"})
    claims = [action for action in legal if action["type"] == "claim"]
    return json.dumps((claims or legal)[0])


def main(habit, *rest):
    if habit == "parent":
        # The child holds a lock for as long as it lives.
        child = subprocess.Popen([sys.executable, __file__, "child", *rest], stdout=subprocess.PIPE)
        child.stdout.readline()
        Path(rest[0]).with_suffix(".held").touch()
    if habit == "child":
        from filelock import FileLock

        with FileLock(rest[0]):
            print("held", flush=True)
            threading.Event().wait()
    for line in sys.stdin:
        print(answer("crash" if habit == "parent" else habit, json.loads(line)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
