"""Matches that a server keeps for its players."""

import os
import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from damcore_support.catalogue import _

from .._input.keys import value_of
from .._klaverjas.rules.match import Match as KlaverjasMatch
from ..klaberjass import Match as KlaberjassMatch
from ._files import SaveError, locked, read_record, write_record

Match = KlaverjasMatch | KlaberjassMatch

_NAME = re.compile(r"[0-9a-f]{32}")
# Another server on the same folder holds a match for a moment only.
_PATIENCE = 2


class MatchFolder:
    """Matches of both games, under names that cannot be guessed.

    A player may be told the name, and the text of any error; neither gives a card away.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        # Reading takes it too, because Windows cannot replace a file that is open.
        self._busy = threading.RLock()

    def names(self) -> list[str]:
        return [file.stem for file in self.path.glob("*.json") if _NAME.fullmatch(file.stem)]

    def add(self, match: Match) -> str:
        """Saves a match, and returns its name."""
        name = secrets.token_hex(16)
        with self._busy:
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            write_record(self._file(name), match.to_dict())
        return name

    def load(self, name: str) -> Match:
        file = self._file(name)
        try:
            with self._busy:
                record = read_record(file)
            is_for_two = value_of(record, "format") == KlaberjassMatch._FORMAT
            return (KlaberjassMatch if is_for_two else KlaverjasMatch).from_dict(record)
        except FileNotFoundError:
            raise self._gone() from None
        except (OSError, ValueError):
            # Without the cause, which may name hidden cards.
            raise SaveError(_("{path} is damaged, or from a newer damcore", path=file)) from None

    @contextmanager
    def changing(self, name: str) -> Iterator[Match]:
        """A match that is saved at the end of the block, unless that raises."""
        file = self._file(name)
        if not file.is_file():
            raise self._gone()
        with self._busy, locked(file, _PATIENCE):
            match = self.load(name)
            yield match
            write_record(file, match.to_dict())

    def _file(self, name: str) -> Path:
        if not _NAME.fullmatch(name):
            raise ValueError(_("id must be the name of a match: 32 hexadecimal digits"))
        return self.path / f"{name}.json"

    def _gone(self) -> SaveError:
        return SaveError(_("this match is no longer in {path}", path=self.path))
