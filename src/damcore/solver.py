"""Solving a problem: the shortest win, and every other way to win along its line."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from damcore_support import checks

from ._board import Move
from .board import Board
from .engine._engine import Engine, _require_board
from .engine._run import WAIT_SLICE
from .engine.analysis import Analysis, Line

__all__ = ["DEFAULT_SECONDS", "Alternative", "Solution", "Solver"]

DEFAULT_SECONDS = 10.0
# Once a win is proven, the proof of its distance may use up this much of the time.
SHARE_OF_THE_KEY = 0.6
# The other moves take turns, with ever more nodes. One that looks bad gets fewer.
FIRST_NODES, GROWTH, FEWER_IF_BAD = 8_000, 4, 8
PROMISING = 0.5  # men


@dataclass(frozen=True)
class Alternative:
    """Another move of the winner. Its line and distance count from where it is played."""

    ply: int  # of the move that it replaces; the key is ply 1
    line: Line

    @property
    def move(self) -> Move:
        return self.line.pv[0]

    @property
    def wins(self) -> bool:
        return (self.line.plies_to_win or 0) > 0

    @property
    def is_promising(self) -> bool:
        return self.line.score >= PROMISING


@dataclass(frozen=True)
class Solution:
    """`best` has the key, the line and the proof. Without a proven win the lists are empty."""

    best: Analysis
    alternatives: list[Alternative]  # that are proven to win
    undecided: list[Alternative]  # neither proven to win nor proven not to
    unexamined: int  # moves that there was no time to look at
    seconds: float


class Solver:
    """For one position. After a Ctrl-C in `run`, `solution` has what is known so far."""

    def __init__(self, board: Board, engine: Engine | None = None) -> None:
        self._board = _require_board(board).copy()
        self._engine = engine or Engine()
        self._best: Analysis | None = None
        self._tried: dict[tuple[Move, ...], Line] = {}  # by the moves from the start
        self._began = self._deadline = perf_counter()
        self._on_progress: Callable[[float], object] = lambda _: None

    def run(
        self, time: float = DEFAULT_SECONDS, on_progress: Callable[[float], object] | None = None
    ) -> Solution:
        """Ends when all is proven, or after `time` seconds. `on_progress` gets those gone."""
        self._began = perf_counter()
        self._deadline = self._began + checks.seconds("time", time)
        self._on_progress = on_progress or self._on_progress
        self._search_key(self._began + SHARE_OF_THE_KEY * time)
        nodes = FIRST_NODES
        while self._has_time() and (paths := self._open_paths()):
            for path in paths:
                self._try(path, nodes)
            if self._has_time() and any(map(self._is_shortcut, paths)):
                self._search_key(perf_counter() + (self._deadline - perf_counter()) / 4)
            nodes *= GROWTH
        if self._has_time() and self.solution.best.proof == "upper_bound":
            self._search_key(self._deadline)
        return self.solution

    @property
    def solution(self) -> Solution:
        best = self._best = self._best or self._engine.analyse(self._board, depth=1)
        paths = self._paths()
        tried = [Alternative(len(path), self._tried[path]) for path in paths if path in self._tried]
        return Solution(
            best,
            [other for other in tried if other.wins],
            [other for other in tried if not other.line.proof],
            len(paths) - len(tried),
            perf_counter() - self._began,
        )

    def _has_time(self) -> bool:
        return perf_counter() < self._deadline

    def _search_key(self, until: float) -> None:
        """Past `until` only for as long as nothing is proven."""

        def keep(found: Analysis) -> None:
            if not self._best or _is_no_worse(found, self._best):
                self._best = found

        def is_enough() -> bool:
            return bool(self._best and self._best.proof) and perf_counter() >= until

        keep(self._search(self._board, is_enough, on_depth=keep))

    def _search(self, board: Board, is_enough: Callable[[], bool], **options: Any) -> Analysis:
        left = max(self._deadline - perf_counter(), 1e-3)
        search = self._engine.start(board, time=left, seek_win=True, **options)
        try:
            while not search.wait(WAIT_SLICE):
                self._on_progress(perf_counter() - self._began)
                if is_enough():
                    search.stop()
            return search.result()
        finally:
            search.stop()
            search.wait()

    def _paths(self) -> list[tuple[Move, ...]]:
        """The line up to each move of the winner, with each other move in its place."""
        if not self._best or not self._best.plies_to_win:
            return []
        board, line, paths = self._board.copy(), self._best.pv, []
        for ply, played in enumerate(line):
            if (ply % 2 == 0) == (self._best.plies_to_win > 0):
                paths += [(*line[:ply], move) for move in board.legal_moves if move != played]
            board.push(played)
        return paths

    def _open_paths(self) -> list[tuple[Move, ...]]:
        def is_open(line: Line | None) -> bool:
            return not line or not line.proof or (line.proof == "upper_bound" and line.score > 0)

        return [path for path in self._paths() if is_open(self._tried.get(path))]

    def _try(self, path: tuple[Move, ...], nodes: int) -> None:
        if not self._has_time():
            return
        board, known = self._board.copy(), self._tried.get(path)
        for move in path[:-1]:
            board.push(move)
        if known and known.score < PROMISING:
            nodes //= FEWER_IF_BAD
        found = self._search(board, lambda: False, nodes=nodes, root_moves=path[-1:])
        self._on_progress(perf_counter() - self._began)
        if not known or (_is_no_worse(found, known) and (found.proof or self._has_time())):
            self._tried[path] = found.lines[0]

    def _is_shortcut(self, path: tuple[Move, ...]) -> bool:
        assert self._best is not None
        plies = self._tried[path].plies_to_win or 0
        return 0 < plies <= len(self._best.pv) - len(path)


def _is_no_worse(found: Line, known: Line) -> bool:
    """A proof is never traded for an estimate, nor a quick result for a slow one."""
    if not known.proof or not found.proof:
        return not known.proof
    return abs(found.plies_to_win or 0) <= abs(known.plies_to_win or 0)
