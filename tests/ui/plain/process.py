"""The real program with --plain, on pipes."""

import os
import re
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Empty, Queue

PATIENCE = 180
ONLY_HERE = ["--bind", "127.0.0.1", "--no-discovery"]


def _launch(home, args):
    return subprocess.Popen(
        [sys.executable, "-m", "p2p_ttr", *map(str, args), "--plain"],
        env={**os.environ, "TTR_PEER_HOME": str(home)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def run(home, *args, lines=()):
    """The exit status, and all that was printed."""
    with _launch(home, args) as process:
        try:
            said, _ = process.communicate("".join(f"{line}\n" for line in lines), PATIENCE)
        finally:
            process.kill()
    assert not re.search(r"\x1b|Traceback", said), said
    return process.returncode, said


class Person:
    """Reads what the program says, and types answers."""

    def __init__(self, home, *args):
        self.heard = ""
        self.process = _launch(home, args)
        self._lines = Queue()
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self._reader.join()
        self.process.__exit__(None, None, None)

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put("")

    def type(self, *lines):
        self.process.stdin.writelines(f"{line}\n" for line in lines)
        self.process.stdin.flush()

    def hear(self, pattern):
        """Skips to the next line that matches."""
        with suppress(Empty):
            while line := self._lines.get(timeout=PATIENCE):
                self.heard += line
                if match := re.search(pattern, line):
                    return match
        raise AssertionError(f"It never said {pattern!r}:\n{self.heard[-3000:]}")

    def play_by_the_prompts(self):
        """Knows nothing but what the prompts say. Returns every line typed."""
        typed = []
        while True:
            prompt = self.hear(
                r"^Type .*|.*Type one of.*|.*type pass|.*Type decline|^The game is over"
            )[0]
            if prompt.startswith("The game is over"):
                return typed
            if "claim CITY" in prompt:
                self.type("afford")
                self.hear("^You can afford")
                answer = "claim " + self.hear(r"^  (.*?), ")[1]
            else:
                answer = next((a for words, a in _ANSWERS.items() if words in prompt), None)
                answer = answer or _first_card(prompt)
            if answer:
                typed.append(answer)
                self.type(answer)


_ANSWERS = {
    "their numbers": "all",
    "Type a number": "1",
    "draw deck": "draw deck",
    "draw COLOUR": "draw",
    "draw tickets": "draw tickets",
    "type pass": "pass",
    "Type decline": "decline",
}


def _first_card(prompt):
    match = re.search(r"one of: (\w+)", prompt)
    return match and match[1]
