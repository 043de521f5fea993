"""Reading, replacing and locking the file of one match."""

import errno
import io
import json
import os
import shutil
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from ..records import read_values


class SaveError(ValueError):
    """A file with which a match cannot go on. It is left as it is."""


class MatchInUseError(SaveError):
    """Another program is playing this match."""


def read_record(path: Path) -> object:
    """The file's only JSON value."""
    with path.open("rb") as file:
        text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), "replace")
        values = (value for _, value in read_values(text))
        record = next(values, None)
        if isinstance(record, ValueError):
            raise record
        for _ in values:
            raise ValueError("more follows the match, and saving would lose that")
    return record


def write_record(path: Path, record: Mapping[str, object]) -> None:
    """Whole or not at all. The caller holds the lock."""
    content = f"{json.dumps(record)}\n".encode()
    if _is_special(path):
        path.write_bytes(content)
        return
    # Under the lock one name will do, so what a killed program left is cleared here.
    target, partial = path.resolve(), _beside(path, "partial")
    with _errors_about(path):
        try:
            partial.unlink(missing_ok=True)
            with partial.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def locked(path: Path, patience: float = 0) -> Iterator[None]:
    """The right to write `path`, waited for `patience` seconds. It ends with the process."""
    import filelock

    if _is_special(path):
        yield
        return
    with _errors_about(path):
        _require_writable(path)
        lock_path = _beside(path, "lock")
        lock = filelock.FileLock(lock_path, thread_local=False)
        try:
            lock.acquire(timeout=patience)
        except filelock.Timeout:
            raise MatchInUseError(f"the match in {path} is in use by another program") from None
    try:
        yield
    finally:
        # Removed while still held, or the next holder's file would go; filelock 4 notices a lock
        # on a removed file. Windows refuses the removal, and there the release does it.
        with suppress(OSError):
            lock_path.unlink()
        lock.release()


def _require_writable(path: Path) -> None:
    """Replacing a file takes no permission from it, so ask."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        path.resolve().parent.stat()  # The lock would create a folder whose name was mistyped.
        return
    if not mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) or not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")


def _is_special(path: Path) -> bool:
    """A device or a pipe must not be replaced, and a folder gets its usual error."""
    return path.exists() and not path.is_file()


def _beside(path: Path, suffix: str) -> Path:
    """The same for every link to the file."""
    target = path.resolve()
    return target.with_name(f".{target.name}.{suffix}")


@contextmanager
def _errors_about(path: Path) -> Iterator[None]:
    """Users know the match's file, not those beside it."""
    try:
        yield
    except OSError as error:
        error.filename = str(path)
        raise
