"""Where a terminal match is kept, and which match `play` goes on with."""

import json
import os
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from platformdirs import user_data_path

from damcore.files import written_whole
from klaverjas import Match, klaberjass
from klaverjas._levels import parse_level

from ..batch import open_text
from .records import read_values

AnyMatch = TypeVar("AnyMatch", Match, klaberjass.Match)


@dataclass
class Save(Generic[AnyMatch]):
    """A match, its file, and the level of each computer seat that is not `full`."""

    match: AnyMatch
    path: Path
    levels: dict[str, str]
    is_resumed: bool = False

    def write(self) -> None:
        with written_whole(self.path) as file:
            file.write(json.dumps(self.match.to_dict() | {"levels": self.levels}) + "\n")


def _folder(game: str) -> Path:
    return user_data_path("damcore", appauthor=False) / game


def latest_save(game: str) -> Path | None:
    saves = _folder(game).glob("*.json")
    return max(saves, key=lambda path: path.stat().st_mtime_ns, default=None)


def open_match(
    game: str, kind: type[AnyMatch], settings: Mapping[str, Any], path: str | None, new: bool
) -> Save[AnyMatch]:
    """`settings` are arguments of `kind`, None where the user gave none. No match is overwritten.

    Without a `path`, the latest match goes on unless it is over or anything else was asked for.
    """
    given = {name: value for name, value in settings.items() if value is not None}
    if path == "-":
        raise ValueError("a match is saved in a file, not on standard output")
    if path is not None and os.path.isfile(path) and os.path.getsize(path):
        if new:
            raise ValueError(f"{path} exists; name another file for a new match")
        save = _read(kind, Path(path), "name another file for a new match")
        _require_same(save.match.to_dict(), given, path)
        return save
    if path is None and not new and not given and (latest := latest_save(game)):
        save = _read(kind, latest, "--new starts a new match")
        if save.match.phase != "over":
            return save
    return Save(kind(**given), _new_path(game) if path is None else Path(path), {})


def _new_path(game: str) -> Path:
    folder = _folder(game)
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}.json"


def _read(kind: type[AnyMatch], path: Path, way_out: str) -> Save[AnyMatch]:
    try:
        with open_text(str(path)) as file:
            values = (value for _, value in read_values(file))
            record = next(values, None)
            if isinstance(record, ValueError):
                raise record
            match = kind.from_dict(record)
            for _ in values:
                raise ValueError("more follows the match, and saving would lose that")
        levels = record.get("levels", {}) if isinstance(record, dict) else None
        if not isinstance(levels, dict):
            raise ValueError("the levels must be given by seat")
        return Save(match, path, {seat: parse_level(name) for seat, name in levels.items()}, True)
    except ValueError as error:
        raise ValueError(f"{path}: {error} ({way_out})") from error


def _require_same(saved: Mapping[str, Any], given: Mapping[str, Any], path: str) -> None:
    for name, value in given.items():
        if saved[name] != value:
            raise ValueError(
                f"the match in {path} has {name} {saved[name]}, not {value}; "
                "name another file for a new match"
            )
