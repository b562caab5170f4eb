"""Real `--json` peers, driven over their pipes.

    with Room(tmp_path) as room:
        ann, bo = room.table("Ann", "Bo")
        ann.play(), bo.play()
        agreed_result(ann, bo)

Every wait is for an event, and fails after a long silence with what the peer last said.
"""

import json
import os
import random
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

ROOT = Path(__file__).parents[1]
TINY_MAP = ROOT / "docs" / "example-map.toml"
BYTECODE = ROOT / ".pytest_cache" / "bytecode"
PROGRAM = (sys.executable, "-m", "p2p_ttr")
ONLY_HERE = ("--bind", "127.0.0.1", "--no-discovery")
CODE = "otter-piano-tulip"
PATIENCE = float(os.environ.get("TTR_TEST_PATIENCE", 240))


def environment(home):
    # Hundreds of processes start, and must not each compile the program anew.
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(BYTECODE)}
    return {**os.environ, **bytecode, "TTR_PEER_HOME": str(home)}


def eager(turn):
    """A player that knows only `legal`. It claims when it can, so that games are short."""
    rank = {"claim": 0, "draw": 1}
    best = min(rank.get(action["type"], 2) for action in turn["legal"])
    choices = [action for action in turn["legal"] if rank.get(action["type"], 2) == best]
    return random.Random(len(turn["view"]["log"])).choice(choices)


def agreed_result(*peers, status=0):
    """Waits for all to end, with one and the same result."""
    results = [peer.expect("result") for peer in peers]
    assert results == results[:1] * len(peers)
    assert [peer.finish() for peer in peers] == [status] * len(peers)
    return results[0]


class Peer:
    """One process. `events` holds all that it has printed."""

    def __init__(self, command, home):
        self.home = home
        self.events = []
        self.errors = ""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(
            list(map(str, command)), env=environment(home), cwd=ROOT, **pipes
        )
        self._news = threading.Condition()
        self._ended = False
        self._passed = {}
        self._player = None
        self._turn = None
        self._readers = [threading.Thread(target=r) for r in (self._read_events, self._read_errors)]
        for reader in self._readers:
            reader.start()

    def send(self, line):
        """Bytes go as they are, and anything else as JSON."""
        with suppress(OSError):
            data = line if isinstance(line, bytes) else json.dumps(line).encode()
            self.process.stdin.write(data + b"\n")
            self.process.stdin.flush()

    def answer(self, action):
        with self._news:
            self._turn = None
            self.send(action)

    def play(self, player=eager):
        """Answers each turn from now on, until `player` gives None."""
        with self._news:
            self._player = player
            self._answer_turn()

    def play_until(self, reached):
        """Returns the first turn for which `reached` holds, and leaves it unanswered."""
        self.play(lambda turn: None if reached(turn) else eager(turn))
        return self.turn()

    def turn(self):
        """The turn that stands unanswered."""
        return self._wait(lambda: self._turn, "a turn")

    def drop_turn(self):
        """Leaves the standing turn unanswered, as it is going to be asked again."""
        with self._news:
            self._turn = self._player = None

    def expect(self, kind, saying="", **values):
        """The next event of its kind that has these values, and `saying` somewhere in it."""

        def found():
            for place in range(self._passed.get(kind, 0), len(self.events)):
                self._passed[kind] = place + 1
                event = self.events[place]
                fits = event["event"] == kind and all(event[k] == v for k, v in values.items())
                if fits and saying in json.dumps(event, ensure_ascii=False):
                    return event
            return None

        return self._wait(found, f"{kind} {saying} {values}")

    def said(self, kind):
        return [event for event in self.events[:] if event["event"] == kind]

    def finish(self):
        """The exit status."""
        self._wait(lambda: self._ended, "its end")
        self.process.wait(PATIENCE)
        for reader in self._readers:
            reader.join()
        assert "Traceback" not in self.errors, self.errors
        return self.process.returncode

    def fails(self, status, *words):
        """Ends with this status, and one line on standard error that holds these words."""
        assert self.finish() == status, self._last_words()
        assert len(self.errors.splitlines()) == 1, self.errors
        assert all(word in self.errors for word in words), self.errors

    def kill(self):
        self.process.kill()
        self.process.wait()
        for reader in self._readers:
            reader.join()

    def close(self):
        self.kill()
        print(self.process.args, self._last_words(), sep="\n")  # pytest shows it on a failure
        for pipe in (self.process.stdin, self.process.stdout, self.process.stderr):
            with suppress(OSError):
                pipe.close()

    def _wait(self, found, what):
        with self._news:
            while not (seen := found()):
                in_time = not self._ended and self._news.wait(PATIENCE)
                assert in_time, f"Waited in vain for {what}.\n{self._last_words()}"
        return seen

    def _last_words(self):
        return "\n".join([*(json.dumps(event)[:300] for event in self.events[-12:]), self.errors])

    def _answer_turn(self):
        if self._turn and self._player and (action := self._player(self._turn)):
            self.answer(action)

    def _read_events(self):
        try:
            for line in self.process.stdout:
                if line.endswith(b"\n"):  # else it was killed in the middle of one
                    self._note(json.loads(line))
        finally:
            with self._news:
                self._ended = True
                self._news.notify_all()

    def _note(self, event):
        with self._news:
            self.events.append(event)
            if event["event"] == "turn":
                self._turn = event
                self._answer_turn()
            self._news.notify_all()

    def _read_errors(self):
        for line in self.process.stderr:
            self.errors += line.decode()


class Room(ExitStack):
    """Starts peers, each with a home named after its player, and ends them all when it closes.

    A peer stays on loopback, unless it runs `on` a host of `tests.namespaces`.
    """

    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def start(self, name, command, *flags, on=None, home=None, program=PROGRAM):
        """With no name, the peer takes its default one."""
        here = () if on or command == "solo" else ONLY_HERE
        named = ("--name", name) if name else ()
        words = [*(on.prefix if on else ()), *program, command, "--json", *here, *named, *flags]
        peer = Peer(words, self.folder / (home or name))
        self.callback(peer.close)
        return peer

    def host(self, name, *flags, game_map=TINY_MAP, **where):
        """Returns once it listens, with its `address`."""
        flags = ("--map", game_map, "--port", 0, "--code", CODE, *flags)
        host = self.start(name, "host", *flags, **where)
        host.address = host.expect("lobby")["address"]
        return host

    def join(self, name, address, *flags, **where):
        return self.start(name, "join", address, "--code", CODE, *flags, **where)

    def resume(self, name, *flags, **where):
        return self.start(name, "resume", *flags, **where)

    def table(self, *names, flags=(), game_map=TINY_MAP, net=None):
        """A game that has been dealt. The first name hosts; each peer gets `flags`."""
        places = net or [None] * len(names)
        seats = ("--players", len(names))
        host = self.host(names[0], *seats, *flags, game_map=game_map, on=places[0])
        guests = [
            self.join(name, host.address, *flags, on=places[place])
            for place, name in enumerate(names)
            if place
        ]
        for peer in (host, *guests):
            peer.started = peer.expect("started")
        return [host, *guests]

    def report(self, home, *words, given=""):
        """Runs a command that must succeed. Returns the objects that it prints with --json."""
        done = subprocess.run(
            [*PROGRAM, *map(str, words), "--json"],
            env=environment(self.folder / home),
            cwd=ROOT,
            input=given,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]
