"""From scores to winning chances, and from lost chances to verdicts and accuracy."""

import math
from collections.abc import Sequence
from enum import StrEnum

from damcore_support.catalogue import language, pgettext, translated

from ...engine.analysis import Line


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

    @property
    def mark(self) -> str:
        """As PDN writes it after the move; empty unless it is an error."""
        return {Verdict.INACCURACY: "?!", Verdict.MISTAKE: "?", Verdict.BLUNDER: "??"}.get(self, "")


# From a level middlegame these are about 0.8, 0.4 and 0.2 men.
_LEAST_LOSS = {Verdict.BLUNDER: 0.4, Verdict.MISTAKE: 0.2, Verdict.INACCURACY: 0.1}
_STEEPEST_SLOPE_PER_MAN = 0.55
_LOSS_THAT_HALVES_ACCURACY = 0.1
_NAMES = {
    Verdict.FORCED: pgettext("verdict on a move", "forced"),
    Verdict.BEST: pgettext("verdict on a move", "best"),
    Verdict.GOOD: pgettext("verdict on a move", "good"),
    Verdict.INACCURACY: pgettext("verdict on a move", "inaccuracy"),
    Verdict.MISTAKE: pgettext("verdict on a move", "mistake"),
    Verdict.BLUNDER: pgettext("verdict on a move", "blunder"),
}


def describe_verdict(verdict: Verdict | str, lang: str = "en") -> str:
    return translated(_NAMES[Verdict(verdict)], language(lang))


def winning_chances(line: Line) -> float:
    """For the side to move: from -1 (lost) through 0 (level) to 1 (won).

    The engine's chances know that a small lead wins no ending. They also say that it wins an
    opening, which holds between engines only, so a curve keeps them down.
    """
    if line.plies_to_win is not None:
        return math.copysign(1.0, line.score)
    between_engines = line.chances.win - line.chances.loss
    return min(between_engines, math.tanh(_STEEPEST_SLOPE_PER_MAN * line.score), key=abs)


def verdict_for(loss: float) -> Verdict:
    """Of a move that is not the best, and loses so much in winning chances."""
    return next((verdict for verdict, least in _LEAST_LOSS.items() if loss >= least), Verdict.GOOD)


def accuracy(losses: Sequence[float]) -> float | None:
    """From 0 to 100, over the moves in which there was a choice."""
    if not losses:
        return None
    return 100 * sum(0.5 ** (loss / _LOSS_THAT_HALVES_ACCURACY) for loss in losses) / len(losses)
