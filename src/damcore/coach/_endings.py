"""Facts about the end of the game: forced wins, wins thrown away, and draws that are coming."""

from collections.abc import Iterator

from .. import draws
from ..analysis import Line
from ..board import Board
from ._chances import winning_chances
from ._material import after, opening_of
from ._results import Fact
from ._rules_wording import DRAW_RULES, describe_outcome
from ._wording import Wording

# In winning chances: an advantage that should win, and one that should not.
WINNING, DRAWISH = 0.6, 0.25
DRAW_IS_NEAR = 10  # plies


def game_end(words: Wording, board: Board, played: Line) -> Fact | None:
    outcome = after(board, played.pv[0]).outcome()
    # A game that went on after a draw needs no reminder at each move.
    if outcome is None or (outcome.winner is None and board.is_game_over()):
        return None
    text = describe_outcome(outcome, words.lang)
    return Fact("game_over", text, board.turn, board.fen(), (played.pv[0],))


def lost_win(words: Wording, board: Board, played: Line, best: Line) -> Fact | None:
    is_gone = winning_chances(played) < DRAWISH
    if _wins(best) and not _wins(played):
        kind = "win_thrown_away" if is_gone else "missed_win"
        moves = words.moves(best.plies_to_win or 0)
        return words.fact(kind, board, board.turn, best.pv, move=played.pv[0], moves=moves)
    if is_gone and winning_chances(best) >= WINNING:
        scores = {"best": words.score(best), "played": words.score(played)}
        return words.fact("advantage_thrown_away", board, board.turn, best.pv, **scores)
    return None


def forced_result(
    words: Wording, board: Board, played: Line, best: Line, show_line: bool = False
) -> Fact | None:
    if played.plies_to_win is None:
        return None
    side, moves = board.turn, words.moves(played.plies_to_win)
    if _wins(played):
        return words.fact("forced_win", board, side, played.pv, moves=moves)
    if best.plies_to_win is not None and not _wins(best):
        return words.fact("lost_anyway", board, side.opponent, best.pv)
    move, *refutation = played.pv
    kind, line = "forced_loss_line" if show_line else "forced_loss", opening_of(refutation)
    return words.fact(kind, after(board, move), side.opponent, line, move=move, moves=moves)


def coming_draw(words: Wording, board: Board, played: Line, always: bool) -> Iterator[Fact]:
    """A count is told when it starts and when it nears its end, or else if `always`."""
    if played.plies_to_win is not None or board.is_game_over():
        return
    end = board.copy()
    for ply, move in enumerate(played.pv[:DRAW_IS_NEAR] if played.score == 0 else (), start=1):
        end.push(move)
        if (outcome := end.outcome()) and outcome.winner is None:
            rule = words.pick(DRAW_RULES[outcome.reason])
            yield words.fact("draw_in_line", board, board.turn, played.pv[:ply], rule=rule)
            return
    counts = draws.running_counts(after(board, played.pv[0]))
    count, against_lone_king = min(counts), len(counts) > 1
    has_started = len(counts) > len(draws.running_counts(board))
    if count.plies <= DRAW_IS_NEAR or has_started or (always and against_lone_king):
        rule, moves = words.pick(DRAW_RULES[count.reason]), words.moves(count.plies)
        yield words.fact("draw_count", board, board.turn, played.pv[:1], rule=rule, moves=moves)


def _wins(line: Line) -> bool:
    return line.plies_to_win is not None and line.score > 0
