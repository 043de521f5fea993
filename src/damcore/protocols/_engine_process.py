"""Another engine's process, as lines of text in both directions."""

import queue
import subprocess
import threading
import weakref
from collections import deque
from contextlib import suppress
from time import perf_counter
from typing import IO, NamedTuple

from damcore_support.catalogue import _, joined

from ..engine._run import WAIT_SLICE
from ._lines import plain_ascii, read_lines, start_thread, without_controls
from ._programs import Command, end, start

EXIT_SECONDS = 0.5
# An engine that writes faster than we read is blocked after so many lines.
MAX_WAITING_LINES = 1000


class Reply(NamedTuple):
    command: str
    rest: str
    arrived: float  # by `perf_counter`


class EngineProcess:
    """The process ends with `end`, with this object, or with Python. Any thread may send."""

    def __init__(self, command: Command, name: str) -> None:
        self._name = name
        self._process = process = start(command, subprocess.PIPE)
        self._replies: queue.Queue[Reply | None] = queue.Queue(MAX_WAITING_LINES)
        self._last_error_line: deque[str] = deque(maxlen=1)
        self._sending = threading.Lock()
        ended = threading.Event()
        # Neither this nor the threads may refer to `self`, or it would never be dropped.
        self.end = weakref.finalize(self, _end, process, ended)
        self._error_reader = start_thread(_keep_last, process.stderr, self._last_error_line)
        start_thread(_pass_on, process.stdout, self._replies, ended)

    def send(self, *lines: str) -> None:
        """If the engine has gone, the next `receive` says so."""
        assert self._process.stdin is not None
        with self._sending, suppress(OSError, ValueError):
            self._process.stdin.write("".join(f"{line}\n" for line in lines).encode())
            self._process.stdin.flush()

    def receive(self, deadline: float) -> Reply | None:
        """None if nothing came before the deadline. ChildProcessError if the engine has gone."""
        while True:
            left = deadline - perf_counter()
            try:
                reply = self._replies.get(timeout=min(max(left, 0), WAIT_SLICE))
            except queue.Empty:
                if left <= 0:
                    return None
                continue
            if reply is None:
                raise self._gone()
            return reply

    def skip_unread(self) -> None:
        """What an engine says between searches must not be taken for its next answer."""
        for _line in range(self._replies.qsize()):
            self.receive(0)

    def quit(self) -> None:
        try:
            self.send("quit")
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(EXIT_SECONDS)
        finally:
            self.end()

    def _gone(self) -> ChildProcessError:
        try:
            status = self._process.wait(EXIT_SECONDS)
            fate = _("{name} exited with status {status}", name=self._name, status=status)
        except subprocess.TimeoutExpired:
            fate = _("{name} closed its output", name=self._name)
        self._error_reader.join(EXIT_SECONDS)
        return ChildProcessError(joined(": ", [fate, *self._last_error_line]))


def _end(process: "subprocess.Popen[bytes]", ended: threading.Event) -> None:
    ended.set()
    end(process)


def _pass_on(output: IO[bytes], replies: queue.Queue[Reply | None], ended: threading.Event) -> None:
    def put(reply: Reply | None) -> None:
        while not ended.is_set():
            with suppress(queue.Full):
                return replies.put(reply, timeout=WAIT_SLICE)
        return None

    with output, suppress(ValueError):  # an endless line: the engine counts as gone
        for line in read_lines(output):
            command, *rest = without_controls(line.text).split(None, 1)
            put(Reply(command, "".join(rest), perf_counter()))
    put(None)


def _keep_last(errors: IO[bytes], last: deque[str]) -> None:
    with errors, suppress(ValueError):
        last.extend(plain_ascii(line.text[:200]) for line in read_lines(errors))
