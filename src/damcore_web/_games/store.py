"""The files behind My games: one for each game, study or card match (docs/play.md)."""

import hashlib
import json
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import filelock

from damcore_support.files import written_whole

from .._messages import Json, TroubleError

HEADER = {"format": "damcore list entry", "version": 1}
ID = re.compile(r"[0-9a-f]{32}")
# Another server on the same folder holds it for a moment only.
_LOCK_SECONDS = 5


@dataclass(frozen=True, kw_only=True)
class Entry:
    """`content` is the user's work, which is never overwritten unseen.

    `notes` are what costs nothing to lose, such as the move that is being looked at.
    """

    id: str
    kind: str
    content: Json
    notes: Json = field(default_factory=dict)
    title: str = ""
    changed: float = field(default_factory=time.time)
    deleted: float = 0.0
    is_copy: bool = False
    # The page that last changed the content, and how many times it had saved by then.
    writer: str = ""
    count: int = 0

    @property
    def revision(self) -> str:
        return digest(self.content)


def digest(*values: object) -> str:
    """An id that is the same for the same values, so that a repeated request adds nothing."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:32]


class Shelf:
    def __init__(self, folder: Path) -> None:
        self._games, self._folder = folder, folder / "list"
        # Reading takes it too, because Windows cannot replace a file that is open.
        self._busy = threading.RLock()
        self._lock = filelock.FileLock(self._folder / ".lock", _LOCK_SECONDS)

    def ids(self) -> list[str]:
        return ids_in(self._folder)

    def file(self, name: str) -> Path:
        if not ID.fullmatch(name):
            raise ValueError("id must be 32 hexadecimal digits")
        return self._folder / f"{name}.json"

    def get(self, name: str) -> Entry | None:
        file = self.file(name)
        try:
            with self._busy:
                record = json.loads(file.read_bytes())
            header = {key: record.pop(key) for key in HEADER}
            entry = Entry(**record | {"id": name})
            if header == HEADER and _is_well_typed(entry):
                return entry
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            pass
        raise TroubleError("damaged", file)

    def save(self, new: Entry, base: str) -> Entry:
        """Keeps what a page has made of revision `base`; as a copy, if another came between."""
        with self.changing():
            try:
                old = self.get(new.id)
            except TroubleError:
                return self._save_copy(new)
            if old is None:
                return self.put(new)
            if old.kind != new.kind:
                raise ValueError(f"this id is that of a {old.kind}")
            is_own = old.writer == new.writer
            if is_own and new.count < old.count:
                return old
            if new.revision == old.revision:
                return self.put(replace(old, notes=new.notes))
            if is_own or base == old.revision:
                return self.put(replace(new, title=old.title, is_copy=old.is_copy))
            if new.revision == base:
                # The page is behind, but has made nothing of its own.
                return new
            return self._save_copy(replace(new, title=old.title))

    def put(self, entry: Entry) -> Entry:
        with self.changing(), written_whole(self.file(entry.id)) as file:
            file.write(json.dumps(HEADER | asdict(entry)) + "\n")
        return entry

    def remove(self, name: str) -> None:
        with self.changing():
            self.file(name).unlink(missing_ok=True)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Nothing else writes to the shelf during the block."""
        try:
            self._games.mkdir(0o700, parents=True, exist_ok=True)
            with self._busy, self._lock:
                yield
        except OSError as error:
            raise TroubleError("unwritable", self._games, error.strerror) from None

    def _save_copy(self, new: Entry) -> Entry:
        return self.save(replace(new, id=digest(new.id, new.writer), is_copy=True), base="")


def ids_in(folder: Path) -> list[str]:
    with suppress(OSError):
        return [file.stem for file in folder.glob("*.json") if ID.fullmatch(file.stem)]
    return []


def _is_well_typed(entry: Entry) -> bool:
    return (
        all(isinstance(text, str) for text in (entry.kind, entry.title, entry.writer))
        and all(isinstance(part, dict) for part in (entry.content, entry.notes))
        and all(isinstance(n, int | float) for n in (entry.changed, entry.deleted, entry.count))
    )
