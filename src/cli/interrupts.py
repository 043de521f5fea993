"""Ctrl-C, and the other ways in which a program is asked to end."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Self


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
