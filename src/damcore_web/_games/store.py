"""Where the entries of My games are kept: a JSON file for each (docs/play.md).

Nothing else knows how. A `Store` gives and takes whole entries of the current version.
"""

import hashlib
import json
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import filelock
from msgspec import Struct, field, structs

from damcore_support.catalogue import _
from damcore_support.files import written_whole

from .._messages import Json, TroubleError, converted
from .migration import upgraded

VERSION = 2
_ID = re.compile(r"[0-9a-f]{32}")
# Another server on the same folder holds it for a moment only.
_LOCK_SECONDS = 5


class Entry(Struct, frozen=True, kw_only=True):
    """`content` is the user's work, which is never overwritten unseen.

    `notes` are what costs nothing to lose, such as the move that is being looked at.
    """

    id: str
    kind: str
    content: Json
    # A digest of the content as it was written. A migration keeps it, since pages go by it.
    revision: str = ""
    notes: Json = {}
    title: str = ""
    changed: float = field(default_factory=time.time)
    deleted: float = 0.0
    is_copy: bool = False
    # The page that last changed the content, and how many times it had saved by then.
    writer: str = ""
    count: int = 0


class _Header(Struct):
    format: Literal["damcore list entry"]
    version: Literal[1, 2]


def digest(*values: object) -> str:
    """An id that is the same for the same values, so that a repeated request adds nothing."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:32]


def revised(entry: Entry, version: int = VERSION) -> Entry:
    """With the revision of its content, which is brought up to date if its version is older."""
    given = {name: value for name, value in entry.content.items() if value is not None}
    content, notes = given, entry.notes
    if version < VERSION:
        content, notes = upgraded(entry.kind, content, notes)
    return structs.replace(entry, content=content, notes=notes, revision=digest(given))


class Store:
    def __init__(self, folder: Path) -> None:
        self._games, self._folder = folder, folder / "list"
        # Reading takes it too, because Windows cannot replace a file that is open.
        self._busy = threading.RLock()
        self._lock = filelock.FileLock(self._folder / ".lock", _LOCK_SECONDS)

    def ids(self) -> list[str]:
        with suppress(OSError):
            return [file.stem for file in self._folder.glob("*.json") if _ID.fullmatch(file.stem)]
        return []

    def get(self, name: str) -> Entry | None:
        """Raises TroubleError if it is damaged. An older file is read, and left as it is."""
        file = self._file(name)
        try:
            with self._busy:
                record = json.loads(file.read_bytes())
            version = converted(record, _Header).version
            entry = converted(record | {"id": name}, Entry)
            return entry if version == VERSION else revised(entry, version)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, RecursionError):
            raise self.damaged(name) from None

    def put(self, entry: Entry) -> Entry:
        record = {"format": "damcore list entry", "version": VERSION} | structs.asdict(entry)
        with self.changing(), written_whole(self._file(entry.id)) as file:
            file.write(json.dumps(record) + "\n")
        return entry

    def remove(self, name: str) -> None:
        with self.changing():
            self._file(name).unlink(missing_ok=True)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Nothing else writes to the store during the block."""
        try:
            self._games.mkdir(0o700, parents=True, exist_ok=True)
            with self._busy, self._lock:
                yield
        except OSError as error:
            raise TroubleError("unwritable", self._games, error.strerror) from None

    def damaged(self, name: str) -> TroubleError:
        return TroubleError("damaged", self._file(name))

    def _file(self, name: str) -> Path:
        if not _ID.fullmatch(name):
            raise ValueError(_("id must be 32 hexadecimal digits"))
        return self._folder / f"{name}.json"
