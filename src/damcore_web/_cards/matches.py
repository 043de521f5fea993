"""The page's card matches in the library. They hold the hidden cards, which the page never gets."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import klaverjas
from damcore.games import Entry, Library, LibraryError, Summary
from klaverjas import klaberjass

from .._messages import MissingError
from .games import GAMES, Match


class SavedMatches:
    def __init__(self, library: Library) -> None:
        self._library = library

    def add(self, match: Match, level: str) -> str:
        kind = "klaverjas" if isinstance(match, klaverjas.Match) else "klaberjass"
        extra = {"content": {"level": level}, "match": match.to_dict()}
        return self._library.put(Entry(id=secrets.token_hex(16), kind=kind, extra=extra)).id

    def load(self, name: str) -> Match:
        return self.match_in(self._entry(name))

    @contextmanager
    def changing(self, name: str) -> Iterator[Match]:
        self._entry(name)  # so that a folder without it is not made
        with self._library.changing():
            yield (match := self.match_in(entry := self._entry(name)))
            if (extra := entry.extra | {"match": match.to_dict()}) != entry.extra:
                self._library.put(replace(entry, extra=extra, changed=time.time()))

    def match_in(self, entry: Entry | Summary) -> Match:
        kind = klaverjas.Match if entry.kind == "klaverjas" else klaberjass.Match
        try:
            return kind.from_dict(entry.extra.get("match"))
        except ValueError:
            # Without the cause, which may name hidden cards.
            raise LibraryError("damaged", self._library.folder / entry.id) from None

    def _entry(self, name: str) -> Entry:
        entry = self._library.get(name)
        if entry is None or entry.kind not in GAMES:
            raise MissingError(self._library.folder)
        return entry
