"""Runs pure Python in child processes of low priority.

On a thread it would hold the interpreter's lock, and so slow the screen and the network. The
children are not those of `multiprocessing`, which share the terminal and its Ctrl-C, and outlive a
parent that is killed.
"""

import io
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import IO, Any, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_Task = Callable[[], Any]

MAX_JOBS = 60  # Windows can wait for no more processes than this
_NICENESS = 10
# The parent's path, since the bundle's launcher sets it in code.
_START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as m; m.serve()"


def usable_cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(MAX_JOBS, len(usable(0)) if usable else os.cpu_count() or 1)


class ChildProcesses:
    """Up to `count` of them, each started when it first gets a task.

    Each child gets the objects in `kept` once, and any task that refers to one of them finds the
    same copy there, so caches that go by identity stay warm. The tasks of a child that can't start,
    or that dies, are run on a thread: so they must be safe to run twice.
    """

    def __init__(self, count: int, kept: Sequence[object] = ()) -> None:
        self._count, self._kept = count, tuple(kept)
        self._tasks: SimpleQueue[tuple[_Task, Future[Any]] | None] = SimpleQueue()
        self._children: list[subprocess.Popen[bytes]] = []
        self._threads = 0
        self._closed = False
        self._changing = threading.Lock()
        self._working_here = threading.Lock()  # more threads would only slow the screen further

    def submit(self, task: Callable[[], _Result]) -> Future[_Result]:
        """Once closed, the future raises CancelledError."""
        future: Future[_Result] = Future()
        with self._changing:
            if self._closed:
                future.cancel()
                return future
            self._tasks.put((task, future))
            if self._threads < self._count:
                self._threads += 1
                # Not an executor's thread, which would finish all tasks before Python could exit.
                threading.Thread(target=self._attend, name="child process", daemon=True).start()
        return future

    def map(self, work: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
        futures = [self.submit(partial(work, item)) for item in items]
        return (future.result() for future in futures)

    def close(self) -> None:
        """Ends the children in the midst of their work, and returns at once."""
        with self._changing:
            self._closed = True
            for _ in range(self._threads):
                self._tasks.put(None)
            while self._children:
                self._children.pop().kill()

    def _attend(self) -> None:
        child = self._start()
        while given := self._tasks.get():
            task, future = given
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(self._run(child, task))
                except Exception as error:
                    future.set_exception(error)
        if child:
            _end(child)

    def _start(self) -> subprocess.Popen[bytes] | None:
        with self._changing:
            if self._closed or not (child := _spawn()):
                return None
            self._children.append(child)
        assert child.stdin
        try:
            _send(child.stdin, self._kept)
        except OSError:
            _end(child)
        return child

    def _run(self, child: subprocess.Popen[bytes] | None, task: _Task) -> Any:
        if child and child.returncode is None and not self._closed:
            assert child.stdin and child.stdout
            try:
                _send(child.stdin, task, self._kept)
                return _receive(child.stdout, self._kept)
            except (OSError, EOFError, pickle.UnpicklingError):
                _end(child)  # if the task itself raised, it does so again below
        with self._working_here:
            if self._closed:
                raise CancelledError
            return task()


def serve() -> None:
    """A child's whole life."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(_NICENESS)
    source, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    kept = _receive(source)
    tasks: SimpleQueue[_Task] = SimpleQueue()

    def listen() -> None:
        # The pipe closes however the parent ends, and this sees it even during a task.
        try:
            while True:
                tasks.put(_receive(source, kept))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    try:
        while True:
            _send(answers, tasks.get()(), kept)
    finally:
        os._exit(1)


def _spawn() -> subprocess.Popen[bytes] | None:
    """Out of reach of Ctrl-C, and unable to write on the screen."""
    apart: dict[str, Any] = {"process_group": 0}
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        apart = {"creationflags": flags}
    try:
        return subprocess.Popen(
            [sys.executable or "", "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            **apart,
        )
    except OSError:
        return None


def _end(child: subprocess.Popen[bytes]) -> None:
    child.kill()
    for pipe in filter(None, (child.stdin, child.stdout)):
        with suppress(OSError):
            pipe.close()
    child.wait()


def _send(pipe: IO[bytes], message: object, kept: Sequence[object] = ()) -> None:
    places = {id(each): place for place, each in enumerate(kept)}

    class Pickler(pickle.Pickler):
        def persistent_id(self, each: object) -> int | None:
            return places.get(id(each))

    whole = io.BytesIO()  # so that what can't be pickled leaves nothing in the pipe
    Pickler(whole).dump(message)
    pipe.write(whole.getvalue())
    pipe.flush()


def _receive(pipe: IO[bytes], kept: Sequence[object] = ()) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, place: int) -> object:
            return kept[place]

    return Unpickler(pipe).load()
