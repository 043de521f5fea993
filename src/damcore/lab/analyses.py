"""Analysing or solving a position as a job, which gives the same result in any process."""

import os
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import TYPE_CHECKING, NamedTuple, cast

from .. import tables
from ..board import Board, Move
from ..engine import MAX_DEPTH, Engine
from ..engine.analysis import Analysis
from ..engine.resources import Setup
from ..engine.search import Listener

if TYPE_CHECKING:
    from ..games._analyses import Kept
    from ..solver import AuthorLine, Solution, Solver

# A drawn game still gets a move to play on with, but needs no long thought.
DEPTH_IN_A_DRAWN_GAME = 8
SHARE_OF_THE_PLAYED_MOVE = 0.5  # of the time and the nodes, on top of them
_worker = threading.local()  # its engine, from one position to the next


class Position(NamedTuple):
    board: Board
    name: str = ""
    move_number: int = 1
    only: Sequence[Move] | None = None  # to choose among
    played: Move | None = None  # in the game that it comes from
    kept: "Kept | None" = None  # an earlier analysis, which stands unless the new one is better
    keys: Sequence[Move] = ()  # of a problem, as given
    author: "AuthorLine | None" = None


class Findings(NamedTuple):
    analysis: Analysis
    played: Analysis | None
    explanation: str | None
    missing_tables: str | None  # the command that builds those that would settle the position
    is_kept: bool  # whether the analysis is the position's earlier one
    depths: list[Analysis]  # each as it was completed, if the job keeps them


@dataclass(frozen=True)
class Job(Setup):
    """What is done with each position."""

    multipv: int = 1
    explain_in: str | None = None  # a language
    keeps_depths: bool = False
    # A cluster's workers outlive a run, and the next run must find the tables built since.
    run_id: bytes = field(default_factory=lambda: os.urandom(8), repr=False)

    def analyse(
        self,
        position: Position,
        on_depth: Listener | None = None,
        is_stopped: Callable[[], bool] = lambda: False,
    ) -> Findings:
        board, engine = position.board, self._cleared_engine()
        depths: list[Analysis] = []

        def search(
            share: float, depth: int | None, moves: Sequence[Move] | None, listener: Listener | None
        ) -> Analysis:
            time, nodes = self.time and self.time * share, self.nodes and ceil(self.nodes * share)
            running = engine.start(
                board, time, depth, nodes, self.multipv, root_moves=moves, on_depth=listener
            )
            return running._polled_result(is_stopped)

        depth = self.depth
        if board.is_game_over():
            depth = min(depth or MAX_DEPTH, DEPTH_IN_A_DRAWN_GAME)
        on_depth = on_depth or (depths.append if self.keeps_depths else None)
        best = search(1, depth, position.only, on_depth)
        kept = position.kept.analysis if position.kept else None
        if kept and kept._worth >= best._worth:
            best = kept
        played = best if position.played and position.played == best.best_move else None
        if position.played and not (played or best.outcome or is_stopped()):
            # Estimates compare only at one depth. A proof may have come at any depth.
            depth = self.depth if best.proof else min(max(best.depth, 1), self.depth or MAX_DEPTH)
            played = search(SHARE_OF_THE_PLAYED_MOVE, depth, [position.played], None)
        explanation = self.explain_in and _explanation(engine, board, best, self.explain_in)
        missing_tables = self.missing_tables(board, best)
        return Findings(best, played, explanation, missing_tables, best is kept, depths)

    def solver(self, problem: Position) -> "Solver":
        from ..solver import Solver

        return Solver(problem.board, self._cleared_engine(), problem.author)

    def solve(self, problem: Position) -> "Solution":
        return self.solver(problem).run(self.time, depth=self.depth, nodes=self.nodes)

    def missing_tables(self, board: Board, analysis: Analysis) -> str | None:
        return None if self.no_tables or analysis.is_final else tables.build_command(board)

    def _cleared_engine(self) -> Engine:
        if getattr(_worker, "job", None) != self:
            _worker.job = _worker.engine = None  # frees the old engine's memory first
            _worker.engine, _worker.job = self.new_engine(), self
        else:
            _worker.engine.clear()
        return cast(Engine, _worker.engine)


def _explanation(engine: Engine, board: Board, analysis: Analysis, lang: str) -> str:
    from ..coach import Coach, describe_outcome

    if analysis.outcome:
        return describe_outcome(analysis.outcome, lang)
    return Coach(engine, lang).explain(board, analysis).explanation
