"""Local worker processes that can be ended in the middle of a job, and never outlive us."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple

ATTEMPTS = 3
# For a job that is being ended to run its `finally` blocks.
GRACE_SECONDS = 1.0


class _Task(NamedTuple):
    number: int
    pickled_call: bytes
    attempt: int = 1


class _Worker:
    def __init__(self) -> None:
        # Forking would copy locks that search threads hold.
        context = multiprocessing.get_context("spawn")
        self.pipe, their_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(their_end,), daemon=True)
        with their_end, _interrupts_held_back():
            self._process.start()

    def ask_to_end(self) -> None:
        self._process.terminate()

    def kill(self, grace: float = 0) -> None:
        wait([self._process.sentinel], grace)
        if sys.platform != "win32" and self._process.pid:
            with suppress(OSError):  # it has no group of its own in its first moments
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.join()
        self.pipe.close()


class Processes:
    """Workers start when there is a job for them."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._idle: list[_Worker] = []
        self._busy: dict[_Worker, _Task] = {}

    def capacity(self) -> int:
        return self._count

    def submit(self, number: int, function: Callable[[Any], Any], job: Any) -> None:
        self._assign(_Task(number, pickle.dumps((function, job))))

    def collect(self) -> tuple[int, Any]:
        while True:
            ready = wait([worker.pipe for worker in self._busy])
            worker = next(worker for worker in self._busy if worker.pipe in ready)
            try:
                answer = worker.pipe.recv_bytes()
            except (EOFError, OSError):
                self._replace(worker)
                continue
            self._idle.append(worker)
            number = self._busy.pop(worker).number
            result, error = pickle.loads(answer)
            if error:
                raise error
            return number, result

    def cancel(self) -> None:
        for worker in self._busy:
            worker.ask_to_end()
        deadline = time.monotonic() + GRACE_SECONDS
        while self._busy:
            self._busy.popitem()[0].kill(max(deadline - time.monotonic(), 0))

    def close(self) -> None:
        self.cancel()
        while self._idle:
            self._idle.pop().kill()

    def _assign(self, task: _Task) -> None:
        worker = self._idle.pop() if self._idle else _Worker()
        self._busy[worker] = task
        with suppress(OSError):  # `collect` finds out that the worker is gone
            worker.pipe.send_bytes(task.pickled_call)

    def _replace(self, worker: _Worker) -> None:
        task = self._busy.pop(worker)
        worker.kill()
        if task.attempt == ATTEMPTS:
            raise ChildProcessError(f"{ATTEMPTS} worker processes died on job {task.number + 1}")
        self._assign(task._replace(attempt=task.attempt + 1))


@contextmanager
def _interrupts_held_back() -> Iterator[None]:
    """A process started here inherits the mask, so Ctrl-C cannot make it print a traceback."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it resets the mask
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        # A group of its own, so that the programs a job has started end with the worker.
        os.setsid()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError, SystemExit):
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))
    _end()


def _answer(pickled_call: bytes) -> bytes:
    try:
        function, job = pickle.loads(pickled_call)
        return pickle.dumps((function(job), None))
    except Exception as error:
        error.add_note(f"In the worker process:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    _end()


def _end() -> None:
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)
