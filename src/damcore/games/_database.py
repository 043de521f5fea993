"""The SQLite file: its schema, its transactions, and what can go wrong with it."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from damcore_support.catalogue import _

FILE_NAME = "library.sqlite"
VERSION = 1
# Another program writes for a moment only, also while it adds a large file.
PATIENCE_SECONDS = 30

_APPLICATION = int.from_bytes(b"damc")
_SCHEMA = """
-- Imported games count up from 1. Others count down and have a name, so that saving one of
-- them rebuilds a small block. From `date` to `line` is what a block is built from.
CREATE TABLE entries (
    number INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, kind TEXT NOT NULL,
    changed REAL NOT NULL, deleted REAL NOT NULL, revision TEXT NOT NULL,
    date INTEGER, white INTEGER, black INTEGER, event INTEGER, outcome INTEGER, variant TEXT,
    line BLOB, plies INTEGER, result TEXT, title TEXT, tags TEXT, extra TEXT, tree BLOB
);
CREATE UNIQUE INDEX by_name ON entries (name) WHERE name IS NOT NULL;
CREATE INDEX by_change ON entries (changed) WHERE changed != 0;
CREATE INDEX by_deletion ON entries (deleted) WHERE deleted != 0;
CREATE TABLE players (number INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
CREATE TABLE events (number INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
CREATE TABLE blocks (part INTEGER, block INTEGER, bytes BLOB NOT NULL, PRIMARY KEY (part, block));
-- Every form in which a game was given: hashes of its moves, its players and all of it.
CREATE TABLE sources (
    moves INTEGER, players INTEGER, date INTEGER, whole INTEGER, number INTEGER,
    PRIMARY KEY (moves, players, date, whole, number)
) WITHOUT ROWID;
CREATE TABLE analyses (
    position TEXT, lines INTEGER, analysis TEXT NOT NULL, PRIMARY KEY (position, lines)
);
CREATE TABLE migrated (name TEXT PRIMARY KEY) WITHOUT ROWID
"""
_TROUBLES = {
    "damaged": _("{path} is damaged, or no library of games; it is left as it is"),
    "newer": _("{path} is from a newer damcore; it is left as it is"),
    "busy": _("{path} is in use by another program"),
    "unwritable": _("cannot use {path} ({cause}): make room, or name another folder with --games"),
}
_REASONS = {
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_PROTOCOL: "busy",
    sqlite3.SQLITE_FULL: "unwritable",
    sqlite3.SQLITE_IOERR: "unwritable",
    sqlite3.SQLITE_CANTOPEN: "unwritable",
    sqlite3.SQLITE_READONLY: "unwritable",
    sqlite3.SQLITE_PERM: "unwritable",
}


class LibraryError(ValueError):
    """The `reason` is "damaged", "newer", "busy" or "unwritable"."""

    def __init__(self, reason: str, path: Path, cause: str | None = None) -> None:
        super().__init__(_TROUBLES[reason].format(path=path, cause=cause))
        self.reason, self.path, self.cause = reason, path, cause


class Database:
    """A thread has a connection only while it works, so nothing needs closing."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._thread = threading.local()

    def damaged(self) -> LibraryError:
        return LibraryError("damaged", self.path)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """The block sees one state. A library that does not exist is empty, and is not made."""
        with self.connected(create=False) as connection, _transaction(connection, "BEGIN"):
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block is on the disk at its end, or none of it."""
        with self.connected() as connection, _transaction(connection, "BEGIN IMMEDIATE"):
            yield connection

    @contextmanager
    def connected(self, create: bool = True) -> Iterator[sqlite3.Connection]:
        """Transactions within the block share the connection."""
        try:
            if connection := getattr(self._thread, "connection", None):
                yield connection
                return
            with closing(self._connect(create)) as connection:
                try:
                    self._thread.connection = connection
                    yield connection
                finally:
                    self._thread.connection = None
        except sqlite3.DatabaseError as error:
            reason = _REASONS.get(getattr(error, "sqlite_errorcode", 0) & 255, "damaged")
            raise LibraryError(reason, self.path, str(error)) from error

    def _connect(self, create: bool) -> sqlite3.Connection:
        try:
            if create:
                self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            is_there = create or self.path.exists()
        except OSError as error:
            raise LibraryError("unwritable", self.path.parent, error.strerror) from None
        target = self.path.absolute() if is_there else ":memory:"
        connection = sqlite3.connect(target, PATIENCE_SECONDS, isolation_level=None)
        try:
            if self._is_empty(connection):
                _use_write_ahead_log(connection)
                with _transaction(connection, "BEGIN IMMEDIATE"):
                    if self._is_empty(connection):
                        _create(connection)
            connection.execute("PRAGMA synchronous = FULL")
        except BaseException:
            connection.close()
            raise
        return connection

    def _is_empty(self, connection: sqlite3.Connection) -> bool:
        """Refuses a file that is not ours to change."""
        application, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if version > VERSION:
            raise LibraryError("newer", self.path)
        if tables and (application, version) != (_APPLICATION, VERSION):
            raise self.damaged()
        return not tables


def _create(connection: sqlite3.Connection) -> None:
    for statement in _SCHEMA.split(";"):
        connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {_APPLICATION}")
    connection.execute(f"PRAGMA user_version = {VERSION}")


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """Then readers and the writer never wait for each other. SQLite does not wait for this lock."""
    connection.execute("PRAGMA page_size = 16384")
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 255 != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


@contextmanager
def _transaction(connection: sqlite3.Connection, begin: str) -> Iterator[None]:
    if connection.in_transaction:
        yield
        return
    connection.execute(begin)
    with connection:
        yield
