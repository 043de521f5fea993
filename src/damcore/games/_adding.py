"""Adding games from files, in batches, each game once."""

import io
import os
import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from damcore_support import archives
from damcore_support.catalogue import _
from damcore_support.decoding import decoded

from ..pdn import Game, format_game, parse_games, read_games
from ._duplicates import have_same_result, is_same_game, merge
from ._entries import TITLE_TAG, Entry, Packed, for_export, packed, unpacked
from ._store import SUMMARY, Source, Store, source_of

# A commit rewrites much of the index of sources, so it must not come too often.
BATCH_SECONDS = 2.0
BATCH_BYTES = 16_000_000
# More games with the same moves than this are told apart by players and date first.
_CROWD = 24
_SUFFIXES = (".pdn", ".pgn", ".txt", ".gz", ".zip")

File = str | os.PathLike[str] | io.FileIO
Report = Callable[[str, Exception], object]


@dataclass
class Tally:
    added: int = 0
    duplicates: int = 0
    unreadable: int = 0


class Ready(NamedTuple):
    """A game with all that can be worked out before the library is locked."""

    game: Packed
    source: Source


def ready(game: Game) -> Ready:
    stored = packed(game)
    return Ready(stored, source_of(stored))


def batches(games: Iterable[Ready]) -> Iterator[list[Ready]]:
    batch, size, deadline = [], 0, time.monotonic() + BATCH_SECONDS
    for each in games:
        batch.append(each)
        size += (
            len(each.game.line) + len(each.game.tree or b"") + len("".join(each.game.tags.values()))
        )
        if size > BATCH_BYTES or time.monotonic() > deadline:
            yield batch
            batch, size, deadline = [], 0, time.monotonic() + BATCH_SECONDS
    if batch:
        yield batch


def add(store: Store, new: Ready) -> tuple[int, bool]:
    """The number of its entry, and whether that is new or was deleted."""
    game, source = new
    is_known, numbers = _candidates(store, source)
    number = numbers[0] if is_known else _merged(store, game, numbers)
    if number is None:
        number = store.insert(game, game.tags.get(TITLE_TAG, ""))
        store.add_source(source, number)
        return number, True
    if not is_known:
        store.add_source(source, number)
    (deleted,) = store.execute("SELECT deleted FROM entries WHERE number = ?", (number,)).fetchone()
    if deleted:
        store.mark_deleted(number, 0, time.time())
    return number, bool(deleted)


def _candidates(store: Store, source: Source) -> tuple[bool, list[int]]:
    """Whether just this game was given before; and its entry, or else those that it may be."""
    for width in range(1, len(source) + 1):
        equal = " AND ".join([f"{name} = ?" for name in source._fields[:width]])
        query = f"SELECT whole, number FROM sources WHERE {equal} LIMIT {_CROWD + 1}"
        rows = store.execute(query, source[:width]).fetchall()
        if exact := [number for whole, number in rows if whole == source.whole]:
            return True, exact
        if len(rows) <= _CROWD:
            break
    return False, sorted({number for _whole, number in rows})


def _merged(store: Store, game: Packed, numbers: list[int]) -> int | None:
    """The entry that is the same game, and now has its notes."""
    same = []
    for number in numbers:
        query = f"SELECT {SUMMARY} FROM entries WHERE number = ?"
        old = store.summary(store.execute(query, (number,)).fetchone())
        if old.changed and _is_export_of(store.entry(number), game):
            return number
        # What the user made on the page stays as it was made.
        if old.kind == "imported" and have_same_result(old.result or "", game.result, game.variant):
            same += [number] * is_same_game(old.tags, game.tags, game.plies)
    if not same:
        return None
    entry = store.entry(same[0])
    assert entry.game
    merge(entry.game, unpacked(game))
    title = entry.title or game.tags.get(TITLE_TAG, "")
    try:
        Game.from_json(entry.game.to_json())
        # A page that has the game open must see that it has changed.
        store.put(replace(entry, title=title, revision=entry.revision and secrets.token_hex(16)))
    except ValueError:  # together they have more notes than a game may have
        return None
    return same[0]


def _is_export_of(entry: Entry, game: Packed) -> bool:
    assert entry.game
    (export,) = parse_games(format_game(for_export(entry.game, entry.title)), game.variant)
    if export.error or not have_same_result(export.result, game.result, game.variant):
        return False
    return not merge(export, unpacked(game))


class Files:
    """The games of files and folders. `done` is the share of their bytes that has been read."""

    def __init__(
        self,
        paths: Iterable[File],
        variant: str | None,
        encoding: str | None,
        on_problem: Report,
        on_warning: Report,
    ) -> None:
        self._variant, self._encoding = variant, encoding
        self._on_problem, self._on_warning = on_problem, on_warning
        self._paths = list(paths)
        self._stream: io.FileIO | None = None
        self._size = self._size_read = self._count = 0

    @property
    def done(self) -> float:
        stream = self._stream
        position = stream.tell() if stream and not stream.closed and stream.seekable() else 0
        return min((self._size_read + position) / max(self._size, 1), 1)

    def games(self) -> Iterator[Ready]:
        """A lone file or folder without any game is an error, not a problem among others."""
        files = [file for path in self._paths for file in self._files_in(path)]
        sizes = list(map(_size_of, files))
        self._size = sum(sizes)
        for file, size in zip(files, sizes, strict=True):
            name = _("standard input") if isinstance(file, io.FileIO) else os.fspath(file)
            try:
                yield from self._games_in(file, name)
            except (OSError, ValueError) as error:
                if len(files) == 1 and not self._count:
                    raise
                self._on_problem("", error)
            self._size_read += size

    def _files_in(self, path: File) -> list[File]:
        if isinstance(path, io.FileIO) or not os.path.isdir(path):
            return [path]
        found: list[File] = []
        for folder, folders, names in os.walk(path, onerror=lambda e: self._on_problem("", e)):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            texts = (n for n in sorted(names) if n.lower().endswith(_SUFFIXES) and n[0] != ".")
            found += [file for name in texts if not (file := Path(folder, name)).is_fifo()]
        return found or [path]

    def _games_in(self, file: File, name: str) -> Iterator[Ready]:
        count = self._count
        if isinstance(file, io.FileIO) or not os.path.isdir(file):
            with file if isinstance(file, io.FileIO) else io.FileIO(file) as self._stream:
                for member, content in archives.unpacked(self._stream, name, is_limited=False):
                    yield from self._games_in_text(content, member)
        if self._count == count:
            raise ValueError(_("{name} has no games", name=name))

    def _games_in_text(self, content: io.BufferedIOBase, name: str) -> Iterator[Ready]:
        text = decoded(content, self._encoding, notify=lambda s: self._on_warning(name, Warning(s)))
        try:
            for game in read_games(text, self._variant):
                self._count += 1
                for warning in game.warnings:
                    self._on_warning(name, warning)
                try:
                    yield ready(game)
                except ValueError as error:
                    place = _("game {number}: {cause}", number=game.number, cause=error)
                    self._on_problem(name, game.error or ValueError(place))
        except ValueError as error:
            raise ValueError(_("{place}: {cause}", place=name, cause=error)) from None


def _size_of(file: File) -> int:
    try:
        return os.stat(file.fileno() if isinstance(file, io.FileIO) else file).st_size
    except OSError:
        return 0
