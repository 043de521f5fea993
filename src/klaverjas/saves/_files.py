"""Reading, replacing and locking the file of one match."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from damcore_support.catalogue import _
from damcore_support.decoding import decoded
from damcore_support.files import require_writable, written_whole

from ..records import read_values


class SaveError(ValueError):
    """A file with which a match cannot go on. It is left as it is."""


class MatchInUseError(SaveError):
    """Another program is playing this match."""


def read_record(path: Path) -> object:
    """The file's only JSON value."""
    with path.open("rb") as file:
        # A match holds no names that a wrong guess of the encoding could garble.
        text = decoded(file, notify=lambda notice: None)
        values = (value for _line, value in read_values(text))
        record = next(values, None)
        if isinstance(record, ValueError):
            raise record
        for _more in values:
            raise ValueError(_("more follows the match, and saving would lose that"))
    return record


def write_record(path: Path, record: Mapping[str, object]) -> None:
    """Whole or not at all. The caller holds the lock."""
    with written_whole(path) as file:
        file.write(f"{json.dumps(record)}\n")


@contextmanager
def locked(path: Path, patience: float = 0) -> Iterator[None]:
    """The right to write `path`, waited for `patience` seconds. It ends with the process."""
    import filelock

    if _is_special(path):
        yield
        return
    with _errors_about(path):
        require_writable(path)
        lock_path = _beside(path, "lock")
        lock = filelock.FileLock(lock_path, thread_local=False)
        try:
            lock.acquire(timeout=patience)
        except filelock.Timeout:
            raise MatchInUseError(
                _("the match in {path} is in use by another program", path=path)
            ) from None
    try:
        yield
    finally:
        # Removed while still held, or the next holder's file would go; filelock 4 notices a lock
        # on a removed file. Windows refuses the removal, and there the release does it.
        with suppress(OSError):
            lock_path.unlink()
        lock.release()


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
