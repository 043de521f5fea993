"""A match that is being played from a file, and which match to go on with."""

import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from damcore_support.catalogue import _, joined

from .._play.match import BaseMatch
from ..records import hints_in, levels_in
from ._files import SaveError, locked, read_record, write_record

AnyMatch = TypeVar("AnyMatch", bound=BaseMatch)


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
        write_record(self.path, self.match.to_dict() | {"levels": self.levels} | hints)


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
    with locked(path):
        if not path.is_file() or not path.stat().st_size:
            yield Save(fresh, path)
            return
        if new:
            raise SaveError(_("{path} exists", path=path))
        save = _read(kind, path)
        saved, wanted = save.match._settings(), fresh._settings()
        for name in settings:
            if saved[name] != wanted[name]:
                raise SaveError(
                    _(
                        "the match in {path} has {name} {saved}, not {wanted}",
                        path=path,
                        name=name,
                        saved=saved[name],
                        wanted=wanted[name],
                    )
                )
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
        record = read_record(path)
        match = kind.from_dict(record)
        return Save(
            match, path, levels_in(record, match._SEATS), is_resumed=True, hints=hints_in(record)
        )
    except ValueError as error:
        raise SaveError(joined(": ", [path, error])) from error
