"""Rows in and out of one transaction, with the indexes kept in step."""

import hashlib
import json
import re
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from damcore_support.catalogue import _

from ..pdn import Game
from . import _scan
from ._database import LibraryError
from ._duplicates import players_key
from ._entries import (
    EMPTY,
    INDEXED_KINDS,
    KINDS,
    VARIANT_NUMBERS,
    Entry,
    Packed,
    Summary,
    packed,
    stored_kind,
    unpacked,
)
from ._tags import date_of, folded, outcome_of, values_of, words_of

BLOCK_GAMES = 1024
# The parts of a block. Those from 0 up are the parts of its Bloom filter.
HEADS, LINES = -2, -1
SUMMARY = "number, name, kind, title, tags, variant, result, plies, extra, changed, deleted"

_NAME = re.compile(r"[0-9a-f]{32}")
_NUMBER = re.compile(r"[1-9][0-9]{0,9}")
_INDEXED = ("kind", "deleted", "date", "white", "black", "event", "outcome", "variant", "line")
_COLUMNS = (*_INDEXED, "plies", "result", "tags", "tree", "title", "extra", "changed", "revision")
_WRITE = f"REPLACE INTO entries (number, name, {', '.join(_COLUMNS)}) VALUES (?, ?{', ?' * 17})"
# In ASCII, because text from a browser may hold half a surrogate pair, which SQLite refuses.
_as_json = json.JSONEncoder(separators=(",", ":")).encode


class Source(NamedTuple):
    """A row of `sources`, without the number of its game."""

    moves: int
    players: int
    date: int
    whole: int


class Ready(NamedTuple):
    """A game with all that can be worked out before the library is locked."""

    game: Packed
    source: Source


def ready(game: Game) -> Ready:
    stored = packed(game)
    return Ready(stored, _source_of(stored))


def _source_of(game: Packed) -> Source:
    whole = _hash(_as_json([game.result, game.tags]).encode() + (game.tree or b""))
    players = zlib.crc32(players_key(game.tags).encode())
    return Source(_moves_hash(game.variant, game.line), players, date_of(game.tags), whole)


class Store:
    """Whoever writes calls `finish` before the transaction ends."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.execute, self.path = connection.execute, path
        self._names: dict[tuple[str, ...], int] = {}
        self._stale: set[int] = set()

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Whatever is wrong with a row that SQLite found sound is damage too."""
        try:
            yield
        except (ValueError, TypeError, LookupError, OverflowError, zlib.error) as error:
            raise LibraryError("damaged", self.path) from error

    def number_of(self, id: str) -> int | None:
        id = str(id)
        if not (_NAME.fullmatch(id) or _NUMBER.fullmatch(id)):
            raise ValueError(_("an id is a number, or 32 hexadecimal digits"))
        column = "name" if _NAME.fullmatch(id) else "number"
        row = self.execute(f"SELECT number FROM entries WHERE {column} = ?", (id,)).fetchone()
        return row[0] if row else None

    def entry(self, number: int) -> Entry:
        with self.decoding():
            *row, revision, line, tree = self.execute(
                f"SELECT {SUMMARY}, revision, line, tree FROM entries WHERE number = ?", (number,)
            ).fetchone()
            each = self.summary(row)
            game = None
            if each.variant:
                stored = each.variant, line, each.plies or 0, each.result or "*", each.tags, tree
                game = unpacked(Packed(*stored))
        shared = ("id", "kind", "title", "extra", "changed", "deleted")
        return Entry(game=game, revision=revision, **{n: getattr(each, n) for n in shared})

    def summary(self, row: Iterable[Any]) -> Summary:
        """Of the columns in SUMMARY."""
        number, name, kind, title, tags, variant, result, plies, extra, changed, deleted = row
        with self.decoding():
            title, tags, extra = json.loads(f"[{title},{tags},{extra}]")
        name, kind = name or str(number), kind.partition("/")[0]
        return Summary(name, kind, title, tags, variant, result, plies, extra, changed, deleted)

    def put(self, entry: Entry) -> None:
        if (entry.kind in KINDS) != (entry.game is not None):
            raise ValueError(_("only a game or a study has moves, and each of those does"))
        game, number = packed(entry.game) if entry.game else None, self.number_of(entry.id)
        name = entry.id if _NAME.fullmatch(entry.id) else None
        if number is None:
            if not name:
                raise ValueError(_("a new id is 32 hexadecimal digits"))
            number = min(self.execute("SELECT min(number) FROM entries").fetchone()[0] or 0, 0) - 1
        values = self._values(entry, game)
        query = f"SELECT {', '.join(_INDEXED)} FROM entries WHERE number = ?"
        old = self.execute(query, (number,)).fetchone() or (None,) * len(_INDEXED)
        self.execute(_WRITE, (number, name, *values))
        if old != values[: len(_INDEXED)] and (game or old[-1] is not None):
            self._stale.add(number // BLOCK_GAMES)
        if old[-2:] != (game[:2] if game else (None, None)):
            self._forget_sources(number, *old[-2:])
            if game:
                self.add_source(_source_of(game), number)

    def insert(self, game: Packed, title: str) -> int:
        """An imported game."""
        entry = Entry(id="", kind="imported", title=title, changed=0)
        number = self.execute(_WRITE, (None, None, *self._values(entry, game))).lastrowid
        assert number
        self._stale.add(number // BLOCK_GAMES)
        return number

    def add_source(self, source: Source, number: int) -> None:
        self.execute("INSERT OR IGNORE INTO sources VALUES (?, ?, ?, ?, ?)", (*source, number))

    def mark_deleted(self, number: int, when: float, now: float) -> None:
        query = (
            "UPDATE entries SET deleted = ?, changed = iif(changed, changed, ?) WHERE number = ?"
        )
        self.execute(query, (when, now, number))
        self._stale.add(number // BLOCK_GAMES)

    def purge(self, before: float) -> None:
        old = "FROM entries WHERE deleted != 0 AND deleted < ?"
        for row in self.execute(f"SELECT number, variant, line {old}", (before,)).fetchall():
            self._forget_sources(*row)
        self.execute(f"DELETE {old}", (before,))

    def finish(self) -> None:
        """Rebuilds the blocks of the games that have changed."""
        for block in sorted(self._stale):
            rows = self.execute(
                "SELECT number, date, white, black, event, variant, kind, outcome, line"
                " FROM entries WHERE number BETWEEN ? AND ? AND line IS NOT NULL AND NOT deleted"
                " AND kind != ?",
                (block * BLOCK_GAMES, (block + 1) * BLOCK_GAMES - 1, EMPTY),
            )
            kind_number = INDEXED_KINDS.index
            with self.decoding():
                heads, lines, sieve = _scan.build_block(
                    [(*r[:5], VARIANT_NUMBERS[r[5]], kind_number(r[6]), *r[7:]) for r in rows]
                )
            for part, content in enumerate([heads, lines, *sieve], start=HEADS):
                self.execute("REPLACE INTO blocks VALUES (?, ?, ?)", (part, block, content))
        self._stale.clear()

    def _values(self, entry: Entry, game: Packed | None) -> tuple[Any, ...]:
        """For _COLUMNS."""
        of_game: tuple[Any, ...] = (*[None] * 9, "{}", None)
        if game:
            variant, line, plies, result, tags, tree = game
            of_game = (
                date_of(tags),
                self._name_number("players", *values_of("White", tags)),
                self._name_number("players", *values_of("Black", tags)),
                self._name_number("events", *values_of("Event", tags), entry.title),
                int(outcome_of(result, variant)),
                *(variant, line, plies, result, _as_json(tags), tree),
            )
        texts = _as_json(entry.title), _as_json(entry.extra) if entry.extra else "{}"
        kind = stored_kind(entry, game)
        return kind, entry.deleted, *of_game, *texts, entry.changed, entry.revision

    def _name_number(self, table: str, *spellings: str) -> int:
        """A player is kept as " his words ", and an event as a line for each spelling."""
        if (key := (table, *spellings)) not in self._names:
            if table == "players":
                text = f" {' '.join(word for name in spellings for word in words_of(name))} "
            else:
                text = "\n".join(map(folded, spellings))
            row = self.execute(f"SELECT number FROM {table} WHERE text = ?", (text,)).fetchone()
            insert = f"INSERT INTO {table} (text) VALUES (?)"
            self._names[key] = row[0] if row else self.execute(insert, (text,)).lastrowid or 0
        return self._names[key]

    def _forget_sources(self, number: int, variant: str | None, line: bytes) -> None:
        if variant:
            query = "DELETE FROM sources WHERE moves = ? AND number = ?"
            self.execute(query, (_moves_hash(variant, line), number))


def _moves_hash(variant: str, line: bytes) -> int:
    return _hash(variant.encode() + line)


def _hash(content: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(content, digest_size=8).digest(), signed=True)
