"""Adding games in batches, each game once."""

import secrets
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ..pdn import Game, format_game, parse_games
from ._duplicates import have_same_result, is_same_game, merge
from ._entries import TITLE_TAG, Entry, Packed, for_export, unpacked
from ._store import SUMMARY, Ready, Source, Store
from ._tags import has_players

# A commit rewrites much of the index of sources, so it must not come too often.
BATCH_SECONDS = 2.0
BATCH_BYTES = 16_000_000
# More games with the same moves than this are told apart by players and date first.
_CROWD = 24


@dataclass
class Tally:
    added: int = 0
    duplicates: int = 0
    unreadable: int = 0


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
        # Version 0.2.0 kept imported games as studies. A study without players is the user's own.
        may_merge = old.kind == "imported" or (old.kind == "study" and has_players(old.tags))
        if may_merge and have_same_result(old.result or "", game.result, game.variant):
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
