"""The searches behind one answer, within one budget."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import perf_counter

from damcore_support.checks import seconds, whole_number

from ..._rules.position import Position
from ...board import Board, Move
from ...engine import MAX_DEPTH, Engine
from ...engine.analysis import Analysis, Line
from .material import board_with

DEFAULT_SECONDS = 1.0
REVIEW_SECONDS = 0.16  # for one move: about 15 seconds for a game of 60 moves each
# A probe looks for a threat, or for the end of a line that the search cut short.
PROBE_DEPTH, PROBE_NODES = 8, 20_000
SHORTEST_LINE = 10  # plies
MOST_EXTENSIONS = 4
_SHORTEST_SEARCH = 0.001
_STOP_CHECK_SECONDS = 0.01


@dataclass(frozen=True)
class Limits:
    time: float | None
    depth: int | None
    nodes: int | None

    @classmethod
    def checked(
        cls, time: float | None, depth: int | None, nodes: int | None, default_time: float
    ) -> "Limits":
        if time is None and depth is None and nodes is None:
            time = default_time
        return cls(
            None if time is None else seconds("time", time),
            None if depth is None else whole_number("depth", depth, 1, MAX_DEPTH),
            None if nodes is None else whole_number("nodes", nodes, 1),
        )


class Searcher:
    def __init__(self, engine: Engine, limits: Limits, stop: threading.Event | None) -> None:
        self._engine, self._limits, self._stop = engine, limits, stop
        self._began = perf_counter()

    def afresh(self) -> "Searcher":
        return Searcher(self._engine, self._limits, self._stop)

    def search(
        self, board: Board, share: float, moves: Sequence[Move] | None = None, lines: int = 1
    ) -> Analysis:
        """With a share of the budget, for the best `lines` among `moves` (default: all)."""
        time, nodes = self._limits.time, self._limits.nodes
        if time is not None:
            left = time - (perf_counter() - self._began)
            time = max(min(time * share, left), _SHORTEST_SEARCH)
        limits = Limits(time, self._limits.depth, nodes and max(int(nodes * share), 1))
        return self._run(board, limits, moves, lines)

    def probe(self, board: Board, moves: Sequence[Move] | None = None, lines: int = 1) -> Analysis:
        """A small search of fixed size, which also runs after a stop."""
        return self._engine.analyse(
            board,
            depth=PROBE_DEPTH,
            nodes=PROBE_NODES,
            multipv=lines,
            root_moves=moves,
            play_on=True,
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
        end, moves = board.copy(), list(line.pv)
        for move in moves:
            end.push(move)
        for _ in range(MOST_EXTENSIONS):
            # Right after a capture, another piece may still be hanging.
            is_quiet = not end.must_capture and not any(move.captured for move in moves[-2:])
            if (len(moves) >= plies and is_quiet) or end.is_game_over():
                break
            moves += map(end.push, self.probe(end).pv)
        return replace(as_line(line), pv=moves)

    def _run(
        self, board: Board, limits: Limits, moves: Sequence[Move] | None, lines: int
    ) -> Analysis:
        if self._stop and self._stop.is_set():
            return self.probe(board, moves, lines)
        search = self._engine.start(
            board,
            time=limits.time,
            depth=limits.depth,
            nodes=limits.nodes,
            multipv=lines,
            root_moves=moves,
            play_on=True,
        )
        try:
            while not search.wait(_STOP_CHECK_SECONDS):
                if self._stop and self._stop.is_set():
                    break
        finally:  # also on Ctrl-C
            search.stop()
            analysis = search.result()
        # Cut short before each move had a score, the search says too little.
        is_incomplete = analysis.depth < 1 or len(analysis.lines) < lines
        # On a busy machine the time may pass before even a simple shot has been seen.
        is_hurried = analysis.depth < PROBE_DEPTH and analysis.nodes < PROBE_NODES
        if is_incomplete or (is_hurried and limits.depth is None and limits.nodes is None):
            return self.probe(board, moves, lines)
        return analysis


def as_line(line: Line) -> Line:
    return line.lines[0] if isinstance(line, Analysis) else line
