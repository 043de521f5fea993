"""Weighing a move against the best one."""

import math

from ..analysis import Chances, Line
from ..board import Board, Move
from ._chances import Verdict, verdict_for, winning_chances
from ._material import after
from ._thinking import Thinking

# Shares of the budget for a move. The probes take what is left.
FINDING_THE_BEST, COMPARING, SCORING_A_FORCED_MOVE = 0.55, 0.4, 0.25


def compare(
    thinking: Thinking, board: Board, move: Move, sequel: Line | None
) -> tuple[Verdict, Line, Line]:
    """The verdict, the line of the move, and the best line.

    `sequel` is the best line of the position after the move, if that has been searched.
    """
    hindsight = sequel and _preceded_by(move, sequel)
    if len(board.legal_moves) == 1:
        only = hindsight or thinking.search(board, SCORING_A_FORCED_MOVE)
        return Verdict.FORCED, only, only
    played = best = first = thinking.search(board, FINDING_THE_BEST).lines[0]
    if first.pv[0] != move:
        # One search for both, since scores from different depths do not compare.
        lines = thinking.search(board, COMPARING, [first.pv[0], move], lines=2).lines
        played, best = sorted(lines, key=lambda line: line.pv[0] != move)
    if hindsight and verdict_for(abs(_loss(hindsight, played))).is_error:
        played, best = hindsight, _best_alternative(thinking.afresh(), board, move)
    if played.score >= best.score:
        return Verdict.BEST, played, played
    return verdict_for(_loss(best, played)), played, best


def _best_alternative(thinking: Thinking, board: Board, move: Move) -> Line:
    """The search missed what came of the move, so its rival gets as close a look as it had."""
    others = [other for other in board.legal_moves if other != move]
    rival = thinking.search(board, COMPARING, others).lines[0]
    position = after(board, rival.pv[0])
    if position.is_game_over():
        return rival
    return _preceded_by(rival.pv[0], thinking.search(position, FINDING_THE_BEST))


def _loss(better: Line, worse: Line) -> float:
    return winning_chances(better) - winning_chances(worse)


def _preceded_by(move: Move, line: Line) -> Line:
    """The line from one ply earlier, and so for the other side."""
    score, plies = 0.0 - line.score, line.plies_to_win
    if plies is not None:
        sign = int(math.copysign(1, score))
        score, plies = round(score - sign / 100, 2), sign * (abs(plies) + 1)
    return Line(score, plies, [move, *line.pv], Chances(*reversed(line.chances)))
