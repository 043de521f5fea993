"""Analysing or solving a position as a job, which gives the same result in any process."""

import os
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from .. import tables
from .._weights import WeightsSource
from ..board import Board, Move
from ..engine import MAX_DEPTH, TABLE_CACHE_MB, Engine
from ..engine.analysis import Analysis
from ..engine.search import Listener

if TYPE_CHECKING:
    from ..solver import AuthorLine, Solution, Solver

# A drawn game still gets a move to play on with, but needs no long thought.
DEPTH_IN_A_DRAWN_GAME = 8
SHARE_OF_THE_PLAYED_MOVE = 0.5  # of the time and the nodes, on top of them
_STOP_CHECK_SECONDS = 0.02
_kept = threading.local()  # a worker's engine, from one job to the next


class Position(NamedTuple):
    board: Board
    name: str = ""
    move_number: int = 1
    only: Sequence[Move] | None = None  # to choose among
    played: Move | None = None  # in the game that it comes from
    keys: Sequence[Move] = ()  # of a problem, as given
    author: "AuthorLine | None" = None


class Findings(NamedTuple):
    analysis: Analysis
    played: Analysis | None
    explanation: str | None
    missing_tables: str | None  # the command that builds those that would settle the position
    depths: list[Analysis]  # each as it was completed, if the job keeps them


@dataclass(frozen=True)
class Setup:
    """The limits of each job, and the arguments of `Engine.for_limits`."""

    time: float | None
    depth: int | None
    nodes: int | None
    threads: int | None = None
    hash_mb: int | None = None
    uses_tables: bool = True
    table_cache_mb: int = TABLE_CACHE_MB
    weights: WeightsSource | None = None
    jobs: int = 1
    # A cluster's workers outlive a run, and the next run must find the tables built since.
    run_id: bytes = field(default_factory=lambda: os.urandom(8), repr=False)

    def engine(self) -> Engine:
        """One that knows nothing of the jobs before."""
        if getattr(_kept, "setup", None) == self:
            engine: Engine = _kept.engine
            engine.clear()
            return engine
        _kept.setup = _kept.engine = None
        _kept.engine = engine = Engine.for_limits(
            self.time,
            self.depth,
            self.nodes,
            threads=self.threads,
            hash_mb=self.hash_mb,
            jobs=self.jobs,
            weights=self.weights,
            table_pieces=tables.MAX_PIECES if self.uses_tables else 0,
            table_cache_mb=self.table_cache_mb,
        )
        _kept.setup = self
        return engine

    def missing_tables(self, board: Board, analysis: Analysis) -> str | None:
        is_settled = analysis.proof in ("exact", "tables")
        return tables.build_command(board) if self.uses_tables and not is_settled else None


@dataclass(frozen=True)
class Analyser:
    multipv: int = 1
    explain_in: str | None = None  # a language
    keeps_depths: bool = False

    def __call__(
        self,
        setup: Setup,
        position: Position,
        on_depth: Listener | None = None,
        is_stopped: Callable[[], bool] = lambda: False,
    ) -> Findings:
        board, engine = position.board, setup.engine()
        depths: list[Analysis] = []

        def search(
            share: float, depth: int | None, moves: Sequence[Move] | None, listener: Listener | None
        ) -> Analysis:
            time = setup.time and setup.time * share
            nodes = setup.nodes and max(1, int(setup.nodes * share))
            running = engine.start(
                board, time, depth, nodes, self.multipv, root_moves=moves, on_depth=listener
            )
            while not running.wait(_STOP_CHECK_SECONDS):
                if is_stopped():
                    running.stop()
            return running.result()

        depth = setup.depth
        if board.is_game_over():
            depth = min(depth or MAX_DEPTH, DEPTH_IN_A_DRAWN_GAME)
        best = search(
            1, depth, position.only, on_depth or (depths.append if self.keeps_depths else None)
        )
        played = None
        if position.played and not best.outcome:
            if position.played == best.best_move:
                played = best
            elif not is_stopped():
                # Estimates compare only at one depth. A proof may have come at any depth.
                depth = setup.depth if best.proof else max(best.depth, 1)
                played = search(SHARE_OF_THE_PLAYED_MOVE, depth, [position.played], None)
        explanation = self.explain_in and _explanation(engine, board, best, self.explain_in)
        return Findings(best, played, explanation, setup.missing_tables(board, best), depths)


def solver_for(setup: Setup, problem: Position) -> "Solver":
    from ..solver import Solver

    return Solver(problem.board, setup.engine(), problem.author)


def solve(setup: Setup, problem: Position) -> "Solution":
    return solver_for(setup, problem).run(setup.time, depth=setup.depth, nodes=setup.nodes)


def _explanation(engine: Engine, board: Board, analysis: Analysis, lang: str) -> str:
    from ..coach import Coach, describe_outcome

    if analysis.outcome:
        return describe_outcome(analysis.outcome, lang)
    return Coach(engine, lang).explain(board, analysis).explanation
