"""Weighing a move against the best one, until the verdict is stable."""

from collections.abc import Sequence
from typing import NamedTuple

from ...board import Board, Move
from ...engine.analysis import Line
from .material import after, plays_like_dammen
from .searches import Searcher
from .verdicts import STILL_WINNING, Verdict, is_proven_win, loss_of, verdict_of, winning_chances


class Round(NamedTuple):
    """One search before the move and one after it."""

    size: float  # of each search, in budgets
    least_loss: float  # in the round before, for this one to be worth its time


GLANCE = 0.25  # budgets, for each of the first two searches
ROUNDS = (Round(1.5, 0.04), Round(4.5, 0.06), Round(13.5, 0.15))
# In winning chances:
DEAD_LEVEL, CLEAR_EDGE, DECIDED = 0.02, 0.15, 0.95
LEAST_SURE_LOSS = 0.125  # nearer to the threshold, long searches often find no error at all
LEAST_SURE_MISTAKE = 0.225  # and this near to the next one, two rounds must agree
NOISE = 0.05  # by which two searches differ when neither has found anything new
MOST_FORCED_PLIES = 20  # that are played out before a search starts


class Comparison(NamedTuple):
    played: Line
    best: Line
    verdict: Verdict

    @property
    def loss(self) -> float:
        return loss_of(self.played, self.best)

    @property
    def severity(self) -> tuple[int, float]:
        return list(Verdict).index(self.verdict), self.loss


def compare(searcher: Searcher, board: Board, move: Move) -> Comparison:
    """An error is confirmed by longer searches, and its better move is no error itself."""
    result = confirmed(searcher, board, move, ROUNDS)
    if not result.verdict.is_error:
        return result
    return _weighed(board, result.played, sound(searcher, board, result.best))


def sound(searcher: Searcher, board: Board, line: Line) -> Line:
    """The line, or a better one if its move is an error."""
    blamed: dict[Move, Line] = {}
    while (move := line.pv[0]) not in blamed:
        result = confirmed(searcher, board, move, ROUNDS)
        if searcher.is_stopped or not result.verdict.is_error:
            return line
        blamed[move], line = result.played, result.best
    # Each of these is said to be better than the one before, so their own searches decide.
    circle = list(blamed.values())[list(blamed).index(move) :]
    return max(circle, key=lambda each: (each.score, each.pv[0].hub()))


def confirmed(searcher: Searcher, board: Board, move: Move, rounds: Sequence[Round]) -> Comparison:
    """A suspected error is searched again, ever longer. In doubt, the milder result stands."""
    if len(board.legal_moves) == 1:
        line = line_of(searcher, board, move, GLANCE)
        return Comparison(line, line, Verdict.FORCED)
    last = before = _searched(searcher, board, move, GLANCE)
    for number, (size, least_loss) in enumerate(rounds, start=1):
        has_proof = last.played.proof or last.best.proof
        is_open = last.verdict.is_error and (number < len(ROUNDS) or has_proof)
        if not (is_open or last.loss >= least_loss or (number == 1 and _is_critical(board, last))):
            break
        result = _searched(searcher, board, move, size, last)
        if searcher.is_stopped:
            break
        before, last = last, result
        if before.verdict.is_error and last.verdict.is_error and number >= _rounds_needed(last):
            return _with_benefit_of_doubt(board, before, last)
    is_settled = not last.verdict.is_error or (last.played.proof and last.best.proof)
    return last if is_settled else min(before, last, key=lambda result: result.severity)


def line_of(searcher: Searcher, board: Board, move: Move, size: float) -> Line:
    """From a search of the next position with a choice.

    Combinations are sought hardest at the root, so this finds those that the move allows.
    """
    position, moves = board.copy(), [move]
    while True:
        following = after(position, moves[-1])
        if following.is_game_over() or len(moves) > MOST_FORCED_PLIES:
            line = searcher.search(position, size, [moves.pop()])
            break
        if len(following.legal_moves) > 1:
            line = searcher.search(following, size)
            break
        position = following
        moves += position.legal_moves
    for earlier in reversed(moves):
        line = line.preceded_by(earlier)
    return line


def _searched(
    searcher: Searcher, board: Board, move: Move, size: float, last: Comparison | None = None
) -> Comparison:
    """One round. What an earlier one has proven stands."""
    best = last.best if last and last.best.proof else searcher.search(board, size)
    if best.pv[0] == move and best.proof:
        played = best
    elif last and last.played.proof:
        played = last.played
    elif last and is_proven_win(best) and winning_chances(last.played) > -STILL_WINNING:
        played = searcher.search(board, size, [move], seek_win=True)
    else:
        played = line_of(searcher, board, move, size)
    if best.pv[0] == move and loss_of(played, best) >= ROUNDS[0].least_loss:
        # The search before the move has overlooked the reply to it.
        best = searcher.search(board, size, [other for other in board.legal_moves if other != move])
    return _weighed(board, played, best)


def _weighed(board: Board, played: Line, best: Line) -> Comparison:
    # A proof that no move is better outweighs an estimate that this one is.
    is_capped = best.proof and not played.proof
    if best.pv[0] == played.pv[0] or (played.score >= best.score and not is_capped):
        best = played
    return Comparison(played, best, verdict_of(board, played, best))


def _is_critical(board: Board, glance: Comparison) -> bool:
    """Whether a move that looks fine needs a closer look.

    In dammen a glance is often wrong once a side has an edge, however small late in the game.
    """
    lead = max(abs(winning_chances(line)) for line in (glance.played, glance.best))
    if lead >= DECIDED or glance.played.proof:
        return False
    is_late = 2 * len(board.piece_map()) <= len(board._variant._geometry.squares)
    return lead >= (DEAD_LEVEL if is_late else CLEAR_EDGE) or not plays_like_dammen(board._variant)


def _rounds_needed(error: Comparison) -> int:
    """All, if one line is proven and the other may yet be proven to end the same way."""
    for proven, other in ((error.best, error.played), (error.played, error.best)):
        if proven.plies_to_win is not None and not other.proof:
            return 3 if winning_chances(proven) * winning_chances(other) > NOISE else 2
    return 1 if error.verdict == Verdict.BLUNDER else 2


def _with_benefit_of_doubt(board: Board, before: Comparison, last: Comparison) -> Comparison:
    """Of two rounds that differ by noise alone, the move's best score against its rival's worst."""
    pairs = (last.played, before.played), (last.best, before.best)
    gaps = (abs(winning_chances(one) - winning_chances(other)) for one, other in pairs)
    if not (last.played.proof or last.best.proof) and max(gaps) <= NOISE:
        played, best = max(pairs[0], key=winning_chances), min(pairs[1], key=winning_chances)
        last = _weighed(board, played, best)
    if before.verdict == Verdict.INACCURACY and before.loss <= last.loss < LEAST_SURE_MISTAKE:
        last = before if last.verdict == Verdict.MISTAKE and not last.best.proof else last
    is_borderline = last.verdict == Verdict.INACCURACY and last.loss < LEAST_SURE_LOSS
    return last._replace(verdict=Verdict.GOOD) if is_borderline else last
