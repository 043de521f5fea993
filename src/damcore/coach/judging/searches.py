"""The coach's searches, each of a size that is a multiple of one budget."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from damcore_support.checks import seconds, whole_number

from ..._rules.position import Position
from ...board import Board, Move
from ...engine import MAX_DEPTH, Engine
from ...engine.analysis import Analysis, Line
from .material import after, board_with

NODES_PER_MOVE = 500_000
HASH_MB = 16
# A probe looks for a threat, or for the end of a line that the search cut short.
PROBE_DEPTH, PROBE_NODES = 8, 20_000
SHORTEST_LINE = 10  # plies
MOST_EXTENSIONS = 4
_SHORTEST_SEARCH = 0.001
_STOP_CHECK_SECONDS = 0.01


class Limits(NamedTuple):
    time: float | None
    depth: int | None
    nodes: int | None

    @classmethod
    def checked(cls, time: float | None, depth: int | None, nodes: int | None) -> "Limits":
        if time is None and depth is None and nodes is None:
            nodes = NODES_PER_MOVE
        return cls(
            None if time is None else seconds("time", time),
            None if depth is None else whole_number("depth", depth, 1, MAX_DEPTH),
            None if nodes is None else whole_number("nodes", nodes, 1),
        )

    def scaled(self, factor: float) -> "Limits":
        time = self.time and max(self.time * factor, _SHORTEST_SEARCH)
        return Limits(time, self.depth, self.nodes and max(int(self.nodes * factor), 1))


def default_engine() -> Engine:
    """With one thread and a fixed table, a search by nodes always gives the same."""
    return Engine(threads=1, hash_mb=HASH_MB)


class Searcher:
    def __init__(self, engine: Engine, limits: Limits, stop: threading.Event | None) -> None:
        self._engine, self._limits, self._stop = engine, limits, stop
        self._done: dict[object, Line] = {}

    @property
    def is_stopped(self) -> bool:
        return self._stop is not None and self._stop.is_set()

    def search(
        self, board: Board, size: float, moves: Sequence[Move] = (), seek_win: bool = False
    ) -> Line:
        """The best line among `moves` (default: all), with `size` times the budget.

        It does not depend on earlier searches, so a move is judged alike alone and in a review.
        """
        limits = self._limits.scaled(size)
        key = board.fen(), tuple(board.move_stack), limits, tuple(moves), seek_win
        if key not in self._done:
            self.forget()
            self._done[key] = as_line(self._run(board, limits, moves, seek_win))
        return self._done[key]

    def forget(self) -> None:
        """Clears the engine's table, unless a time limit makes the results vary anyway."""
        if self._limits.time is None:
            self._engine.clear()

    def probe(self, board: Board, moves: Sequence[Move] = ()) -> Analysis:
        """A small search of fixed size, which also runs after a stop."""
        return self._engine.analyse(
            board, depth=PROBE_DEPTH, nodes=PROBE_NODES, root_moves=moves or None, play_on=True
        )

    def evaluate(self, position: Position) -> float:
        """In men for the side to move, without a search."""
        return self._engine.evaluate(board_with(position))

    def theory(self, board: Board, move: Move) -> int | None:
        """What the endgame tables give for a move: 1 wins, 0 draws, and -1 loses."""
        tables = self._engine._endgames_for(board._variant)
        score = tables.score(move._state_after()) if tables else None
        return None if score is None else (score < 0) - (score > 0)

    def completed(self, board: Board, line: Line, plies: int = SHORTEST_LINE) -> Line:
        """The line, continued if it is short or stops in the middle of an exchange."""
        end, moves = after(board, *line.pv), list(line.pv)
        for _ in range(MOST_EXTENSIONS):
            # Right after a capture, another piece may still be hanging.
            is_quiet = not end.must_capture and not any(move.captured for move in moves[-2:])
            if (len(moves) >= plies and is_quiet) or end.is_game_over():
                break
            moves += map(end.push, self.probe(end).pv)
        return replace(as_line(line), pv=moves)

    def _run(self, board: Board, limits: Limits, moves: Sequence[Move], seek_win: bool) -> Analysis:
        if self.is_stopped:
            return self.probe(board, moves)
        search = self._engine.start(
            board, *limits, root_moves=moves or None, seek_win=seek_win, play_on=True
        )
        try:
            while not (search.wait(_STOP_CHECK_SECONDS) or self.is_stopped):
                pass
        finally:  # also on Ctrl-C
            search.stop()
            analysis = search.result()
        # On a busy machine the time may pass before even a simple shot has been seen.
        is_hurried = analysis.depth < PROBE_DEPTH and analysis.nodes < PROBE_NODES
        if analysis.depth < 1 or (is_hurried and limits.depth is None and limits.nodes is None):
            return self.probe(board, moves)
        return analysis


def as_line(line: Line) -> Line:
    return line.lines[0] if isinstance(line, Analysis) and line.lines else line
