"""Jobs side by side: in processes that can be ended in mid-job and never outlive us, or threads."""

import itertools
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent import futures
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from .catalogue import _

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

ATTEMPTS = 3
# For a job that is being ended to run its `finally` blocks.
GRACE_SECONDS = 1.0
# How many results per worker may wait for an earlier one, when order matters.
_WAITING_PER_WORKER = 8

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


class Backend(Protocol):
    def capacity(self) -> int:
        """How many jobs to have under way."""

    def submit(self, number: int, function: Callable[[Any], Any], job: Any) -> None: ...

    def collect(self) -> tuple[int, Any]:
        """Wait for a job: its number and its result. Raises what the job raised."""

    def cancel(self) -> None:
        """Drop the jobs under way."""

    def close(self) -> None: ...


def results(
    backend: Backend, function: Callable[[_Job], _Result], jobs: Iterable[_Job], ordered: bool
) -> Generator[_Result, None, None]:
    """`function(job)` for each job. They are read only a little ahead, so they may be endless."""
    numbered = enumerate(jobs)
    running = delivered = 0
    waiting: dict[int, _Result] = {}
    while True:
        # Topped up before a result is handed out, so that no worker waits for the caller.
        capacity = backend.capacity()
        if len(waiting) < _WAITING_PER_WORKER * capacity:
            for number, job in itertools.islice(numbered, max(capacity - running, 0)):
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


class _Task(NamedTuple):
    number: int
    function: Callable[[Any], Any]
    job: Any
    attempt: int = 1


class Threads:
    """A thread cannot be killed: tell the jobs to stop before `close`, which waits for them."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._pool: futures.Executor | None = None
        self._tasks: dict[futures.Future[Any], _Task] = {}

    def capacity(self) -> int:
        return self._count

    def submit(self, number: int, function: Callable[[Any], Any], job: Any) -> None:
        self._start(_Task(number, function, job))

    def collect(self) -> tuple[int, Any]:
        future = self._first_done()
        return self._tasks.pop(future).number, future.result()

    def cancel(self) -> None:
        if self._tasks:
            self.close()

    def close(self) -> None:
        pool, self._pool, self._tasks = self._pool, None, {}
        if pool:
            self._end(pool)

    def _start(self, task: _Task) -> None:
        self._pool = self._pool or futures.ThreadPoolExecutor(self._count)
        self._tasks[self._pool.submit(task.function, task.job)] = task

    def _end(self, pool: futures.Executor) -> None:
        pool.shutdown(cancel_futures=True)

    def _first_done(self) -> futures.Future[Any]:
        # In slices, because on Windows Ctrl-C cannot interrupt the wait.
        while not (done := futures.wait(self._tasks, 0.2, futures.FIRST_COMPLETED).done):
            pass
        return min(done, key=lambda future: self._tasks[future].number)


class Processes(Threads):
    """Workers start when there is a job for them. When one dies, the jobs under way run again."""

    def __init__(self, count: int) -> None:
        # Windows cannot wait for more processes at once.
        super().__init__(min(count, 61) if sys.platform == "win32" else count)
        self._workers: list[BaseProcess] = []

    def collect(self) -> tuple[int, Any]:
        while isinstance(
            (future := self._first_done()).exception(), futures.BrokenExecutor | SystemExit
        ):
            if (task := self._tasks[future]).attempt == ATTEMPTS:
                message = _("{count} worker processes died on job {number} or one beside it")
                raise ChildProcessError(message.format(count=ATTEMPTS, number=task.number + 1))
            self._restart()
        return self._tasks.pop(future).number, future.result()

    def _restart(self) -> None:
        done = {f: task for f, task in self._tasks.items() if f.done() and not f.exception()}
        lost = [task for future, task in self._tasks.items() if future not in done]
        self.close()
        self._tasks = done
        for task in lost:
            self._start(task._replace(attempt=task.attempt + 1))

    def _start(self, task: _Task) -> None:
        self._pool = self._pool or self._new_pool()
        try:
            with _interrupts_held_back():
                future = self._pool.submit(_run, task.function, task.job)
        except futures.BrokenExecutor as error:  # a worker died while it was idle
            future = futures.Future()
            future.set_exception(error)
        self._tasks[future] = task

    def _new_pool(self) -> futures.Executor:
        from multiprocessing import resource_tracker
        from multiprocessing.context import SpawnContext, SpawnProcess

        def new_worker(**arguments: Any) -> SpawnProcess:
            self._workers.append(worker := SpawnProcess(**arguments))
            return worker

        if sys.platform != "win32":
            # If we are killed, this process clears the pool's semaphores; it need not say so.
            sys.warnoptions.append("ignore:resource_tracker")
            resource_tracker.ensure_running()
            sys.warnoptions.pop()
        # Forking would copy locks that search threads hold. An executor has no way to kill its
        # workers before Python 3.14, so we note them as they are made.
        context: Any = SpawnContext()
        context.Process = new_worker
        return futures.ProcessPoolExecutor(self._count, context, _prepare_worker)

    def _end(self, pool: futures.Executor) -> None:
        from multiprocessing.connection import wait

        workers, self._workers = [worker for worker in self._workers if worker.pid], []
        pool.shutdown(wait=False, cancel_futures=True)
        deadline = time.monotonic() + GRACE_SECONDS
        try:
            for worker in workers:
                worker.terminate()
            for worker in workers:
                wait([worker.sentinel], max(deadline - time.monotonic(), 0))
        finally:
            for worker in workers:
                _kill_group(worker.pid or 0)
                worker.kill()
                worker.join()


@contextmanager
def _interrupts_held_back() -> Iterator[None]:
    """A process started here inherits the mask, so Ctrl-C cannot make it print a traceback."""
    if sys.platform == "win32":
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _kill_group(pid: int) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # a worker has no group of its own in its first moments
            os.killpg(pid, signal.SIGKILL)


# What follows runs in the workers.
_is_working = _is_ending = False


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _end_job)
    sys.stdout = sys.stderr  # what a job prints is no result
    if sys.platform != "win32":
        os.setsid()  # so that the programs a job has started end with the worker
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _run(function: Callable[[_Job], _Result], job: _Job) -> _Result:
    global _is_working
    try:
        _is_working = True
        if _is_ending:
            sys.exit()
        return function(job)
    finally:
        _is_working = False


def _end_job(*signal_and_frame: object) -> None:
    """Never while a result is being sent: the parent would wait for ever for the other half."""
    global _is_ending
    was_ending, _is_ending = _is_ending, True
    if _is_working and not was_ending:
        sys.exit()


def _end_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
        _kill_group(os.getpid())
