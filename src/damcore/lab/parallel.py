"""Running jobs on local processes or on a Dask cluster."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol, Self, TypeVar

from damcore_support.checks import whole_number
from damcore_support.machine import usable_cores

__all__ = ["MAX_JOBS", "Workers", "usable_cores"]

MAX_JOBS = 1024
# How many results per worker may wait for an earlier one, when order matters.
_WAITING_PER_WORKER = 8

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


class _Backend(Protocol):
    def capacity(self) -> int:
        """How many jobs to have under way."""

    def submit(self, number: int, function: Callable[[Any], Any], job: Any) -> None: ...

    def collect(self) -> tuple[int, Any]:
        """Wait for a job: its number and its result. Raises what the job raised."""

    def cancel(self) -> None:
        """Drop the jobs under way."""

    def close(self) -> None: ...


class Workers:
    """`jobs` local processes (default: one per core), or the Dask cluster at `scheduler`.

        with Workers(jobs=4) as workers:
            for game in workers.map(play, openings):
                ...

    One local job at a time runs in this process. On a cluster, `jobs` caps the jobs under way,
    and jobs may share a process as threads. Leaving the block, also by `break` or Ctrl-C, drops
    the unfinished jobs. A script needs the usual `if __name__ == "__main__":` guard.
    """

    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        if jobs is not None:
            jobs = whole_number("jobs", jobs, 1, MAX_JOBS)
        self._backend = _open_backend(jobs, scheduler)
        self._current: object = None

    def map(
        self, function: Callable[[_Job], _Result], jobs: Iterable[_Job], *, ordered: bool = False
    ) -> Iterator[_Result]:
        """`function(job)` for each job, as they finish or, if `ordered`, in the order of `jobs`.

        The function, the jobs and the results must pickle. `jobs` is read only a little ahead, so
        it may be endless. The job of a lost worker runs again. A new `map` ends the one before.
        """
        self._current = this_map = object()
        if self._backend is None:
            yield from map(function, jobs)
            return
        self._backend.cancel()
        try:
            for result in _results(self._backend, function, enumerate(jobs), ordered):
                yield result
                if self._current is not this_map:
                    return
        finally:
            if self._current is this_map:
                self._backend.cancel()

    def close(self) -> None:
        self._current = None
        if self._backend:
            self._backend.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _open_backend(jobs: int | None, scheduler: str | None) -> _Backend | None:
    if scheduler is not None:
        from ._cluster import Cluster

        return Cluster(scheduler, jobs)
    if (count := jobs or usable_cores()) == 1:
        return None
    from ._processes import Processes

    return Processes(count)


def _results(
    backend: _Backend,
    function: Callable[[Any], Any],
    jobs: Iterator[tuple[int, Any]],
    ordered: bool,
) -> Iterator[Any]:
    running = delivered = 0
    waiting: dict[int, Any] = {}
    while True:
        # Topped up before a result is handed out, so that no worker waits for the caller.
        capacity = backend.capacity()
        if len(waiting) < _WAITING_PER_WORKER * capacity:
            for number, job in itertools.islice(jobs, max(capacity - running, 0)):
                backend.submit(number, function, job)
                running += 1
        if delivered in waiting:
            yield waiting.pop(delivered)
            delivered += 1
        elif running:
            number, result = backend.collect()
            waiting[number if ordered else delivered] = result
            running -= 1
        else:
            return
