"""From scores to winning chances, and from lost chances to verdicts and accuracy."""

import math
from collections.abc import Sequence
from enum import StrEnum

from damcore_support.catalogue import language, pgettext, translated

from ...board import Board
from ...engine.analysis import Line
from ...variants import INTERNATIONAL
from .material import plays_like_dammen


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


# From a level middlegame of dammen these are about 0.8, 0.4 and 0.2 men.
_LEAST_LOSS = {Verdict.BLUNDER: 0.4, Verdict.MISTAKE: 0.2, Verdict.INACCURACY: 0.1}
_STEEPEST_SLOPE_PER_MAN = 0.55
STILL_WINNING = 0.8  # winning chances of a move that may be a slower win than a proven one
A_MAN, TWO_MEN = 0.9, 1.8  # scores, which fall a little short of the men that they stand for
_LEAST_LOSS_WHEN_BEHIND = 0.07  # all that is left to lose at three men down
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

    These are the chances that were calibrated for the line's variant. In dammen they give a small
    lead in the opening more than it is worth between people, so there a curve in men caps them.
    """
    if line.plies_to_win is not None:
        return math.copysign(1.0, line.score)
    calibrated = line.chances.win - line.chances.loss
    if not plays_like_dammen(line.pv[0]._variant if line.pv else INTERNATIONAL):
        return calibrated
    return min(calibrated, math.tanh(_STEEPEST_SLOPE_PER_MAN * line.score), key=abs)


def loss_of(played: Line, best: Line) -> float:
    """In winning chances, from 0 to 2."""
    return max(winning_chances(best) - winning_chances(played), 0.0)


def is_proven_win(line: Line) -> bool:
    return line.plies_to_win is not None and line.score > 0


def verdict_of(board: Board, played: Line, best: Line) -> Verdict:
    """By these two lines alone, for a move that was not forced."""
    if played.pv[0] == best.pv[0]:
        return Verdict.BEST
    if is_proven_win(best) and winning_chances(played) > STILL_WINNING:
        return Verdict.GOOD
    loss = loss_of(played, best)
    # A player who is behind has few chances left to lose, so in dammen two more men count too.
    loses_men = best.score - played.score >= TWO_MEN and plays_like_dammen(board._variant)
    if loses_men and best.score < 0 and loss >= _LEAST_LOSS_WHEN_BEHIND:
        loss = max(loss, _LEAST_LOSS[Verdict.MISTAKE])
    return verdict_for(loss)


def verdict_for(loss: float) -> Verdict:
    """Of a move that is not the best, and loses so much in winning chances."""
    return next((verdict for verdict, least in _LEAST_LOSS.items() if loss >= least), Verdict.GOOD)


def accuracy(losses: Sequence[float]) -> float | None:
    """From 0 to 100, over the moves in which there was a choice."""
    if not losses:
        return None
    return 100 * sum(0.5 ** (loss / _LOSS_THAT_HALVES_ACCURACY) for loss in losses) / len(losses)
