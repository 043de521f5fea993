"""Matches of both games on disk. A file is replaced whole, and used by one program at a time."""

import json
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, Generic, TypeVar

from damcore_support.catalogue import _, joined
from damcore_support.decoding import decoded
from damcore_support.files import require_writable, written_whole

from ._play.match import BaseMatch
from .records import hints_in, levels_in, read_values

# Arguments of a `Match`.
Settings = Mapping[str, Any]
AnyMatch = TypeVar("AnyMatch", bound=BaseMatch)


class SaveError(ValueError):
    """A file with which a match cannot go on. It is left as it is."""


@dataclass
class Save(Generic[AnyMatch]):
    """A match, its file, and the level of each computer seat that has been given one.

    `hints` has, by the number of the deal, the cards and calls that followed the coach's advice.
    """

    match: AnyMatch
    path: Path
    levels: dict[str, str] = field(default_factory=dict)
    is_resumed: bool = False
    hints: dict[int, list[str]] = field(default_factory=dict)

    def write(self) -> None:
        """Only inside the `with` block that gave this save."""
        hints = {"hints": self.hints} if self.hints else {}
        with written_whole(self.path) as file:
            print(json.dumps(self.match.to_dict() | {"levels": self.levels} | hints), file=file)


@contextmanager
def open_save(
    path: Path, kind: type[AnyMatch], given: Settings, defaults: Settings, new: bool = False
) -> Iterator[Save[AnyMatch]]:
    """The match in this file or, if there is none yet, a new one; locked for the block.

    No match is overwritten: one with settings other than those `given`, or any if `new`, raises
    `SaveError`. `defaults` are settings for a new match, which a saved one need not have.
    """
    fresh = kind(**{**defaults, **given})
    with _locked(path):
        if not path.is_file() or not path.stat().st_size:
            yield Save(fresh, path)
            return
        if new:
            raise SaveError(_("{path} exists", path=path))
        save = _read(kind, path)
        saved, wanted = save.match._settings(), fresh._settings()
        for name in given:
            if saved[name] != wanted[name]:
                problem = _("the match in {path} has {name} {saved}, not {wanted}")
                values = {"saved": saved[name], "wanted": wanted[name]}
                raise SaveError(problem.format(path=path, name=name, **values))
        yield save


@contextmanager
def open_latest(
    folder: Path, kind: type[AnyMatch], given: Settings, defaults: Settings, new: bool = False
) -> Iterator[Save[AnyMatch]]:
    """As `open_save`, for the folder's latest match. If that is over, or with `new` or any
    setting `given`, another starts in a file of its own."""
    if not new and not given and (latest := latest_save(folder)):
        with open_save(latest, kind, {}, {}) as save:
            if save.match.phase != "over":
                yield save
                return
    os.makedirs(folder, exist_ok=True)
    name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}.json"
    with open_save(folder / name, kind, given, defaults, new=True) as save:
        yield save


def latest_save(folder: Path) -> Path | None:
    """The file of the match that was played last."""
    return max(folder.glob("*.json"), key=lambda path: path.stat().st_mtime_ns, default=None)


def _read(kind: type[AnyMatch], path: Path) -> Save[AnyMatch]:
    try:
        with path.open("rb") as file:
            # A match holds no names that a wrong guess of the encoding could garble.
            values = list(islice(read_values(decoded(file, notify=lambda notice: None)), 2))
        record = values[0][1] if values else None
        if isinstance(record, ValueError):
            raise record
        if len(values) > 1:
            raise ValueError(_("more follows the match, and saving would lose that"))
        match, hints = kind.from_dict(record), hints_in(record)
        return Save(match, path, levels_in(record, match._SEATS), is_resumed=True, hints=hints)
    except ValueError as error:
        raise SaveError(joined(": ", [path, error])) from error


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The right to write `path`, which ends with the process."""
    import filelock

    if path.exists() and not path.is_file():  # a device, or a folder that gets its usual error
        yield
        return
    require_writable(path)
    target = path.resolve()  # the same for every link to the file
    lock_path = target.with_name(f".{target.name}.lock")
    lock = filelock.FileLock(lock_path, thread_local=False)
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        problem = _("the match in {path} is in use by another program", path=path)
        raise SaveError(problem) from None
    try:
        yield
    finally:
        # Removed while still held, or the next holder's file would go; filelock 4 notices a lock
        # on a removed file. Windows refuses the removal, and there the release does it.
        with suppress(OSError):
            lock_path.unlink()
        lock.release()
