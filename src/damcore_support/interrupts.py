"""Ctrl-C, and the other ways in which a program is asked to end."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

# `kill` and a shutdown, a closed terminal, and Ctrl-Break on Windows.
_REQUESTS_TO_END = [s for s in signal.Signals if s.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
# `timeout` and shells send one request twice, and the second would cut the tidying up short.
_ECHO_SECONDS = 1.0


@contextmanager
def ending_as_ctrl_c() -> Iterator[None]:
    """A request to end does whatever Ctrl-C would do at that moment."""
    heard_at = -_ECHO_SECONDS

    def as_ctrl_c(number: int, frame: Any) -> None:
        nonlocal heard_at
        if time.monotonic() - heard_at >= _ECHO_SECONDS:
            heard_at = time.monotonic()
            handler = signal.getsignal(signal.SIGINT)
            (handler if callable(handler) else signal.default_int_handler)(number, frame)

    with _handled(_REQUESTS_TO_END, as_ctrl_c):
        yield


@contextmanager
def uninterrupted() -> Iterator[list[int]]:
    """Ctrl-C and a request to end take effect when the block has ended.

    Gives the signals that have come, by which a long block can tell that it should stop.
    """
    came: list[int] = []
    try:
        with _handled([signal.SIGINT, *_REQUESTS_TO_END], lambda number, _: came.append(number)):
            yield came
    finally:
        if came:
            signal.raise_signal(came[0])


@contextmanager
def _handled(numbers: list[signal.Signals], handler: Callable[[int, Any], None]) -> Iterator[None]:
    # A signal that is ignored, as under `nohup`, stays so. None is a handler from outside Python.
    is_main = threading.current_thread() is threading.main_thread()  # the only one they interrupt
    before = {n: signal.getsignal(n) for n in numbers if is_main}
    before = {n: old for n, old in before.items() if old not in (None, signal.SIG_IGN)}
    try:
        for number in before:
            signal.signal(number, handler)
        yield
    finally:
        for number, old in before.items():
            signal.signal(number, old)
