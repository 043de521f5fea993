"""The engine, and perft."""

import threading
from collections.abc import Iterable

from . import draws
from ._board import Move
from ._core import core
from ._system.checks import whole_number
from ._system.machine import MAX_THREADS
from ._system.memory import table_memory
from ._weights import Weights, WeightsSource, load_weights, shipped_weights
from .analysis import Analysis
from .board import Board
from .search import Listener, Search, clock_limits
from .tables._material import MAX_PIECES
from .tables._store import open_tables

__all__ = ["DEFAULT_SECONDS", "MAX_DEPTH", "MAX_THREADS", "Engine", "perft"]

DEFAULT_SECONDS = 3.0
MAX_DEPTH = core.SCORE_LIMITS["depth"]


class Engine:
    """Searches positions of either variant, one at a time, and remembers what it has seen.

    Engines share nothing, so a process may run several. `weights` is a file from `damcore train`
    to use in place of the shipped network. The endgame tables that are built are used, up to
    `table_pieces` pieces; 0 ignores them.
    """

    def __init__(
        self,
        threads: int = 1,
        hash_mb: int = 64,
        *,
        weights: WeightsSource | None = None,
        table_pieces: int = MAX_PIECES,
    ) -> None:
        self._own_weights = None if weights is None else load_weights(weights)
        self._threads = whole_number("threads", threads, 1, MAX_THREADS)
        table_pieces = whole_number("table_pieces", table_pieces, 0)
        endgames = open_tables(table_pieces).endgames if table_pieces else None
        self._searcher = core.Searcher(table_memory(hash_mb), self._threads, endgames)
        # Touches every page now, so that the first search does not spend its time on that.
        self._searcher.clear()
        self._search: Search | None = None
        self._starting = threading.Lock()
        self._analysing = threading.Lock()

    def analyse(
        self,
        board: Board,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        multipv: int = 1,
        *,
        root_moves: Iterable[Move | str] | None = None,
        play_on: bool = False,
        on_depth: Listener | None = None,
    ) -> Analysis:
        """Search until the first limit is reached, or for three seconds if there is none.

        `multipv` asks for several best lines and `root_moves` narrows the choice of moves.
        A game that is already drawn scores 0, unless `play_on` is set. `on_depth` is called on
        the search's thread with the analysis of each completed depth.
        """
        if time is None and depth is None and nodes is None:
            time = DEFAULT_SECONDS
        with self._analysing:
            try:
                return self.start(
                    board,
                    time=time,
                    depth=depth,
                    nodes=nodes,
                    multipv=multipv,
                    root_moves=root_moves,
                    play_on=play_on,
                    on_depth=on_depth,
                ).result()
            except KeyboardInterrupt:
                if self._search:
                    self._search.stop()
                    self._search.wait()
                raise

    analyze = analyse

    def start(
        self,
        board: Board,
        *,
        time: float | None = None,
        target_time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        multipv: int = 1,
        root_moves: Iterable[Move | str] | None = None,
        play_on: bool = False,
        on_depth: Listener | None = None,
    ) -> Search:
        """As `analyse`, but returns at once, and without a limit it searches until stopped.

        `target_time` is for games on a clock: the search takes about that long, less for a forced
        move, and more (up to `time`) while the best move keeps changing.
        """
        board = _require_board(board).copy()
        clock = clock_limits(time, target_time)
        limits = (
            None if depth is None else whole_number("depth", depth, 1, MAX_DEPTH),
            None if nodes is None else whole_number("nodes", nodes, 1),
            min(whole_number("multipv", multipv, 1), len(board.legal_moves)),
            None if root_moves is None else {board._resolve(move)._packed for move in root_moves},
        )
        with self._starting:
            self._require_idle()
            scale = self._weights_for(board).scale
            search = Search(self._searcher, board, scale, play_on, on_depth)
            if board.legal_moves:
                self._set_game(board)
                self._searcher.set_limits(*limits)
                self._searcher.set_clock(*clock)
                search._launch(self._threads)
            else:
                search._finish_lost()
            self._search = search
        return search

    def stop(self) -> None:
        """End the running search, if any, from another thread."""
        with self._starting:
            if self._search:
                self._search.stop()

    def clear(self) -> None:
        """Forget all earlier searches, as for a new game."""
        with self._starting:
            self._require_idle()
            self._searcher.clear()

    def _require_idle(self) -> None:
        if self._search and not self._search.done:
            raise RuntimeError("this engine is still searching: stop it and wait for its result")

    def _weights_for(self, board: Board) -> Weights:
        weights = self._own_weights or shipped_weights(board.variant)
        if weights.variant not in (None, board.variant):
            raise ValueError(f"{weights.name} is for {weights.variant}, not for {board.variant}")
        return weights

    def _set_game(self, board: Board) -> None:
        self._searcher.set_network(self._weights_for(board).network)
        self._searcher.set_game(
            board._variant._switches,
            board._state(),
            draws.search_limits(board._rules),
            draws.search_history(board),
        )


def perft(board: Board, depth: int) -> int:
    """The number of move sequences of this length. Draw rules are ignored."""
    depth = whole_number("depth", depth, 0, MAX_DEPTH)
    return core.perft(_require_board(board)._variant._switches, board._state(), depth)


def _require_board(board: Board) -> Board:
    if not isinstance(board, Board):
        raise ValueError(f"expected a damcore.Board, not {type(board).__name__}")
    return board
