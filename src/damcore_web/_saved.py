"""Card matches on disk. They hold the hidden cards, so the page gets only their random names."""

import json
import os
import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from starlette.exceptions import HTTPException

from damcore.files import written_whole

from ._card_games import Match, restore

MAX_MATCHES = 200
MAX_FILE_BYTES = 1_000_000
_NAME = re.compile(r"[0-9a-f]{32}")


def default_folder() -> Path:
    return platformdirs.user_data_path("damcore", appauthor=False) / "play"


class SavedMatches:
    """One file a match, in the card library's own format."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._changing = threading.Lock()

    def add(self, match: Match) -> str:
        name = secrets.token_hex(16)
        with self._changing:
            self._save(name, match)
            self._forget_oldest()
        return name

    def load(self, name: str) -> Match:
        path = self._path(name)
        try:
            with path.open("rb") as file:
                return restore(json.loads(file.read(MAX_FILE_BYTES)))
        except FileNotFoundError:
            raise HTTPException(404, f"this match is no longer in {self._folder}") from None
        except (OSError, ValueError, RecursionError):
            # Without the cause, which may name hidden cards.
            raise HTTPException(404, f"{path} is damaged, or from a newer damcore") from None

    @contextmanager
    def changing(self, name: str) -> Iterator[Match]:
        """A match that is saved at the end of the block, unless that raises."""
        with self._changing:
            match = self.load(name)
            yield match
            self._save(name, match)

    def _path(self, name: str) -> Path:
        if not _NAME.fullmatch(name):
            raise ValueError("id must be the name of a match: 32 hexadecimal digits")
        return self._folder / f"{name}.json"

    def _save(self, name: str, match: Match) -> None:
        try:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            with written_whole(self._path(name)) as file:
                json.dump(match.to_dict(), file)
        except OSError as error:
            raise HTTPException(
                409,
                f"cannot save the match in {self._folder} ({error.strerror}): "
                "start damcore play with --games and another folder",
            ) from None

    def _forget_oldest(self) -> None:
        with suppress(OSError):  # another server may be doing the same
            own = [path for path in self._folder.glob("*.json") if _NAME.fullmatch(path.stem)]
            for path in sorted(own, key=os.path.getmtime)[:-MAX_MATCHES]:
                path.unlink()
