"""Lines of text to and from another program."""

import os
import stat
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO

from damcore_support.catalogue import _

MAX_LINE = 1 << 17  # bytes; enough for a game of 15,000 plies
TOO_LONG = _("the line is longer than {most:,} bytes", most=MAX_LINE)
ENDLESS_LINE = 1 << 26  # a line that is too long is skipped, up to so many bytes
WAKE_UP_SECONDS = 0.1


def engine_version() -> str:
    from importlib.metadata import version  # slow to import

    return version("damcore")


def start_thread(work: Callable[..., object], *arguments: object) -> threading.Thread:
    """Raises ValueError if the system refuses."""
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    try:
        thread.start()
    except RuntimeError:
        message = _("the system cannot start another thread: ask for fewer threads or jobs")
        raise ValueError(message) from None
    return thread


def read_lines(stream: IO[bytes]) -> Iterator[tuple[str, bool]]:
    """Each line that is not blank, and whether it is whole. An endless one is a ValueError."""
    with suppress(OSError):
        while data := stream.readline(MAX_LINE + 1):
            is_whole, skipped = not _is_cut_short(data), 0
            # Windows shells add a byte order mark, or send UTF-16.
            text = data.replace(b"\0", b"").decode(errors="replace").lstrip("\ufeff\ufffd").strip()
            if text or not is_whole:
                yield text or "?", is_whole
            while _is_cut_short(data):
                data = stream.readline(MAX_LINE + 1)
                if (skipped := skipped + len(data)) > ENDLESS_LINE:
                    message = _("a line has not ended after {size:,} bytes", size=ENDLESS_LINE)
                    raise ValueError(message)


def _is_cut_short(data: bytes) -> bool:
    return len(data) > MAX_LINE and not data.endswith(b"\n")


def plain_ascii(text: str) -> str:
    """On one line, and readable whatever encoding the other side assumes."""
    return "".join(c if " " <= c <= "~" else "?" for c in " ".join(text.split()))


class LineWriter:
    """Any thread may write. When the other side has gone, lines are dropped."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._writing = threading.Lock()
        self._wake_up: threading.Timer | None = None
        self._is_pipe = False
        with suppress(OSError):
            self._is_pipe = stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)

    def write(self, *lines: str) -> None:
        self.cancel_wake_up()
        with self._writing, suppress(OSError):
            self._stream.write("".join(f"{line}\n" for line in lines).encode(errors="replace"))
            self._stream.flush()

    def write_last(self, line: str, patience: float) -> None:
        """The end of a reply, for clients that wait on the pipe while lines sit in their buffer.

        Such a client (py-draughts) misses a last line that it reads together with an earlier one.
        So let it empty the pipe first, or else wake it with a blank line if it stays silent.
        """
        is_alone = self._wait_until_read(patience)
        self.write(line)
        if not is_alone:
            self._wake_up = wake_up = threading.Timer(WAKE_UP_SECONDS, self.write, [""])
            wake_up.daemon = True
            with suppress(RuntimeError):  # no thread is to be had
                wake_up.start()

    def cancel_wake_up(self) -> None:
        if wake_up := self._wake_up:
            wake_up.cancel()

    def _wait_until_read(self, patience: float) -> bool:
        if sys.platform == "win32" or not self._is_pipe:
            return True
        if sys.platform != "linux":  # only Linux tells the writer what is still unread
            return False
        import fcntl
        import termios

        deadline = time.perf_counter() + patience
        while any(fcntl.ioctl(self._stream, termios.FIONREAD, bytes(4))):
            if time.perf_counter() > deadline:
                return False
            time.sleep(0.00002)
        return True
