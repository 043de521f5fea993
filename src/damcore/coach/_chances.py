"""From scores to winning chances, and from lost chances to verdicts and accuracy."""

import math
from collections.abc import Sequence
from enum import StrEnum

from ..analysis import Line


class Verdict(StrEnum):
    FORCED = "forced"
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_error(self) -> bool:
        return self in _LEAST_LOSS


# The curve and the steps are those of lidraughts, so that a verdict means what players are used to.
_SLOPE_PER_MAN = 0.4
_LEAST_LOSS = {Verdict.BLUNDER: 0.30, Verdict.MISTAKE: 0.15, Verdict.INACCURACY: 0.075}
_LOSS_THAT_HALVES_ACCURACY = 0.1


def winning_chances(line: Line) -> float:
    """For the side to move: from -1 (lost) through 0 (level) to 1 (won)."""
    if line.plies_to_win is not None:
        return math.copysign(1.0, line.score)
    return math.tanh(_SLOPE_PER_MAN * line.score / 2)


def verdict_for(loss: float) -> Verdict:
    """Of a move that is not the best, and loses so much in winning chances."""
    return next((verdict for verdict, least in _LEAST_LOSS.items() if loss >= least), Verdict.GOOD)


def accuracy(losses: Sequence[float]) -> float | None:
    """From 0 to 100, over the moves in which there was a choice."""
    if not losses:
        return None
    return 100 * sum(0.5 ** (loss / _LOSS_THAT_HALVES_ACCURACY) for loss in losses) / len(losses)
