"""Numbered tasks, side by side."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator
from concurrent import futures
from typing import TypeVar

T = TypeVar("T")


def in_order(
    task: Callable[[int], T], count: int, jobs: int, in_processes: bool, hurry: Callable[[], None]
) -> Generator[T, None, None]:
    """`task(0)`, `task(1)` and so on, `jobs` at a time.

    When it ends early, tasks that have not started are dropped, and `hurry` tells the others.
    """
    if jobs == 1:
        yield from map(task, range(count))
        return
    pool = _processes(jobs) if in_processes else futures.ThreadPoolExecutor(jobs)
    waiting: deque[futures.Future[T]] = deque()
    try:
        for number in range(count):
            waiting.append(pool.submit(task, number))
            if len(waiting) > 2 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except futures.BrokenExecutor as error:
        raise ChildProcessError("a player's process ended without a word") from error
    finally:
        hurry()
        pool.shutdown(cancel_futures=True)


def _processes(jobs: int) -> futures.Executor:
    import multiprocessing

    return futures.ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, with no traceback.
    sys.stdout = sys.stderr  # What a player prints is no result.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
