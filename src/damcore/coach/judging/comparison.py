"""Weighing a move against the best one."""

import math
from dataclasses import replace

from ...board import Board, Move
from ...engine.analysis import Chances, Line
from .material import after, material_gain
from .searches import Searcher
from .verdicts import Verdict, verdict_for, winning_chances

# Shares of the budget for a move. The probes take what is left.
FINDING_THE_BEST, COMPARING, SCORING_A_FORCED_MOVE = 0.55, 0.4, 0.25
# Scores, which fall a little short of the men that they stand for.
A_MAN, TWO_MEN, HOPELESS = 0.9, 1.8, -3.0


def compare(searcher: Searcher, board: Board, move: Move, sequel: Line | None) -> tuple[Line, Line]:
    """The line of the move, and the best line.

    `sequel` is the best line of the position after the move, if that has been searched.
    """
    hindsight = sequel and _preceded_by(move, sequel)
    if len(board.legal_moves) == 1:
        only = hindsight or searcher.search(board, SCORING_A_FORCED_MOVE)
        return only, only
    played = best = first = searcher.search(board, FINDING_THE_BEST).lines[0]
    if first.pv[0] != move:
        # One search for both, since scores from different depths do not compare.
        lines = searcher.search(board, COMPARING, [first.pv[0], move], lines=2).lines
        played, best = sorted(lines, key=lambda line: line.pv[0] != move)
    if hindsight and verdict_for(abs(_loss(hindsight, played))).is_error:
        played, best = hindsight, _best_alternative(searcher.afresh(), board, move)
    elif hindsight and played is not best and not (played.proof or hindsight.proof):
        # That search gave this move all its time, and the next verdict tells its line.
        played = replace(played, pv=hindsight.pv)
    return played, played if played.score >= best.score else best


def verdict_of(board: Board, played: Line, best: Line) -> Verdict:
    if len(board.legal_moves) == 1:
        return Verdict.FORCED
    if played.pv[0] == best.pv[0]:
        return Verdict.BEST
    verdicts = verdict_for(_loss(best, played)), _verdict_when_behind(board, played, best)
    return max(verdicts, key=list(Verdict).index)


def _verdict_when_behind(board: Board, played: Line, best: Line) -> Verdict:
    """Few chances are left to lose then, but pieces still are, and so is the game."""
    drop = best.score - played.score
    is_sure_draw = played.proof and played.plies_to_win is None
    if played.score >= 0 or drop < A_MAN or is_sure_draw or best.plies_to_win is not None:
        return Verdict.GOOD
    if drop >= TWO_MEN:
        return Verdict.MISTAKE if best.score > HOPELESS else Verdict.INACCURACY
    gain, best_gain = (material_gain(board, line.pv) for line in (played, best))
    return Verdict.INACCURACY if gain < best_gain else Verdict.GOOD


def _best_alternative(searcher: Searcher, board: Board, move: Move) -> Line:
    """The search missed what came of the move, so its rival gets as close a look as it had."""
    others = [other for other in board.legal_moves if other != move]
    rival = searcher.search(board, COMPARING, others).lines[0]
    position = after(board, rival.pv[0])
    if position.is_game_over():
        return rival
    return _preceded_by(rival.pv[0], searcher.search(position, FINDING_THE_BEST))


def _loss(better: Line, worse: Line) -> float:
    return winning_chances(better) - winning_chances(worse)


def _preceded_by(move: Move, line: Line) -> Line:
    """The line from one ply earlier, and so for the other side."""
    score, plies = 0.0 - line.score, line.plies_to_win
    if plies is not None:
        sign = int(math.copysign(1, score))
        score, plies = round(score - sign / 100, 2), sign * (abs(plies) + 1)
    # One ply earlier a distance is no longer known to be the shortest.
    proof = "upper_bound" if line.proof == "exact" and plies is not None else line.proof
    return Line(score, plies, [move, *line.pv], Chances(*reversed(line.chances)), proof=proof)
