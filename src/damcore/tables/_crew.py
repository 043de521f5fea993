"""The threads of a build, and its progress."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

_Part = TypeVar("_Part")
_Result = TypeVar("_Result")


class Stopped(Exception):
    """The build was asked to stop."""


class Crew:
    """A thread pool. Work comes in short parts, so that a stop and the progress are prompt."""

    def __init__(
        self,
        threads: int,
        on_progress: Callable[[int, str], object] | None,
        stop: threading.Event | None,
    ) -> None:
        self.threads = threads
        self._pool = ThreadPoolExecutor(threads, "damcore-tables")
        self._on_progress, self._stop = on_progress, stop
        self._name, self._positions, self._done, self._told = "", 0, 0.0, 0

    def begin(self, name: str, positions: int) -> None:
        self._name, self._positions, self._done, self._told = name, positions, 0.0, 0
        self.advance(0)

    def advance(self, share: float) -> None:
        """By this share of the task that has begun."""
        self._done = min(1.0, self._done + share)
        fresh = round(self._done * self._positions) - self._told
        self._told += fresh
        if self._on_progress:
            self._on_progress(fresh, self._name)
        if self._stop and self._stop.is_set():
            raise Stopped

    def map(
        self, work: Callable[[_Part], _Result], parts: Iterable[_Part], share: float = 0.0
    ) -> list[_Result]:
        listed, results = list(parts), []
        for result in self._pool.map(work, listed):
            results.append(result)
            self.advance(share / len(listed))
        return results

    def over(
        self, work: Callable[[int, int], _Result], size: int, step: int, share: float = 0.0
    ) -> list[_Result]:
        """`work` gets the start and the end of each stretch."""
        return self.map(lambda at: work(at, min(at + step, size)), range(0, size, step), share)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
