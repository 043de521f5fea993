"""Weighing a move against the best one, until the verdict is stable."""

from collections.abc import Sequence
from functools import reduce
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
ROUNDS = (Round(1.5, 0.04), Round(4, 0.06), Round(12, 0.08))
# In winning chances:
DEAD_LEVEL, CLEAR_EDGE, DECIDED = 0.02, 0.15, 0.95
LEAST_SURE_LOSS = 0.125  # nearer to the threshold, long searches often find no error at all
EVEN = 0.05  # two chances whose product is more than this favour the same side
MIDDLEGAME = 0.6  # the share of the squares that is taken, at most
MOST_FORCED_PLIES = 20  # that are played out before a search starts


class Comparison(NamedTuple):
    played: Line
    best: Line
    verdict: Verdict
    is_capped: bool = False  # the proof of `best` covers all moves, the one played too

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
        line = _forced_line(searcher, board, move, rounds)
        return Comparison(line, line, Verdict.FORCED)
    last = before = _searched(searcher, board, move, GLANCE)
    for number, each in enumerate(rounds, start=1):
        if not (_is_suspect(before, last, each) or (number == 1 and _is_critical(board, last))):
            break
        result = _searched(searcher, board, move, each.size, last)
        if searcher.is_stopped:
            break
        before, last = last, result
        if last.verdict.is_error and number >= _rounds_needed(before, last):
            return _with_benefit_of_doubt(before, last)
    is_settled = not last.verdict.is_error or (last.played.proof and last.best.proof)
    return last if is_settled else min(before, last, key=lambda result: result.severity)


def _forced_line(searcher: Searcher, board: Board, move: Move, rounds: Sequence[Round]) -> Line:
    """The rest of the line of the last move that was a choice, so that the score stays."""
    earlier, moves = board.copy(), [move]
    while earlier.ply and len(earlier.legal_moves) == 1 and len(moves) <= MOST_FORCED_PLIES:
        moves.insert(0, earlier.pop())
    if len(earlier.legal_moves) > 1:
        line = confirmed(searcher, earlier, moves[0], rounds).played
        if line.pv[: len(moves)] == moves:
            return reduce(lambda rest, _: rest._after_first_move(), moves[1:], line)
    return line_of(searcher, board, move, GLANCE)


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
    if last and last.best.proof:
        best, is_capped = last.best, last.is_capped
    else:
        best = searcher.search(board, size)
        is_capped = bool(best.proof)
    if best.pv[0] == move and best.proof:
        played = best
    elif last and last.played.proof:
        played = last.played
    else:
        played = line_of(searcher, board, move, size)
    may_win = not played.proof and winning_chances(played) > -STILL_WINNING
    if last and is_proven_win(best) and may_win:
        # Each kind of search finds proofs that the other misses.
        attempt = searcher.search(board, size, [move], seek_win=True)
        played = attempt if attempt.proof else played
    if best.pv[0] == move and loss_of(played, best) >= ROUNDS[0].least_loss:
        # The search before the move has overlooked the reply to it.
        best = searcher.search(board, size, [other for other in board.legal_moves if other != move])
    return _weighed(board, played, best, is_capped)


def _weighed(board: Board, played: Line, best: Line, is_capped: bool = False) -> Comparison:
    # A proof that no move is better outweighs an estimate that this one is.
    may_be_best = played.proof or not is_capped
    if best.pv[0] == played.pv[0] or (played.score >= best.score and may_be_best):
        best = played
    return Comparison(played, best, verdict_of(board, played, best), is_capped)


def _is_suspect(before: Comparison, last: Comparison, next_round: Round) -> bool:
    if last.verdict.is_error:
        return True
    # The last round is too long to spend on what looks like a slower win.
    if next_round == ROUNDS[-1] and is_proven_win(last.best):
        return False
    return before.verdict.is_error or last.loss >= next_round.least_loss


def _is_critical(board: Board, glance: Comparison) -> bool:
    """Whether a move that looks fine needs a closer look.

    In dammen a glance is often wrong once a side has an edge, however small late in the game.
    """
    lead = max(abs(winning_chances(line)) for line in (glance.played, glance.best))
    if lead >= DECIDED or glance.played.proof:
        return False
    is_late = len(board.piece_map()) <= MIDDLEGAME * len(board._variant._geometry.squares)
    return lead >= (DEAD_LEVEL if is_late else CLEAR_EDGE) or not plays_like_dammen(board._variant)


def _rounds_needed(before: Comparison, last: Comparison) -> int:
    """Fewer for a blunder twice, unless a line may yet be proven to end as the other one does."""
    if not before.verdict == last.verdict == Verdict.BLUNDER:
        return len(ROUNDS)
    for proven, other in ((last.best, last.played), (last.played, last.best)):
        if proven.plies_to_win is not None and not other.proof:
            is_alike = winning_chances(proven) * winning_chances(other) > EVEN
            return len(ROUNDS) if is_alike else 2
    return 1


def _with_benefit_of_doubt(before: Comparison, last: Comparison) -> Comparison:
    """An unproven mistake that was an inaccuracy stays one. A slight inaccuracy is let off."""
    is_proven = last.played.proof or last.best.proof
    if (before.verdict, last.verdict) == (Verdict.INACCURACY, Verdict.MISTAKE) and not is_proven:
        return before
    loss = min(last.loss, (before.loss + last.loss) / 2)
    is_borderline = last.verdict == Verdict.INACCURACY and loss < LEAST_SURE_LOSS
    return last._replace(verdict=Verdict.GOOD) if is_borderline else last
