"""Adding the games of a match to a PDN file."""

import os
from datetime import date
from typing import Self

from damcore_support.catalogue import _
from damcore_support.files import PathLike, append_whole, require_appendable
from damcore_support.interrupts import uninterrupted

from .. import pdn
from ..protocols.dxp import Report
from ._game import Game

__all__ = ["GamesFile"]


class GamesFile:
    """Each game is added to the end of the file at once, whole or not at all.

    A pipe or a device gets its games when the `with` block ends.
    """

    def __init__(self, path: PathLike, event: str) -> None:
        """Fails at once if the file cannot be added to."""
        if path == "-":
            raise ValueError(_("the results go to standard output: name a file for the games"))
        require_appendable(path)
        self._path, self._event = os.fspath(path), event
        self._is_stream = os.path.exists(path) and not os.path.isfile(path)
        self._held: list[str] = []

    def add(self, game: Report) -> None:
        """A game of a `Match`, or of `serve_dxp`."""
        with uninterrupted():
            text = pdn.format_game(self._as_pdn(game))
            if self._is_stream:  # writing to it may block, and Ctrl-C must work then
                self._held.append(text)
            else:
                append_whole(self._path, text, gap="\n\n")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        held, self._held = self._held, []
        if held:
            append_whole(self._path, "".join(held))

    def _as_pdn(self, game: Report) -> pdn.Game:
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
