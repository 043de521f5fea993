"""Jobs on a Dask cluster. The scheduler itself reruns the jobs of a worker that is lost."""

import queue
import time
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from importlib import import_module
from typing import Any

from damcore_support.catalogue import _
from damcore_support.checks import quoted

CONNECT_SECONDS = 5
RECOUNT_SECONDS = 2
# One job runs while the next one travels.
JOBS_PER_THREAD = 2


class Cluster:
    def __init__(self, address: str, most_jobs: int | None) -> None:
        self._dask = _import_dask()
        self._address = address = address.strip()
        self._most_jobs = most_jobs
        self._numbers: dict[Any, int] = {}
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        if not address:  # Dask would start a cluster of its own
            raise ValueError(_("the scheduler's address is empty: write it like tcp://host:8786"))
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except OSError:
            message = _("no Dask scheduler answers at {address}", address=quoted(address))
            raise ConnectionError(message) from None
        except (ValueError, TypeError, RuntimeError) as error:
            message = _("{address} is not a scheduler's address like tcp://host:8786: {error}")
            raise ValueError(message.format(address=quoted(address), error=error)) from None
        self._count_threads()
        if not self._threads:
            warnings.warn(
                _("waiting for a worker to join {address}", address=address), stacklevel=3
            )

    def capacity(self) -> int:
        if time.monotonic() > self._counted_at + RECOUNT_SECONDS:
            self._count_threads()
        return self._most_jobs or JOBS_PER_THREAD * max(self._threads, 1)

    def submit(self, number: int, function: Callable[[Any], Any], job: Any) -> None:
        self._require_connection()
        future = self._client.submit(_Call(function, job), pure=False)
        self._numbers[future] = number
        future.add_done_callback(self._finished.put)

    def collect(self) -> tuple[int, Any]:
        future = None
        while future not in self._numbers:  # cancelled jobs also report here
            self._require_connection()
            with suppress(queue.Empty):
                future = self._finished.get(timeout=1)
        assert future is not None
        number = self._numbers.pop(future)
        try:
            return number, future.result()
        except self._dask.KilledWorker:
            message = _("several workers died on job {number}", number=number + 1)
            raise ChildProcessError(message) from None
        except CancelledError:
            raise self._lost() from None

    def cancel(self) -> None:
        while self._numbers:
            self._numbers.popitem()[0].release()

    def close(self) -> None:
        self.cancel()
        self._client.close()

    def _count_threads(self) -> None:
        self._require_connection()
        try:
            self._threads: int = sum(self._client.nthreads().values())
        except OSError:
            raise self._lost() from None
        self._counted_at = time.monotonic()

    def _require_connection(self) -> None:
        if self._client.status != "running":
            raise self._lost()

    def _lost(self) -> ConnectionError:
        return ConnectionError(
            _("lost the Dask scheduler at {address}", address=quoted(self._address))
        )


class _Call:
    """Hides a job from Dask, which would take apart its lists and tuples in search of tasks."""

    def __init__(self, function: Callable[[Any], Any], job: Any) -> None:
        self._function, self._job = function, job

    def __call__(self) -> Any:
        return self._function(self._job)


def _import_dask() -> Any:
    try:
        return import_module("distributed")
    except ImportError:
        raise ValueError(_("a scheduler needs Dask: pip install 'damcore[cluster]'")) from None
