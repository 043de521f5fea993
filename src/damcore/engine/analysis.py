"""What a search found."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .._board import Move
from ..draws import Outcome

__all__ = ["Analysis", "Chances", "Line", "Proof"]

Proof = Literal["upper_bound", "exact", "tables"]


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
    """

    score: float
    plies_to_win: int | None
    pv: list[Move]
    chances: Chances
    proof: Proof | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Analysis(Line):
    """The best line, with all `lines` that were asked for (best first) and the effort."""

    lines: list[Line]
    depth: int
    nodes: int
    seconds: float
    outcome: Outcome | None
    selective_depth: int = field(default=0, kw_only=True)  # the longest line looked at, in plies

    @property
    def best_move(self) -> Move | None:
        """None only if there is no legal move."""
        return self.pv[0] if self.pv else None
