"""Starting other engines, and ending them with everything that they have started."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple, Self

from ..errors import quoted


class Command(NamedTuple):
    words: tuple[str, ...]
    folder: str | None

    @classmethod
    def read(cls, text: str, folder: str | None) -> Self:
        """Split as a shell would, but no shell runs it. A path with spaces needs no quotes."""
        try:
            words = [text] if os.path.isfile(text) else _split(text)
        except ValueError as error:
            raise ValueError(f"cannot read the command {quoted(text)}: {error}") from None
        if not words:
            raise ValueError("the engine's command is empty")
        return cls((os.path.expanduser(words[0]), *words[1:]), folder)

    @property
    def name(self) -> str:
        return os.path.basename(self.words[0])


def _split(text: str) -> list[str]:
    if sys.platform == "win32":  # where a backslash is part of a path
        return [word.strip('"') for word in shlex.split(text, posix=False)]
    return shlex.split(text)


@contextmanager
def running(command: Command, output: int) -> Iterator["subprocess.Popen[bytes]"]:
    """A command that cannot start at all is a ValueError: no fault of the engine's."""
    process = _start(command, output)
    try:
        yield process
    finally:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        with suppress(OSError):
            assert process.stdin is not None
            process.stdin.close()


def _start(command: Command, output: int) -> "subprocess.Popen[bytes]":
    program, *arguments = command.words
    folder = command.folder and os.path.expanduser(command.folder)
    if folder and not os.path.isdir(folder):
        raise ValueError(f"cannot start {program}: there is no folder {folder}")
    found = shutil.which(program) or (folder and shutil.which(os.path.join(folder, program)))
    try:
        return subprocess.Popen(
            [os.path.abspath(found) if found else program, *arguments],
            cwd=folder or None,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
    except OSError as error:
        raise ValueError(f"cannot start {program}: {error.strerror}") from None
