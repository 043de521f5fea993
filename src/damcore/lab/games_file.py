"""The games of a match as a PDN file that is complete at every moment."""

import os
from contextlib import nullcontext, suppress
from datetime import date
from time import monotonic
from typing import Self

from damcore_support.files import written_whole
from damcore_support.interrupts import uninterrupted

from .. import pdn
from ..protocols.dxp import Report
from ._game import Game

__all__ = ["GamesFile"]

# The file is rewritten after a game, but not so often that this takes more of the time than:
SHARE_OF_TIME = 0.05


class GamesFile:
    """Leaving its `with` block saves every game that was added, also after Ctrl-C."""

    def __init__(self, path: str | os.PathLike[str], event: str) -> None:
        """Fails at once if the file cannot be written, and replaces none before the first game."""
        if path == "-":
            raise ValueError("the results go to standard output: name a file for the games")
        self._path, self._event = os.fspath(path), event
        self._texts: dict[int, str] = {}
        self._saved = 0
        self._is_stream = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
        self._next_save = 0.0
        if not self._is_stream:
            _try_writing(self._path)

    def add(self, game: Game | Report) -> None:
        """A game of a `Match`, or of `serve_dxp`."""
        with uninterrupted():
            self._texts[game.number] = pdn.format_game(self._as_pdn(game))
        # DXP games are slow, and the next one may never come.
        if not self._is_stream and (isinstance(game, Report) or monotonic() >= self._next_save):
            began = monotonic()
            # Windows cannot replace a file while it is being read. The next save has this game too.
            with suppress(PermissionError):
                self._save()
            self._next_save = began + (monotonic() - began) / SHARE_OF_TIME

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._save()

    def _save(self) -> None:
        if len(self._texts) > self._saved:
            # A pipe may keep us waiting for ever.
            with nullcontext() if self._is_stream else uninterrupted():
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
            detail = game.detail.replace(f"({game.result})", f"({record.result})")
            (nodes[-1] if nodes else record.main_line).comments = (detail,)
        return record


class _Trial(Exception):
    pass


def _try_writing(path: str) -> None:
    try:
        with written_whole(path):
            raise _Trial
    except _Trial:
        pass
