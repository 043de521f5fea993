"""The games of a match as a PDN file that is complete at every moment."""

import os
from datetime import date
from time import monotonic

from .. import pdn
from ..files import written_whole
from ..protocols.dxp._game import Report
from ._game import Game

# The file is rewritten after a game, but not so often that this takes more of the time than:
SHARE_OF_TIME = 0.05


class MatchFile:
    def __init__(self, path: str, event: str) -> None:
        """Fails at once if the file cannot be written, and replaces none before the first game."""
        if path == "-":
            raise ValueError("the results go to standard output: name a file for the games")
        self._path, self._event = path, event
        self._texts: dict[int, str] = {}
        self._saved = 0
        self._is_stream = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
        self._next_save = 0.0
        if not self._is_stream:
            _try_writing(path)

    def add(self, game: Game | Report) -> None:
        self._texts[game.number] = pdn.format_game(self._as_pdn(game))
        if not self._is_stream and (began := monotonic()) >= self._next_save:
            self.save()
            self._next_save = began + (monotonic() - began) / SHARE_OF_TIME

    def save(self) -> None:
        if len(self._texts) > self._saved:
            with written_whole(self._path) as file:
                file.writelines(text for _, text in sorted(self._texts.items()))
            self._saved = len(self._texts)

    def _as_pdn(self, game: Game | Report) -> pdn.Game:
        tags = {
            "Event": self._event,
            "Date": f"{date.today():%Y.%m.%d}",
            "Round": game.number,
            "White": game.white,
            "Black": game.black,
            "Termination": game.reason,
        }
        record = pdn.Game.from_board(game.board, tags, game.result)
        if isinstance(game, Game):
            nodes = record.main_line.nodes
            (nodes[-1] if nodes else record.main_line).comments = (game.detail,)
        return record


class _Trial(Exception):
    pass


def _try_writing(path: str) -> None:
    try:
        with written_whole(path):
            raise _Trial
    except _Trial:
        pass
