"""What a search found."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .._board import Move
from ..draws import Outcome

Proof = Literal["upper_bound", "exact", "tables"]
Result = Literal["win", "draw", "loss"]
_FOR_THE_OTHER_SIDE: dict[Result, Result] = {"win": "loss", "draw": "draw", "loss": "win"}


class Chances(NamedTuple):
    """How games end from such a score, for the side to move; fitted on self-play."""

    win: float
    draw: float
    loss: float


@dataclass(frozen=True)
class Line:
    """One way to play, with its score in men for the side to move.

    A proven win scores 100 - plies/100. `plies_to_win` is negative for a forced loss, and None
    if no such result is proven. `proof` says how sure the verdict is:

    None           an estimate
    "upper_bound"  the result is certain, but the winner may have a quicker way
    "exact"        the result is certain, and so is its distance
    "tables"       the endgame tables give the result, be it a win, a loss or a draw

    Without a proof, `theory` is what the tables give for the first move if the draw counts are
    left aside; None if the position is not in them.
    """

    score: float
    plies_to_win: int | None
    pv: list[Move]
    chances: Chances
    proof: Proof | None = field(default=None, kw_only=True)
    theory: Result | None = field(default=None, kw_only=True)

    @property
    def wins(self) -> bool:
        return self.plies_to_win is not None and self.score > 0

    @property
    def loses(self) -> bool:
        return self.plies_to_win is not None and self.score < 0

    @property
    def is_final(self) -> bool:
        """Whether a longer search has nothing to add."""
        return self.proof in ("exact", "tables")

    def preceded_by(self, move: Move) -> "Line":
        """The line from one ply earlier, and so for the other side."""
        return self._for_the_other_side([move, *self.pv])

    def _after_first_move(self) -> "Line":
        return self._for_the_other_side(self.pv[1:])

    def _for_the_other_side(self, pv: list[Move]) -> "Line":
        score, plies = 0.0 - self.score, self.plies_to_win
        if plies is not None:
            sign, longer = 1 if score > 0 else -1, len(pv) - len(self.pv)
            score, plies = round(score - sign * longer / 100, 2), sign * (abs(plies) + longer)
        chances = Chances(*reversed(self.chances))
        theory = self.theory and _FOR_THE_OTHER_SIDE[self.theory]
        return Line(score, plies, pv, chances, proof=self.proof, theory=theory)


@dataclass(frozen=True)
class Analysis(Line):
    """The best line, with all `lines` that were asked for (best first) and the effort."""

    lines: list[Line]
    depth: int
    nodes: int
    seconds: float
    outcome: Outcome | None
    selective_depth: int = field(default=0, kw_only=True)  # the longest line looked at, in plies
    threads: int = field(default=1, kw_only=True)

    @property
    def best_move(self) -> Move | None:
        """None only if there is no legal move."""
        return self.pv[0] if self.pv else None

    @property
    def _worth(self) -> tuple[int, ...]:
        """Of two analyses of one position, the better is proven, or else deeper."""
        return self.is_final, bool(self.proof), self.depth, self.nodes
