"""Starting other engines, and ending them with everything that they have started."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, Self

from damcore_support.catalogue import _, message_of
from damcore_support.checks import quoted

from .._system.container import PathLike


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


@contextmanager
def running(command: Command) -> Iterator["subprocess.Popen[bytes]"]:
    """A program whose output is of no interest."""
    process = start(command, subprocess.DEVNULL)
    try:
        yield process
    finally:
        end(process)


def start(command: Command, output: int) -> "subprocess.Popen[bytes]":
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
            stdout=output,
            stderr=output,
            # Out of the reach of Ctrl-C, which would look like a crash.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        message = _("cannot start {program}: {cause}", program=program, cause=cause_of(error))
        raise ValueError(message) from None


def cause_of(error: OSError) -> str:
    """In the system's usual words, without the file name or address that Python adds."""
    if error.errno and error.errno > 0:
        error = OSError(error.errno, os.strerror(error.errno))
    return message_of(error)


def end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            _end_descendants(process.pid)
    process.kill()
    process.wait()
    with suppress(OSError):
        assert process.stdin is not None
        process.stdin.close()


def _end_descendants(pid: int) -> None:
    """Windows has no group that could be killed at once."""
    import psutil

    with suppress(psutil.Error):
        for child in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                child.kill()


def _home_of(program: str) -> Path | None:
    """An engine such as Scan runs only in the folder that has its `scan.ini` and its data."""
    settings = Path(program).resolve().with_suffix(".ini")
    return settings.parent if settings.is_file() and not os.path.isfile(settings.name) else None
