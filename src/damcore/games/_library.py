"""The library: one folder's games, for any number of threads and programs at once."""

import io
import os
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from damcore_support.catalogue import _, joined
from damcore_support.checks import whole_number
from damcore_support.decoding import text_encoding

from ..board import Board
from ..engine.analysis import Analysis
from ..pdn import Game
from ..variants import INTERNATIONAL, variant_named
from . import _adding, _analyses, _scan, _search
from ._adding import Tally
from ._analyses import Kept
from ._database import Database
from ._entries import EMPTY, NOTES, Entry, Summary, for_export
from ._files import File, Files, Report
from ._old_files import OldFiles
from ._query import Query
from ._search import Hit, Tree
from ._store import HEADS, SUMMARY, Ready, Store, ready

# For one transaction.
_ROWS_AT_ONCE = 200
_ALL = 2**31

_T = TypeVar("_T")


def default_folder() -> Path:
    import platformdirs

    return platformdirs.user_data_path("damcore", appauthor=False) / "play"


def _warn(name: str, problem: Exception) -> None:
    warnings.warn(joined(", ", [name, problem]) if name else str(problem), stacklevel=2)


class Library:
    """The games in a folder, by default that of `damcore play`. It is made when first written to.

    Trouble with the file is a `LibraryError`.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.folder = default_folder() if folder is None else Path(folder).expanduser()
        self._database = Database(self.folder)
        self.path = self._database.path
        self._damaged: list[Path] | None = None
        self._migrating = threading.Lock()

    def __len__(self) -> int:
        """The games and studies that are not deleted."""
        with self._reading() as store:
            query = "SELECT total(length(bytes)) FROM blocks WHERE part = ?"
            return _scan.games_in(int(store.execute(query, (HEADS,)).fetchone()[0]))

    def __bool__(self) -> bool:
        return True

    def add(
        self,
        paths: File | Iterable[File],
        *,
        variant: str | None = None,
        encoding: str | None = None,
        jobs: int = 1,
        on_problem: Report = _warn,
        on_warning: Report = _warn,
        on_progress: Callable[[Tally, float], object] = lambda tally, done: None,
    ) -> Tally:
        """The games of PDN files, archives and folders. One that is there gets the new notes.

        Several `jobs` read a large file in so many processes.
        `on_problem` hears of each unreadable game or file, with the file's name unless the error
        has it. `on_progress` hears what is safely stored, and which share of the input that is.
        """
        tally = Tally()

        def count_problem(name: str, problem: Exception) -> None:
            tally.unreadable += 1
            on_problem(name, problem)

        files = Files(
            [paths] if isinstance(paths, str | os.PathLike | io.FileIO) else paths,
            variant and variant_named(variant).name,
            encoding and text_encoding(encoding),
            whole_number("jobs", jobs, 1),
            count_problem,
            on_warning,
        )
        with closing(files.games()) as games:
            return self._add(games, tally, lambda: on_progress(replace(tally), files.done))

    def add_games(self, games: Iterable[Game]) -> Tally:
        """As `add`. A game with an `error` is only counted."""
        tally = Tally()

        def readable() -> Iterator[Ready]:
            for game in games:
                tally.unreadable += bool(game.error)
                if not game.error:
                    yield ready(game)

        return self._add(readable(), tally, lambda: None)

    def add_game(self, game: Game) -> str:
        """The id that it has from now on, or had already."""
        new = ready(game)
        with self._writing() as store:
            return store.entry(_adding.add(store, new)[0]).id

    def find(
        self, query: Query | None = None, offset: int = 0, limit: int | None = None
    ) -> "Found":
        """The games and studies that match, the latest date first."""
        offset = whole_number("offset", offset, 0, _ALL)
        most = _ALL if limit is None else offset + whole_number("limit", limit, 0, _ALL)
        with self._reading() as store:
            count, hits = _search.find(store, query or Query(), min(most, _ALL - 1))
        return Found(self, count, hits[offset:])

    def tree(self, board: Board | str | None = None, query: Query | None = None) -> Tree:
        """What was played in a position, by default the start, in the games that match."""
        query = query or Query()
        if board is not None:
            query = replace(query, position=board)
        board = query._boards()[0] or Board(variant=query.variant or INTERNATIONAL.name)
        query = replace(query, position=board)
        with self._reading() as store:
            return _search.tree(store, board, query)

    def get(self, id: str) -> Entry | None:
        """Also one that is deleted."""
        with self._reading() as store:
            number = store.number_of(id)
            return None if number is None else store.entry(number)

    def put(self, entry: Entry) -> Entry:
        """Replaces the entry with its id. A new one needs an id of 32 hexadecimal digits."""
        with self._writing() as store:
            store.put(entry)
        return entry

    def delete(self, id: str) -> None:
        """It can be restored until it is purged."""
        self._mark_deleted(id, time.time())

    def restore(self, id: str) -> None:
        self._mark_deleted(id, 0)

    def purge(self, before: float) -> None:
        """Removes for good what was deleted before this time."""
        with self._reading() as store:
            query = "SELECT 1 FROM entries WHERE deleted != 0 AND deleted < ?"
            if not store.execute(query, (before,)).fetchone():
                return
        with self._writing() as store:
            store.purge(before)

    def recent(
        self,
        kinds: Sequence[str] | None = None,
        variant: str | None = None,
        deleted: bool | None = False,
        offset: int = 0,
        limit: int | None = None,
    ) -> list[Summary]:
        """The last changed first. An imported game is among them once it was put or deleted."""
        if kinds and "study" in kinds:
            kinds = [*kinds, NOTES, EMPTY]
        conditions = ["changed != 0"]
        conditions += [] if kinds is None else [f"kind IN ({', '.join('?' * len(kinds))})"]
        conditions += ["variant = ?"] * bool(variant)
        conditions += [] if deleted is None else ["deleted" if deleted else "NOT deleted"]
        page = whole_number("limit", _ALL if limit is None else limit, 0, _ALL)
        with self._reading() as store:
            rows = store.execute(
                f"SELECT {SUMMARY} FROM entries WHERE {' AND '.join(conditions)}"
                " ORDER BY changed DESC LIMIT ? OFFSET ?",
                (
                    *(kinds or ()),
                    *filter(None, [variant]),
                    page,
                    whole_number("offset", offset, 0, _ALL),
                ),
            )
            return list(map(store.summary, rows))

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Nothing else writes during the block, and all of it is kept or none."""
        with self._writing():
            yield

    def keep(self, board: Board, analysis: Analysis, engine: str | None = None) -> Kept:
        """Stores it unless a better one with as many lines is there, and returns the best.

        Better is proven, then deeper. `engine` is by default the version of damcore.
        """
        from importlib.metadata import version

        new = Kept(analysis, engine or version("damcore"))
        with self._writing() as store:
            return _analyses.keep(store, board, new)

    def kept(self, board: Board, lines: int = 1) -> Kept | None:
        """The best analysis with so many lines that holds for this board and its history."""
        with self._reading() as store:
            return _analyses.kept(store, board, lines)

    def damaged_files(self) -> list[Path]:
        """The files of an older version that cannot be read. They are left as they are."""
        with self._migrating:
            if self._damaged is None:
                self._damaged = OldFiles(self.folder).migrate(self._database)
            return self._damaged

    def _add(self, games: Iterator[Ready], tally: Tally, report: Callable[[], object]) -> Tally:
        len(self)  # refuses an unusable library before any file is read
        for batch in _adding.batches(games):
            with self._writing() as store:
                store.execute("PRAGMA cache_size = -65536")
                added = sum([_adding.add(store, new)[1] for new in batch])
            tally.added += added
            tally.duplicates += len(batch) - added
            report()
        return tally

    def _mark_deleted(self, id: str, when: float) -> None:
        with self._reading() as store:
            number = store.number_of(id)
        if number is None:
            raise ValueError(_("the library has nothing with the id {id}", id=id))
        with self._writing() as store:
            store.mark_deleted(number, when, time.time())

    @contextmanager
    def _reading(self) -> Iterator[Store]:
        self.damaged_files()
        with self._database.reading() as connection:
            yield Store(connection, self.path)

    @contextmanager
    def _writing(self) -> Iterator[Store]:
        self.damaged_files()
        with self._database.writing() as connection:
            yield (store := Store(connection, self.path))
            store.finish()


class Found:
    """`count` games match. Iterating gives the summaries of those that were asked for."""

    def __init__(self, library: Library, count: int, hits: list[Hit]) -> None:
        self._library, self.count, self._hits = library, count, hits

    def __iter__(self) -> Iterator[Summary]:
        def summary(store: Store, hit: Hit, row: Sequence[object]) -> Summary:
            ply = None if hit.ply < 0 else hit.ply
            return store.summary(row)._replace(ply=ply, is_reversed=hit.is_reversed)

        return self._each(summary)

    def games(self) -> Iterator[Game]:
        """As they are exported: with the title in a tag, and the coach's verdicts as notes."""
        entries = self._each(lambda store, hit, _row: store.entry(hit.number))
        return (for_export(entry.game, entry.title) for entry in entries if entry.game)

    def _each(self, read: Callable[[Store, Hit, Sequence[object]], _T]) -> Iterator[_T]:
        """No transaction is open between two items. What was purged meanwhile is left out."""
        query = f"SELECT {SUMMARY} FROM entries WHERE number = ?"
        for first in range(0, len(self._hits), _ROWS_AT_ONCE):
            with self._library._reading() as store:
                items = [
                    read(store, hit, row)
                    for hit in self._hits[first : first + _ROWS_AT_ONCE]
                    for row in store.execute(query, (hit.number,)).fetchall()
                ]
            yield from items
