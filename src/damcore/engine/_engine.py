"""The engine, and perft."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress

from damcore_support.catalogue import _
from damcore_support.checks import whole_number
from damcore_support.machine import MAX_THREADS, MIB, largest_hash_mb, table_memory

from .. import draws
from .._board import pack_positions
from .._core import core
from .._weights import Weights, WeightsSource, load_weights, weights_for
from ..board import Board
from ..tables._material import MAX_PIECES
from ..tables._store import open_tables
from ..variants import INTERNATIONAL, Variant
from ._run import Run, Threads
from ._scores import ScoreReader, without_a_move
from .analysis import Analysis
from .search import MAX_DEPTH, Listener, Moves, Request, Search, clock_limits

HASH_MB, TABLE_CACHE_MB = 64, 128
_TURN_POLL_SECONDS = 0.002


class Engine:
    """Searches positions of any variant, one at a time, and remembers what it has seen.

    Engines share nothing, so a process may run several. `weights` is a file from `damcore train`
    to use in place of the shipped network. The endgame tables that are built are used, up to
    `table_pieces` pieces; 0 ignores them. What it has read of them takes `table_cache_mb` at most.
    `margins` changes some of the search's margins, for experiments (docs/tuning.md).
    """

    def __init__(
        self,
        threads: int = 1,
        hash_mb: int = HASH_MB,
        *,
        weights: WeightsSource | None = None,
        table_pieces: int = MAX_PIECES,
        table_cache_mb: int = TABLE_CACHE_MB,
        margins: Mapping[str, int] | None = None,
    ) -> None:
        self._own_weights = None if weights is None else load_weights(weights)
        self._threads = Threads(whole_number("threads", threads, 1, MAX_THREADS))
        self._table_pieces = whole_number("table_pieces", table_pieces, 0)
        self._endgames: dict[Variant, core.Endgames] = {}
        self._endgames_for(INTERNATIONAL)  # now, so that a damaged file is named before a game
        cache_mb = whole_number("table_cache_mb", table_cache_mb, 1, largest_hash_mb())
        cache_bytes = cache_mb * MIB if self._table_pieces else 0
        try:
            self._searcher = core.Searcher(table_memory(hash_mb), self._threads.count, cache_bytes)
        except MemoryError:
            shortage = _("no memory for the search threads and a table cache of {size} MiB")
            raise ValueError(shortage.format(size=cache_bytes // MIB)) from None
        self._margins = dict(margins or {})
        self._searcher.set_margins(self._margins)
        # Touches every page now, so that the first search does not spend its time on that.
        self._searcher.clear()
        self._hunts = True  # for combinations, however shallow the search
        self._search: Search | None = None
        self._is_awaited = False  # by an `analyse`, so that others wait for their turn
        self._starting = threading.Lock()

    def analyse(
        self,
        board: Board,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        multipv: int = 1,
        *,
        target_time: float | None = None,
        root_moves: Moves | None = None,
        on_depth: Listener | None = None,
        play_on: bool = False,
        seek_win: bool = False,
    ) -> Analysis:
        """Search until `time` (seconds), `depth` or `nodes` is reached; without any, for 3 seconds.

        multipv      how many of the best lines to give
        target_time  for games on a clock: take about this long, less for a forced move, and more
                     (up to `time`) while the best move keeps changing
        root_moves   choose among these only
        on_depth     called on the search's thread with each completed depth
        play_on      search a game that is already drawn, which otherwise scores 0
        seek_win     spend half the effort on proving a win, however bad the position looks

        Calls from several threads take turns.
        """
        request = Request(
            time, depth, nodes, multipv, target_time, root_moves, on_depth, play_on, seek_win
        ).limited()
        started: list[Search] = []
        try:
            while earlier := self._try_start(board, request, started, is_awaited=True):
                earlier.wait()
            return started[0].result()
        finally:
            for search in started:
                search.stop()
                search.wait()

    analyze = analyse

    async def analyse_async(
        self,
        board: Board,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        multipv: int = 1,
        *,
        target_time: float | None = None,
        root_moves: Moves | None = None,
        on_depth: Listener | None = None,
        play_on: bool = False,
        seek_win: bool = False,
    ) -> Analysis:
        """As `analyse`, without blocking the event loop. Cancelling it stops the search."""
        import asyncio

        loop, ended = asyncio.get_running_loop(), asyncio.Event()

        def on_end() -> None:
            with suppress(RuntimeError):  # the loop has been closed
                loop.call_soon_threadsafe(ended.set)

        board = _require_board(board).copy()
        request = Request(
            time, depth, nodes, multipv, target_time, root_moves, on_depth, play_on, seek_win
        ).limited()
        started: list[Search] = []
        try:
            while self._try_start(board, request, started, is_awaited=True, on_end=on_end):
                await asyncio.sleep(_TURN_POLL_SECONDS)
            await ended.wait()
            return started[0].result()
        except asyncio.CancelledError:
            for search in started:
                search.stop()
                await ended.wait()  # so that the engine is free when the cancellation arrives
            raise

    def start(
        self,
        board: Board,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        multipv: int = 1,
        *,
        target_time: float | None = None,
        root_moves: Moves | None = None,
        on_depth: Listener | None = None,
        play_on: bool = False,
        seek_win: bool = False,
    ) -> Search:
        """As `analyse`, but returns at once, and without a limit it searches until stopped."""
        request = Request(
            time, depth, nodes, multipv, target_time, root_moves, on_depth, play_on, seek_win
        )
        started: list[Search] = []
        self._try_start(board, request, started, is_awaited=False)
        return started[0]

    def evaluate(self, board: Board) -> float:
        """The score in men for the side to move, without any search.

        It sees no capture that is about to be made, and no end of the game.
        """
        weights = self._weights_for(_require_board(board))
        return memoryview(weights.evaluate(pack_positions([board]))).cast("d")[0]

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

    def _try_start(
        self,
        board: Board,
        request: Request,
        started: list[Search],
        is_awaited: bool,
        on_end: Callable[[], object] | None = None,
    ) -> Search | None:
        """Returns the search to wait for, if it is not our turn yet.

        The new search goes into `started` before it runs, where no Ctrl-C can lose it.
        """
        board = _require_board(board).copy()
        limits = request.core_limits(board)
        clock = clock_limits(request.time, request.target_time)
        with self._starting:
            if is_awaited and self._is_awaited and self._search and not self._search.done:
                return self._search
            self._require_idle()
            scale, endgames = self._weights_for(board).scale, self._endgames_for(board._variant)
            reader = ScoreReader(board, scale, endgames, request.play_on)
            if has_moves := bool(board.legal_moves):
                self._set_game(board)
                self._searcher.set_limits(*limits, self._hunts, request.seek_win)
            run = Run(self._searcher, self._threads, reader, request.on_depth, on_end)
            search = Search(run, core.Remote(self._searcher))
            try:
                self._search, self._is_awaited = search, is_awaited
                started.append(search)
                if has_moves:
                    search._remote.set_clock(*clock)
                    run.launch()
                else:
                    run.finish_unsearched(without_a_move(board))
            except BaseException:
                search.stop()
                run.finish_unsearched(None)
                search.wait()
                raise
        return None

    def _require_idle(self) -> None:
        if self._search and not self._search.done:
            raise RuntimeError(_("this engine is still searching: stop it and wait for its result"))

    def _weights_for(self, board: Board) -> Weights:
        return weights_for(board.variant, self._own_weights)

    def _set_game(self, board: Board) -> None:
        self._searcher.set_network(self._weights_for(board).network)
        self._searcher.set_game(
            board._variant._switches,
            board._state(),
            draws.search_limits(board._rules),
            draws.search_history(board),
            board._rules.lone_king_restarts,
            self._endgames_for(board._variant),
        )

    def _endgames_for(self, variant: Variant) -> core.Endgames | None:
        if self._table_pieces and variant.has_tables and variant not in self._endgames:
            self._endgames[variant] = open_tables(variant, self._table_pieces).endgames
        return self._endgames.get(variant)


def perft(board: Board, depth: int) -> int:
    """The number of move sequences of this length. Draw rules are ignored."""
    depth = whole_number("depth", depth, 0, MAX_DEPTH)
    return core.perft(_require_board(board)._variant._switches, board._state(), depth)


def _require_board(board: Board) -> Board:
    if not isinstance(board, Board):
        raise ValueError(_("expected a damcore.Board, not {kind}", kind=type(board).__name__))
    return board
