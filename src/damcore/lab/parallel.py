"""Running jobs on local processes or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Self, TypeVar

from damcore_support.checks import whole_number
from damcore_support.machine import usable_cores

if TYPE_CHECKING:
    from damcore_support.processes import Backend

__all__ = ["Workers"]

MAX_JOBS = 1024

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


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
        self._backend: Backend | None = None
        if scheduler is not None:
            from ._cluster import Cluster

            self._backend = Cluster(scheduler, jobs)
        elif (count := jobs or usable_cores()) > 1:
            from damcore_support.processes import Processes

            self._backend = Processes(count)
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
        from damcore_support.processes import results  # slow to import

        self._backend.cancel()
        try:
            for result in results(self._backend, function, jobs, ordered):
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
