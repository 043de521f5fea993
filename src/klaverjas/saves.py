"""Matches of both games on disk. A file is replaced whole, and used by one program at a time."""

import json
import os
import re
import secrets
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from damcore_support.catalogue import _, joined
from damcore_support.decoding import decoded
from damcore_support.files import require_writable, written_whole

from ._input.keys import value_of
from ._klaverjas.rules.match import Match as KlaverjasMatch
from ._play.match import BaseMatch
from .klaberjass import Match as KlaberjassMatch
from .records import hints_in, levels_in, read_values

AnyMatch = TypeVar("AnyMatch", bound=BaseMatch)


class SaveError(ValueError):
    """A file with which a match cannot go on. It is left as it is."""


class MatchInUseError(SaveError):
    """Another program is playing this match."""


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
        _write_record(self.path, self.match.to_dict() | {"levels": self.levels} | hints)


@contextmanager
def open_save(
    path: str | os.PathLike[str],
    kind: type[AnyMatch],
    *,
    new: bool = False,
    defaults: Mapping[str, Any] | None = None,
    **settings: Any,
) -> Iterator[Save[AnyMatch]]:
    """The match in this file or, if there is none yet, `kind(**settings)`; locked for the block.

    No match is overwritten: one that has other settings, or any if `new`, raises `SaveError`.
    `defaults` are settings for a new match, which a saved one need not have.
    """
    path, fresh = Path(path), kind(**{**(defaults or {}), **settings})
    with _locked(path):
        if not path.is_file() or not path.stat().st_size:
            yield Save(fresh, path)
            return
        if new:
            raise SaveError(_("{path} exists", path=path))
        save = _read(kind, path)
        saved, wanted = save.match._settings(), fresh._settings()
        for name in settings:
            if saved[name] != wanted[name]:
                problem = _("the match in {path} has {name} {saved}, not {wanted}")
                values = {"saved": saved[name], "wanted": wanted[name]}
                raise SaveError(problem.format(path=path, name=name, **values))
        yield save


@contextmanager
def open_latest(
    folder: str | os.PathLike[str],
    kind: type[AnyMatch],
    *,
    new: bool = False,
    defaults: Mapping[str, Any] | None = None,
    **settings: Any,
) -> Iterator[Save[AnyMatch]]:
    """As `open_save`, for the folder's latest match. If that is over, or with `new` or any
    setting, another starts in a file of its own."""
    if not new and not settings and (latest := latest_save(folder)):
        with open_save(latest, kind) as save:
            if save.match.phase != "over":
                yield save
                return
    os.makedirs(folder, exist_ok=True)
    name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}.json"
    with open_save(Path(folder, name), kind, new=True, defaults=defaults, **settings) as save:
        yield save


def latest_save(folder: str | os.PathLike[str]) -> Path | None:
    """The file of the match that was played last."""
    return max(Path(folder).glob("*.json"), key=lambda path: path.stat().st_mtime_ns, default=None)


def _read(kind: type[AnyMatch], path: Path) -> Save[AnyMatch]:
    try:
        record = _read_record(path)
        match = kind.from_dict(record)
        return Save(
            match, path, levels_in(record, match._SEATS), is_resumed=True, hints=hints_in(record)
        )
    except ValueError as error:
        raise SaveError(joined(": ", [path, error])) from error


def _read_record(path: Path) -> object:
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


def _write_record(path: Path, record: Mapping[str, object]) -> None:
    """Whole or not at all. The caller holds the lock."""
    with written_whole(path) as file:
        file.write(f"{json.dumps(record)}\n")


@contextmanager
def _locked(path: Path, patience: float = 0) -> Iterator[None]:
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


Match = KlaverjasMatch | KlaberjassMatch
_NAME = re.compile(r"[0-9a-f]{32}")
# Another server on the same folder holds a match for a moment only.
_PATIENCE = 2


class MatchFolder:
    """Matches of both games, under names that cannot be guessed.

    A player may be told the name, and the text of any error; neither gives a card away.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        # Reading takes it too, because Windows cannot replace a file that is open.
        self._busy = threading.RLock()

    def names(self) -> list[str]:
        return [file.stem for file in self.path.glob("*.json") if _NAME.fullmatch(file.stem)]

    def add(self, match: Match) -> str:
        """Saves a match, and returns its name."""
        name = secrets.token_hex(16)
        with self._busy:
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            _write_record(self._file(name), match.to_dict())
        return name

    def load(self, name: str) -> Match:
        file = self._file(name)
        try:
            with self._busy:
                record = _read_record(file)
            is_for_two = value_of(record, "format") == KlaberjassMatch._FORMAT
            return (KlaberjassMatch if is_for_two else KlaverjasMatch).from_dict(record)
        except FileNotFoundError:
            raise self._gone() from None
        except (OSError, ValueError):
            # Without the cause, which may name hidden cards.
            raise SaveError(_("{path} is damaged, or from a newer damcore", path=file)) from None

    @contextmanager
    def changing(self, name: str) -> Iterator[Match]:
        """A match that is saved at the end of the block, unless that raises."""
        file = self._file(name)
        if not file.is_file():
            raise self._gone()
        with self._busy, _locked(file, _PATIENCE):
            match = self.load(name)
            yield match
            _write_record(file, match.to_dict())

    def _file(self, name: str) -> Path:
        if not _NAME.fullmatch(name):
            raise ValueError(_("id must be the name of a match: 32 hexadecimal digits"))
        return self.path / f"{name}.json"

    def _gone(self) -> SaveError:
        return SaveError(_("this match is no longer in {path}", path=self.path))
