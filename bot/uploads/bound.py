"""Calls a parser in a worker process, and kills it if it takes too much time or memory."""

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import psutil

from rules.refusal import Refusal

T = TypeVar("T")


class Limits(NamedTuple):
    seconds: float = 3.5  # of the processor's time, so that a busy host blames no file
    memory: int = 150 * 2**20

    @property
    def longest_wait(self) -> float:
        return self.seconds * 8


USUAL = Limits()
_WATCH_EVERY = 0.02
_IDLE_SECONDS = 300
_TOO_MUCH = (
    "That takes far more time or memory to read than a file of its kind should, so nothing was "
    "changed. Save it again, or split it into parts."
)


class WorkerError(Exception):
    """A fault of Crewbook's in the worker. The text is its type and place, with no user's words."""


class _Worker:
    def __init__(self) -> None:
        # With -P and our own path, it imports what we do, and nothing from the current directory.
        # Threads of numpy, which openpyxl loads if it is there, would each claim 32 MB.
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OMP_NUM_THREADS": "1"}
        environment.pop("DISCORD_TOKEN", None)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "bot.uploads.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
        )
        self.overran = False

    def call(self, parse: Callable[[], object], limits: Limits) -> tuple[str, Any]:
        """How the call ended, as `worker.Ending`, and with what."""
        assert self.process.stdin
        assert self.process.stdout
        done = threading.Event()
        watch = threading.Thread(target=self._watch, args=(done, limits))
        watch.start()
        try:
            pickle.dump((limits.longest_wait, limits.memory), self.process.stdin)
            pickle.dump(parse, self.process.stdin)
            self.process.stdin.flush()
            ending, value = pickle.load(self.process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            # A library that is refused memory may abort, which shows as a signal.
            code = self.process.wait()
            ending, value = "exhausted" if code < 0 else "failed", f"It exited with code {code}."
        finally:
            done.set()
            watch.join()
        return "exhausted" if self.overran else ending, value

    def _watch(self, done: threading.Event, limits: Limits) -> None:
        deadline = time.monotonic() + limits.longest_wait
        allowed = self._seconds_used() + limits.seconds
        while not done.wait(_WATCH_EVERY):
            slow = self._seconds_used() > allowed or time.monotonic() > deadline
            if slow or self.memory() > limits.memory:
                self.overran = True
                self._kill()

    def _family(self) -> list[psutil.Process]:
        """On Windows, a virtual environment's python.exe runs the real one as its child."""
        process = psutil.Process(self.process.pid)
        return [*process.children(), process] if sys.platform == "win32" else [process]

    def _seconds_used(self) -> float:
        try:
            times = [process.cpu_times() for process in self._family()]
        except psutil.Error:
            return 0
        return sum(each.user + each.system for each in times)

    def memory(self) -> int:
        try:
            return sum(process.memory_info().rss for process in self._family())
        except psutil.Error:
            return 0

    def _kill(self) -> None:
        with suppress(psutil.Error):
            for process in self._family() if self.process.poll() is None else ():
                process.kill()

    def close(self) -> None:
        with suppress(OSError), self.process:  # closes the pipes, and waits
            self._kill()


class _Spare:
    """One worker is kept for a while, since starting one costs far more than reading a sheet."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._held: tuple[_Worker, threading.Timer] | None = None

    def swap(self, worker: _Worker | None) -> _Worker | None:
        with self._lock:
            former, self._held = self._held, None
            if worker:
                self._held = worker, (timer := threading.Timer(_IDLE_SECONDS, self.close))
                timer.daemon = True
                timer.start()
        if not former:
            return None
        former[1].cancel()
        return former[0]

    def take(self) -> _Worker:
        worker = self.swap(None)
        if worker and worker.process.poll() is not None:  # something else killed it
            worker.close()
            return _Worker()
        return worker or _Worker()

    def close(self, successor: _Worker | None = None) -> None:
        if worker := self.swap(successor):
            worker.close()


_spare = _Spare()
atexit.register(_spare.close)


def bounded(parse: Callable[[], T], limits: Limits = USUAL) -> T:
    """`parse` is a `partial` of a module's function. Its result or `Refusal` comes back."""
    worker, ending = _spare.take(), None
    try:
        ending, value = worker.call(parse, limits)
    finally:
        # One that has grown would leave too little room for the next file.
        if ending in ("returned", "refused") and worker.memory() < USUAL.memory // 2:
            _spare.close(successor=worker)
        else:
            worker.close()
    if ending == "returned":
        return value  # type: ignore[no-any-return]
    if ending == "failed":
        raise WorkerError(value)
    raise value if ending == "refused" else Refusal(_TOO_MUCH)
