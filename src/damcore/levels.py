"""Playing levels, from beginner to full strength.

A weak level errs as people do. It looks only so far behind each move, and not equally far behind
all, so it walks into combinations more often than it gives a piece away; and its judgement is
rough, so it drifts into worse positions. None of this relies on a weak evaluation.
"""

import random
import statistics
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from damcore_support.checks import whole_number

from ._board import Move
from ._weights import WeightsSource
from .board import Board
from .engine import Engine
from .engine.analysis import Analysis, Line
from .engine.search import Listener, Moves, Search

__all__ = ["FULL_STRENGTH", "Choice", "Opponent"]


class _Skill(NamedTuple):
    depth: int  # it looks between half this far and this far behind a move
    oversight: float  # the chance that it does not look at the reply to a move at all
    roughness: float  # the standard deviation of its judgement, in men


_SKILLS = {
    1: _Skill(1, 0.30, 0.80),
    2: _Skill(2, 0.12, 0.55),
    3: _Skill(3, 0.05, 0.40),
    4: _Skill(4, 0.02, 0.28),
    5: _Skill(5, 0.005, 0.20),
    6: _Skill(6, 0.0, 0.14),
    7: _Skill(8, 0.0, 0.09),
    8: _Skill(10, 0.0, 0.05),
    9: _Skill(12, 0.0, 0.025),
}
FULL_STRENGTH = len(_SKILLS) + 1


class Choice:
    """A move being chosen, from `Opponent.start`. Any thread may call its methods."""

    def __init__(self, search: Search, decide: Callable[[Analysis], Analysis] | None) -> None:
        self._search = search
        self._decide = decide

    def stop(self) -> None:
        self._search.stop()

    def set_time(self, time: float | None, target_time: float | None = None) -> None:
        self._search.set_time(time, target_time)

    def wait(self, timeout: float | None = None) -> bool:
        return self._search.wait(timeout)

    def result(self) -> Analysis:
        """Wait for the end. `best_move` is the move chosen, and `score` what the level expects."""
        analysis = self._search.result()
        return self._decide(analysis) if self._decide else analysis


class Opponent:
    """Chooses moves at a level from 1 (beginner) to FULL_STRENGTH.

    With a `seed`, a weak level repeats its choice in the same position, if it has the time to
    finish. `engine` serves full strength only: a weak level must not profit from its memory
    or its endgame tables. `weights` is for the engine that is made otherwise.
    """

    def __init__(
        self,
        level: int = FULL_STRENGTH,
        *,
        seed: int | None = None,
        engine: Engine | None = None,
        weights: WeightsSource | None = None,
    ) -> None:
        self._skill = _SKILLS.get(whole_number("level", level, 1, FULL_STRENGTH))
        self._seed = random.getrandbits(64) if seed is None else seed
        if self._skill:
            engine = Engine(hash_mb=2, weights=weights, table_pieces=0)
            engine._hunts = False
        self._engine = engine or Engine(weights=weights)

    def choose(self, board: Board, time: float = 1.0) -> Move | None:
        """A move within `time` seconds; None if there is no legal move."""
        # With a target that is never reached, only forced moves are played early.
        choice = self.start(board, time=time, target_time=2 * time)
        try:
            return choice.result().best_move
        finally:  # for Ctrl-C
            choice.stop()
            choice.wait()

    def stop(self) -> None:
        """From another thread: make `choose` answer now."""
        self._engine.stop()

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
    ) -> Choice:
        """As `Engine.start`, playing on in a drawn game. A weak level reports no depths."""
        decide = None
        if self._skill:
            decide = _Judgement(self._skill, f"{self._seed} {board.ply} {board.fen()}")
            depth = self._skill.depth if depth is None else min(depth, self._skill.depth)
            multipv, on_depth = max(len(board.legal_moves), 1), decide.note
            self._engine.clear()
        search = self._engine.start(
            board,
            time,
            depth,
            nodes,
            multipv,
            target_time=target_time,
            root_moves=root_moves,
            on_depth=on_depth,
            play_on=True,
        )
        return Choice(search, decide)


class _Judgement:
    """Sees every move at every depth, and then picks the one that seems best to this level."""

    def __init__(self, skill: _Skill, seed: str) -> None:
        self._skill = skill
        self._seed = seed
        self._by_depth: list[dict[Move, Line]] = []

    def note(self, analysis: Analysis) -> None:
        self._by_depth.append({line.pv[0]: line for line in analysis.lines})

    def __call__(self, analysis: Analysis) -> Analysis:
        if not self._by_depth:
            return analysis
        chance = random.Random(self._seed)
        impressions = [self._impression(m, chance) for m in sorted(self._by_depth[0], key=Move.hub)]
        _, line = max(impressions, key=lambda impression: impression[0])
        return replace(analysis, **vars(line), lines=[line])

    def _impression(self, move: Move, chance: random.Random) -> tuple[float, Line]:
        """How good the move seems, and the line behind that."""
        depth = chance.randint((self._skill.depth + 1) // 2, self._skill.depth)
        line = self._by_depth[min(depth, len(self._by_depth)) - 1][move]
        error = chance.gauss(0, self._skill.roughness)
        if chance.random() < self._skill.oversight:
            # Without a look at the reply, a blunder seems as good as any ordinary move.
            ordinary = statistics.median(other.score for other in self._by_depth[0].values())
            if line.score < ordinary:
                return ordinary + error, line
        # Whoever sees the end of the game heads straight for it.
        return line.score + (error if line.plies_to_win is None else 0), line
