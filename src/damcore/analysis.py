"""What a search found."""

from dataclasses import dataclass
from typing import NamedTuple

from ._board import Move
from .draws import Outcome

__all__ = ["Analysis", "Chances", "Line"]


class Chances(NamedTuple):
    """How games end from such a score, for the side to move; fitted on self-play."""

    win: float
    draw: float
    loss: float


@dataclass(frozen=True)
class Line:
    """One way to play, with its score in men for the side to move.

    A proven win scores 100 - plies/100. `plies_to_win` is negative for a forced loss, and None
    if nothing is proven.
    """

    score: float
    plies_to_win: int | None
    pv: list[Move]
    chances: Chances


@dataclass(frozen=True)
class Analysis(Line):
    """The best line, with all `lines` that were asked for (best first) and the effort."""

    lines: list[Line]
    depth: int
    nodes: int
    seconds: float
    outcome: Outcome | None

    @property
    def best_move(self) -> Move | None:
        """None only if there is no legal move."""
        return self.pv[0] if self.pv else None
