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

    if path.exists() and not path.is_file():  # a device, or a folder that gets its usual error
        yield
        return
    require_writable(path)
    target = path.resolve()  # the same for every link to the file
    lock_path = target.with_name(f".{target.name}.lock")
    lock = filelock.FileLock(lock_path, thread_local=False)
    try:
        lock.acquire(timeout=patience)
    except filelock.Timeout:
        problem = _("the match in {path} is in use by another program", path=path)
        raise MatchInUseError(problem) from None
    try:
        yield
    finally:
        # Removed while still held, or the next holder's file would go; filelock 4 notices a lock
        # on a removed file. Windows refuses the removal, and there the release does it.
        with suppress(OSError):
            lock_path.unlink()
        lock.release()
