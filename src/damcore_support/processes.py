"""Jobs side by side: in processes that can be ended in mid-job and never outlive us, or threads."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent import futures
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from multiprocessing import connection, parent_process, resource_tracker
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any, NamedTuple, TypeVar

from .catalogue import _

ATTEMPTS = 3
# For a job that is being ended to run its `finally` blocks.
GRACE_SECONDS = 1.0
# How many results per worker may wait for an earlier one, when order matters.
_WAITING_PER_WORKER = 8

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


class Task(NamedTuple):
    number: int
    call: Callable[[], Any]
    attempt: int = 1


class Threads:
    """A thread cannot be killed: tell the jobs to stop before `close`, which waits for them."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._pool: futures.Executor | None = None
        self._tasks: dict[futures.Future[Any], Task] = {}

    def map(
        self, function: Callable[[_Job], _Result], jobs: Iterable[_Job], ordered: bool
    ) -> Generator[_Result, None, None]:
        """`function(job)` for each job. They are read only a little ahead, so may be endless.

        A job's error is raised in the place of its result.
        """
        if self._tasks:  # of a `map` that was left early
            self._drop_tasks()
        numbered, delivered, waiting = enumerate(jobs), 0, dict[int, futures.Future[_Result]]()
        while True:
            # Topped up before a result is handed out, so that no worker waits for the caller.
            if len(waiting) < _WAITING_PER_WORKER * self._count:
                for number, job in islice(numbered, max(self._count - len(self._tasks), 0)):
                    self._start(Task(number, partial(function, job)))
            if delivered in waiting:
                yield waiting.pop(delivered).result()
                delivered += 1
            elif self._tasks:
                future = self._first_done()
                number = self._tasks.pop(future).number
                waiting[number if ordered else delivered] = future
            else:
                return

    def close(self) -> None:
        self._drop_tasks()

    def _drop_tasks(self) -> None:
        pool, self._pool, self._tasks = self._pool, None, {}
        if pool:
            self._end(pool)

    def _start(self, task: Task) -> None:
        self._pool = self._pool or futures.ThreadPoolExecutor(self._count)
        self._tasks[self._pool.submit(task.call)] = task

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
        self._workers: list[SpawnProcess] = []

    def _first_done(self) -> futures.Future[Any]:
        while True:
            future = super()._first_done()
            if not isinstance(future.exception(), futures.BrokenExecutor | SystemExit):
                return future
            if (task := self._tasks[future]).attempt == ATTEMPTS:
                message = _("{count} worker processes died on job {number} or one beside it")
                raise ChildProcessError(message.format(count=ATTEMPTS, number=task.number + 1))
            done = {f: task for f, task in self._tasks.items() if f.done() and not f.exception()}
            lost = [task for f, task in self._tasks.items() if f not in done]
            self._drop_tasks()
            self._tasks = done
            for task in lost:
                self._start(task._replace(attempt=task.attempt + 1))

    def _start(self, task: Task) -> None:
        self._pool = self._pool or self._new_pool()
        try:
            with _interrupts_held_back():
                future = self._pool.submit(_run, task.call)
        except futures.BrokenExecutor as error:  # a worker died while it was idle
            future = futures.Future()
            future.set_exception(error)
        self._tasks[future] = task

    def _new_pool(self) -> futures.Executor:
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
        workers, self._workers = [worker for worker in self._workers if worker.pid], []
        pool.shutdown(wait=False, cancel_futures=True)
        deadline = time.monotonic() + GRACE_SECONDS
        try:
            for worker in workers:
                worker.terminate()
            for worker in workers:
                connection.wait([worker.sentinel], max(deadline - time.monotonic(), 0))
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


def _run(call: Callable[[], _Result]) -> _Result:
    global _is_working
    try:
        _is_working = True
        if _is_ending:
            sys.exit()
        return call()
    finally:
        _is_working = False


def _end_job(*signal_and_frame: object) -> None:
    """Never while a result is being sent: the parent would wait for ever for the other half."""
    global _is_ending
    was_ending, _is_ending = _is_ending, True
    if _is_working and not was_ending:
        sys.exit()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
        _kill_group(os.getpid())
