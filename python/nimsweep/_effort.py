"""Runs a long call so that Ctrl-C stops it.

Python handles a signal only in its main thread, between two of its own steps. So the C++ runs on
a second thread, without the GIL, while the caller's thread waits. If the wait ends in an exception,
the C++ is asked to stop, which it does where its work is kept.
"""

import functools
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import TypedDict, TypeVar

from . import _core
from ._arguments import Count, count, parsed
from ._errors import InputError, OutOfReach

# For work that only a proof would end, as on the command line.
USUAL_SECONDS = 60.0

Result = TypeVar("Result")


@dataclass(frozen=True)
class Progress:
    """How far a call has got: `done` heaps, computations or rules, as `unit` says."""

    done: int
    unit: str
    fraction: float | None
    detail: str


class Limits(TypedDict, total=False):
    """The keyword arguments that every long call takes.

    time_limit: seconds, or a text such as "2h".
    threads: by default all cores, or Slurm's allocation.
    progress: a function that is given a `Progress` several times a second, on the caller's
        thread. If it raises an exception, the call stops as it does at Ctrl-C. It cannot use the
        object that is at work.
    """

    time_limit: float | str | None
    threads: Count | None
    progress: Callable[[Progress], object] | None


default_threads = functools.cache(_core.default_threads)


def effort_of(limits: Limits, usual_seconds: float | None) -> _core.Effort:
    for name in limits.keys() - Limits.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    time, threads = limits.get("time_limit"), limits.get("threads")
    return _core.Effort(
        default_threads() if threads is None else count("--threads", threads),
        usual_seconds if time is None else parsed("--time-limit", _core.parse_seconds, time),
        limits.get("progress") is not None)


class Worker:
    """Makes the calls of one C++ object, which only one thread at a time may use."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting_threads: set[int] = set()

    @property
    def lock(self) -> threading.Lock:
        # A thread that waits for a call can come here only from that call's progress function.
        if threading.get_ident() in self._waiting_threads:
            raise InputError("progress: the function cannot use the object that is at work")
        return self._lock

    def call(self, work: Callable[[_core.Effort], Result], limits: Limits,
             usual_seconds: float | None = None) -> Result:
        effort = effort_of(limits, usual_seconds)
        show = limits.get("progress")

        def locked() -> Result:
            with self._lock:
                return work(effort)

        with self.lock:
            pass  # Another thread's call is awaited here, where Ctrl-C is heard.

        # The thread ends with the call, and OpenMP's with it. So the process can fork later.
        with ThreadPoolExecutor(1) as thread:
            try:
                self._waiting_threads.add(threading.get_ident())
                future = thread.submit(locked)
                while not wait([future], timeout=0.1).done:
                    if show and (now := effort.news()):
                        show(Progress(now.done, now.unit, now.fraction, now.detail))
            finally:
                effort.stop()
                self._waiting_threads.discard(threading.get_ident())
        return future.result()


def stopped_short(reached: int, reason: str) -> OutOfReach:
    limit = "the methods for this game" if reason in ("max_heap", "proof") else reason
    return OutOfReach(f"stopped after heap {reached}, at the limit of {limit}", reason)
