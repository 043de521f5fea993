"""Where the page's card matches are kept, and how trouble with them is answered."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from starlette.exceptions import HTTPException

from klaverjas.saves import MatchFolder, MatchInUseError, SaveError

from ._card_games import Match

MAX_MATCHES = 200


def default_folder() -> Path:
    return platformdirs.user_data_path("damcore", appauthor=False) / "play"


class SavedMatches:
    """The files hold the hidden cards, so the page gets only their random names."""

    def __init__(self, folder: Path) -> None:
        self._folder = MatchFolder(folder, MAX_MATCHES)

    def add(self, match: Match) -> str:
        with self._answering():
            return self._folder.add(match)

    def load(self, name: str) -> Match:
        with self._answering():
            return self._folder.load(name)

    @contextmanager
    def changing(self, name: str) -> Iterator[Match]:
        with self._answering(), self._folder.changing(name) as match:
            yield match

    @contextmanager
    def _answering(self) -> Iterator[None]:
        try:
            yield
        except SaveError as error:
            status = 409 if isinstance(error, MatchInUseError) else 404
            raise HTTPException(status, str(error)) from None
        except OSError as error:
            raise HTTPException(
                409,
                f"cannot save the match in {self._folder.path} ({error.strerror}): "
                "start damcore play with --games and another folder",
            ) from None
