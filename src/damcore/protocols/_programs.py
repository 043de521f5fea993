"""Other engines as processes: starting them, their lines of text, and ending them."""

import os
import queue
import re
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import weakref
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import IO, NamedTuple, Self

from damcore_support.catalogue import _, cause_of, joined
from damcore_support.checks import quoted, without_controls
from damcore_support.files import PathLike

from ..engine._run import WAIT_SLICE
from ._lines import plain_ascii, read_lines, start_thread

EXIT_SECONDS = 0.5
# An engine that writes faster than we read is blocked after so many lines.
MAX_WAITING_LINES = 1000


class Command(NamedTuple):
    words: tuple[str, ...]
    folder: str | None

    @classmethod
    def read(cls, command: PathLike | Sequence[PathLike], folder: PathLike | None) -> Self:
        """Text is split as a shell would, but no shell runs it. A lone path needs no quotes."""
        if isinstance(command, str) and not os.path.isfile(command):
            words = _split(command)
        elif isinstance(command, str | os.PathLike):
            words = [os.fspath(command)]
        else:
            words = [os.fspath(word) for word in command]
        if not words:
            raise ValueError(_("the engine's command is empty"))
        return cls((os.path.expanduser(words[0]), *words[1:]), os.fspath(folder or "") or None)

    @property
    def name(self) -> str:
        return os.path.basename(self.words[0])


def _split(text: str, keeps_backslashes: bool = sys.platform == "win32") -> list[str]:
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if keeps_backslashes:  # there they are part of a path, and so is a quote inside a word
        words.escape = ""
        words.quotes = "\"'" if re.search(r"(?<!\S)'", text) else '"'
    try:
        return list(words)
    except ValueError as error:
        message = _("cannot read the command {text}: {error}", text=quoted(text), error=error)
        raise ValueError(message) from None


class Reply(NamedTuple):
    command: str
    rest: str
    arrived: float  # by `perf_counter`


class EngineProcess:
    """The process ends with `end`, with this object, or with Python. Any thread may send."""

    def __init__(self, command: Command, name: str, is_heard: bool = True) -> None:
        """Unless it `is_heard`, its standard output is dropped."""
        self._name = name
        self._process = process = _start(command, is_heard)
        self._replies: queue.Queue[Reply | None] = queue.Queue(MAX_WAITING_LINES)
        self._last_error_line: deque[str] = deque(maxlen=1)
        self._sending = threading.Lock()
        ended = threading.Event()
        # Neither this nor the threads may refer to `self`, or it would never be dropped.
        self.end = weakref.finalize(self, _end, process, ended)
        self._error_reader = start_thread(_keep_last, process.stderr, self._last_error_line)
        if is_heard:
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

    def require_no_crash(self) -> None:
        if self._process.poll():
            raise self._gone()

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


def _pass_on(output: IO[bytes], replies: queue.Queue[Reply | None], ended: threading.Event) -> None:
    def put(reply: Reply | None) -> None:
        while not ended.is_set():
            with suppress(queue.Full):
                return replies.put(reply, timeout=WAIT_SLICE)
        return None

    with output, suppress(ValueError):  # an endless line: the engine counts as gone
        for text, _is_whole in read_lines(output):
            command, *rest = without_controls(text).split(None, 1)
            put(Reply(command, "".join(rest), perf_counter()))
    put(None)


def _keep_last(errors: IO[bytes], last: deque[str]) -> None:
    with errors, suppress(ValueError):
        last.extend(plain_ascii(text[:200]) for text, _is_whole in read_lines(errors))


def _start(command: Command, is_heard: bool) -> "subprocess.Popen[bytes]":
    """A command that cannot start at all is a ValueError: no fault of the engine's."""
    program, *arguments = command.words
    folder = command.folder and os.path.expanduser(command.folder)
    if folder and not os.path.isdir(folder):
        message = _("cannot start {program}: there is no folder {folder}")
        raise ValueError(message.format(program=program, folder=folder))
    found = shutil.which(program) or (folder and shutil.which(os.path.join(folder, program)))
    try:
        return subprocess.Popen(
            [os.path.abspath(found) if found else program, *arguments],
            cwd=folder or (_home_of(found) if found else None),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE if is_heard else subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            # Out of the reach of Ctrl-C, which would look like a crash.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        message = _("cannot start {program}: {cause}", program=program, cause=cause_of(error))
        raise ValueError(message) from None


def _end(process: "subprocess.Popen[bytes]", ended: threading.Event) -> None:
    """With everything that it has started."""
    ended.set()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:  # Windows has no group that could be killed at once
        import psutil

        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.Error):
                    child.kill()
    process.kill()
    process.wait()
    with suppress(OSError):
        assert process.stdin is not None
        process.stdin.close()


def _home_of(program: str) -> Path | None:
    """An engine such as Scan runs only in the folder that has its `scan.ini` and its data."""
    settings = Path(program).resolve().with_suffix(".ini")
    return settings.parent if settings.is_file() and not os.path.isfile(settings.name) else None
