"""Ctrl-C, and the other ways in which a program is asked to end."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Self

# `kill` and a shutdown, a closed terminal, and Ctrl-Break on Windows.
_REQUESTS_TO_END = ("SIGTERM", "SIGHUP", "SIGBREAK")
# `timeout` and shells send one request twice, and the second would cut the tidying up short.
_ECHO_SECONDS = 1.0


@contextmanager
def ending_as_ctrl_c() -> Iterator[None]:
    """A request to end does whatever Ctrl-C would do at that moment."""
    heard_at = -_ECHO_SECONDS

    def as_ctrl_c(number: int, frame: FrameType | None) -> None:
        nonlocal heard_at
        if time.monotonic() - heard_at >= _ECHO_SECONDS:
            heard_at = time.monotonic()
            handler = signal.getsignal(signal.SIGINT)
            (handler if callable(handler) else signal.default_int_handler)(number, frame)

    numbers = [getattr(signal, name) for name in _REQUESTS_TO_END if hasattr(signal, name)]
    # One that is ignored, as under `nohup`, stays so.
    taken = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, as_ctrl_c)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


class CtrlC:
    """Ctrl-C raises only once, and never while it is `held`: so what is done can be written."""

    def __init__(self) -> None:
        self.is_pressed = self._is_held = False

    def __enter__(self) -> Self:
        self._before = signal.getsignal(signal.SIGINT)
        signal.signal(signal.SIGINT, self._press)
        return self

    def __exit__(self, *exception: object) -> None:
        signal.signal(signal.SIGINT, self._before)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Ctrl-C takes effect when the block has ended."""
        self._is_held = True
        yield
        self._is_held = False
        if self.is_pressed:
            raise KeyboardInterrupt

    def disarm(self) -> None:
        """The work is over, and the rest must be finished."""
        self._is_held = True

    def _press(self, number: int, _frame: FrameType | None) -> None:
        # A script's background jobs ignore the Ctrl-C that is meant for the script.
        if self.is_pressed or (number == signal.SIGINT and self._before == signal.SIG_IGN):
            return
        self.is_pressed = True
        if not self._is_held:
            raise KeyboardInterrupt
