"""The many searches for one problem, within one limit."""

from collections.abc import Callable
from time import perf_counter

from damcore_support import checks

from ..board import Board
from ..engine import MAX_DEPTH, Engine
from ..engine._run import WAIT_SLICE
from ..engine.analysis import Analysis
from ..engine.search import Listener, Moves

_SHORTEST_SEARCH = 0.001


class Budget:
    """`time` and `nodes` are for all the searches together, and `depth` is for each."""

    def __init__(
        self,
        engine: Engine,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        on_progress: Callable[[float], object] | None = None,
    ) -> None:
        self._engine, self._on_progress = engine, on_progress
        self._time = None if time is None else checks.seconds("time", time)
        self._nodes_left = None if nodes is None else checks.whole_number("nodes", nodes, 1)
        self.depth = (
            MAX_DEPTH if depth is None else checks.whole_number("depth", depth, 1, MAX_DEPTH)
        )
        self._began = perf_counter()

    @property
    def seconds(self) -> float:
        return perf_counter() - self._began

    @property
    def is_spent(self) -> bool:
        return self._nodes_left == 0 or (self._time is not None and self.seconds >= self._time)

    def search(
        self,
        board: Board,
        nodes: int | None,
        root_moves: Moves | None = None,
        on_depth: Listener | None = None,
    ) -> Analysis:
        """For a win of the side to move, with at most so many of the nodes that are left."""
        if self._nodes_left is not None:
            nodes = max(1, min(nodes or self._nodes_left, self._nodes_left))
        search = self._engine.start(
            board,
            self._time and max(self._time - self.seconds, _SHORTEST_SEARCH),
            self.depth,
            nodes,
            root_moves=root_moves,
            on_depth=on_depth,
            seek_win=True,
        )
        try:
            is_done = False
            while not is_done:
                is_done = search.wait(WAIT_SLICE)
                if self._on_progress:
                    self._on_progress(self.seconds)
            found = search.result()
        finally:  # also on Ctrl-C
            search.stop()
            search.wait()
        if self._nodes_left is not None:
            self._nodes_left = max(0, self._nodes_left - found.nodes)
        return found
