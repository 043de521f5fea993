"""Jobs on a Dask cluster. The scheduler itself reruns the jobs of a worker that is lost."""

import queue
import time
import warnings
from contextlib import suppress
from importlib import import_module
from typing import Any

from damcore_support.catalogue import _
from damcore_support.checks import quoted
from damcore_support.processes import Task, Threads

CONNECT_SECONDS = 5
RECOUNT_SECONDS = 2
# One job runs while the next one travels.
JOBS_PER_THREAD = 2


class Cluster(Threads):
    """The threads of Dask's workers, who may come and go."""

    def __init__(self, address: str, most_jobs: int | None) -> None:
        super().__init__(1)
        self._address, self._most_jobs = address.strip(), most_jobs
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        if not self._address:  # Dask would start a cluster of its own
            raise ValueError(_("the scheduler's address is empty: write it like tcp://host:8786"))
        try:
            self._dask = dask = import_module("distributed")
            self._client = dask.Client(self._address, timeout=CONNECT_SECONDS, set_as_default=False)
        except ImportError:
            raise ValueError(_("a scheduler needs Dask: pip install 'damcore[cluster]'")) from None
        except OSError:
            message = _("no Dask scheduler answers at {address}", address=quoted(address))
            raise ConnectionError(message) from None
        except (ValueError, TypeError, RuntimeError) as error:
            message = _("{address} is not a scheduler's address like tcp://host:8786: {error}")
            raise ValueError(message.format(address=quoted(address), error=error)) from None
        if not self._count_threads():
            message = _("waiting for a worker to join {address}", address=address)
            warnings.warn(message, stacklevel=3)

    def close(self) -> None:
        self._drop_tasks()
        self._client.close()

    def _drop_tasks(self) -> None:
        while self._tasks:
            future: Any = self._tasks.popitem()[0]
            future.release()

    def _start(self, task: Task) -> None:
        self._require(self._client.status == "running")
        future = self._client.submit(task.call, pure=False)
        self._tasks[future] = task
        future.add_done_callback(self._finished.put)

    def _first_done(self) -> Any:
        future: Any = None
        while future not in self._tasks:  # cancelled jobs also report here
            if time.monotonic() > self._counted_at + RECOUNT_SECONDS:
                self._count_threads()
            with suppress(queue.Empty):
                future = self._finished.get(timeout=1)
        self._require(not future.cancelled())
        if isinstance(future.exception(), self._dask.KilledWorker):
            message = _("several workers died on job {number}")
            raise ChildProcessError(message.format(number=self._tasks[future].number + 1))
        return future

    def _count_threads(self) -> int:
        threads = None
        with suppress(OSError):
            if self._client.status == "running":
                threads = sum(self._client.nthreads().values())
        self._require(threads is not None)
        self._count = self._most_jobs or JOBS_PER_THREAD * (threads or 1)
        self._counted_at = time.monotonic()
        return threads or 0

    def _require(self, is_connected: bool) -> None:
        if not is_connected:
            message = _("lost the Dask scheduler at {address}", address=quoted(self._address))
            raise ConnectionError(message)
