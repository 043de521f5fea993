"""Where the page's card matches are kept, and how trouble with them is answered."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from klaverjas.saves import MatchFolder, MatchInUseError, SaveError

from .._messages import TroubleError
from .games import Match


class SavedMatches:
    """The files hold the hidden cards, so the page gets only their random names."""

    def __init__(self, folder: Path) -> None:
        self.path = folder
        self._folder = MatchFolder(folder)

    def ids(self) -> list[str]:
        return self._folder.names()

    def file(self, name: str) -> Path:
        return self.path / f"{name}.json"

    def add(self, match: Match) -> str:
        with self._answering(""):
            return self._folder.add(match)

    def load(self, name: str) -> Match:
        with self._answering(name):
            return self._folder.load(name)

    @contextmanager
    def changing(self, name: str) -> Iterator[Match]:
        with self._answering(name), self._folder.changing(name) as match:
            yield match

    @contextmanager
    def _answering(self, name: str) -> Iterator[None]:
        try:
            yield
        except MatchInUseError:
            raise TroubleError("busy", self.file(name)) from None
        except SaveError:
            if self.file(name).exists():
                raise TroubleError("damaged", self.file(name)) from None
            raise TroubleError("missing", self.path) from None
        except OSError as error:
            raise TroubleError("unwritable", self.path, error.strerror) from None
