"""Running jobs on local processes or on a Dask cluster."""

from collections.abc import Callable, Generator, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self, TypeVar

from damcore_support.checks import whole_number
from damcore_support.machine import usable_cores

if TYPE_CHECKING:
    from damcore_support.processes import Threads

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
        self._pool: Threads | None = None
        if scheduler is not None:
            from ._cluster import Cluster

            self._pool = Cluster(scheduler, jobs)
        elif (count := jobs or usable_cores()) > 1:
            from damcore_support.processes import Processes  # slow to import

            self._pool = Processes(count)
        self._results: Generator[Any, None, None] | None = None

    def map(
        self, function: Callable[[_Job], _Result], jobs: Iterable[_Job], *, ordered: bool = False
    ) -> Iterator[_Result]:
        """`function(job)` for each job, as they finish or, if `ordered`, in the order of `jobs`.

        The function, the jobs and the results must pickle. `jobs` is read only a little ahead, so
        it may be endless. The job of a lost worker runs again. A new `map` ends the one before.
        """
        if self._pool is None:
            return map(function, jobs)
        if self._results:
            self._results.close()
        self._results = self._pool.map(function, jobs, ordered)
        return self._results

    def close(self) -> None:
        if self._pool:
            self._pool.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
