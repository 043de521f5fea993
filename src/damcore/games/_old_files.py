"""Taking in the folder of JSON files that damcore 0.1.0 and 0.2.0 kept. They are only read."""

import os
import re
from contextlib import suppress
from pathlib import Path

from ._database import Database, LibraryError
from ._store import Store

_FILE = re.compile(r"([0-9a-f]{32})\.json")
_FILES_AT_ONCE = 200


class OldFiles:
    def __init__(self, folder: Path) -> None:
        self._listed, self._matches = _files_in(folder / "list"), _files_in(folder)

    def migrate(self, database: Database) -> list[Path]:
        """Each file once, so an interrupted run goes on. Returns those that cannot be read."""
        if not (names := self._listed.keys() | self._matches.keys()):
            return []
        with database.reading() as connection:
            left = sorted(
                names - {name for (name,) in connection.execute("SELECT * FROM migrated")}
            )
        damaged = []
        for first in range(0, len(left), _FILES_AT_ONCE):
            damaged += self._take_in(database, left[first : first + _FILES_AT_ONCE])
        return damaged

    def _take_in(self, database: Database, names: list[str]) -> list[Path]:
        from .migration import entry_in

        entries, damaged = [], []
        for name in names:
            try:
                entries.append(entry_in(name, self._listed.get(name), self._matches.get(name)))
            except LibraryError as error:
                damaged.append(error.path)
        if entries:
            with database.writing() as connection:
                store = Store(connection, database.path)
                for entry in entries:
                    # Another program may have been quicker.
                    noted = store.execute("INSERT OR IGNORE INTO migrated VALUES (?)", (entry.id,))
                    if noted.rowcount and store.number_of(entry.id) is None:
                        store.put(entry)
                store.finish()
        return damaged


def _files_in(folder: Path) -> dict[str, Path]:
    with suppress(OSError):
        found = filter(None, map(_FILE.fullmatch, os.listdir(folder)))
        return {name[1]: folder / name[0] for name in found}
    return {}
