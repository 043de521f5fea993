"""The choice between book, level and search."""

import os
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from damcore_support.catalogue import message_of

from .. import book
from .._weights import weights_for
from ..board import Board, Move
from ..engine import MAX_DEPTH, Engine
from ..engine.search import Listener
from ..levels import FULL_STRENGTH, Choice, Opponent
from ..tables._material import MAX_PIECES
from ._clock import Budget, Limits, time_budget
from ._settings import Settings

# A book move is searched this deep, for a score and a move to ponder on.
BOOK_DEPTH = 4


def start_move(
    board: Board, seconds: float, settings: Settings | None = None, engine: Engine | None = None
) -> Choice:
    """Begin to choose a move in a game, in `seconds` at most: from the book, or by a search.

    The search is that of `engine`, if one is lent, and of one made for the settings otherwise.
    """
    player = Player(replace(settings or Settings(), variant=board.variant), engine)
    return player.start(board, Limits(move_time=seconds), Budget(seconds, seconds))


class Player:
    """An engine with its settings."""

    def __init__(
        self,
        settings: Settings,
        engine: Engine | None = None,
        weights: bytes | None = None,
        margins: Mapping[str, int] | None = None,
    ) -> None:
        """`weights` is the content of the file that the settings name, if that is out of reach."""
        self.settings = settings
        arguments = _engine_arguments(settings, weights)
        try:
            self.engine = engine = engine or Engine(**arguments, margins=margins)
            seed, network = settings.seed or None, arguments["weights"]
            self._opponent = Opponent(settings.level, seed=seed, engine=engine, weights=network)
        except OSError as error:
            raise ValueError(message_of(error)) from None
        self._analyst = Opponent(FULL_STRENGTH, engine=self.engine)
        # Loaded now, so that the first move need not.
        if not settings.weights:
            weights_for(settings.variant, None)
        self._book_move(Board(variant=settings.variant))

    def engine_for(self, settings: Settings) -> Engine | None:
        """This player's engine, if it suits these settings too."""
        suits = _engine_arguments(settings) == _engine_arguments(self.settings)
        return self.engine if suits else None

    def check(self) -> None:
        """Raises ValueError if the settings do not go together."""
        self.engine.analyse(Board(variant=self.settings.variant), depth=1)

    def budget(self, board: Board, limits: Limits, pondered: float = 0.0) -> Budget:
        return time_budget(limits, board, self.settings.move_overhead / 1000, pondered)

    def start(
        self,
        board: Board,
        limits: Limits,
        budget: Budget,
        analysing: bool = False,
        root_moves: Sequence[Move] | None = None,
        on_depth: Listener | None = None,
    ) -> Choice:
        """Analysis is always at full strength. Limits out of range count as the nearest one."""
        depth = None if limits.depth is None else min(max(limits.depth, 1), MAX_DEPTH)
        if not (analysing or root_moves or limits.is_endless) and (move := self._book_move(board)):
            root_moves = [move]
            if limits.is_timed:
                depth = min(depth or BOOK_DEPTH, BOOK_DEPTH)
        return (self._analyst if analysing else self._opponent).start(
            board,
            time=budget.most,
            target_time=budget.target,
            depth=depth,
            nodes=None if limits.nodes is None else max(limits.nodes, 1),
            multipv=self.settings.multipv,
            root_moves=root_moves,
            on_depth=on_depth,
        )

    def _book_move(self, board: Board) -> Move | None:
        """A weak level finds its own way, and whoever asks for several lines wants a search."""
        settings = self.settings
        if not settings.book or settings.level < FULL_STRENGTH or settings.multipv > 1:
            return None
        chance = random.Random(f"{settings.seed} {board.fen()}") if settings.seed else None
        return book.choose_move(board, settings.book_variety, chance)


def _engine_arguments(settings: Settings, weights: bytes | None = None) -> dict[str, Any]:
    return {
        "threads": settings.threads,
        "hash_mb": settings.hash,
        "table_pieces": min(settings.table_pieces, MAX_PIECES),
        "table_cache_mb": settings.table_cache,
        "weights": weights or os.path.expanduser(settings.weights) or None,
    }
