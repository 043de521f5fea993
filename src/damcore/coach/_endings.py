"""Facts about the end of the game: forced wins, wins thrown away, and draws that are coming."""

from collections.abc import Iterator

from .. import draws
from ..board import Board
from ..engine.analysis import Line
from ._chances import winning_chances
from ._material import after, opening_of
from ._results import Fact
from ._rules_wording import DRAW_RULES, describe_outcome
from ._thinking import Thinking
from ._wording import Wording

# In winning chances: an advantage that should win, and one that should not.
WINNING, DRAWISH = 0.6, 0.25
DRAW_IS_NEAR = 10  # plies
_RESULTS = {1: "win", 0: "draw", -1: "loss"}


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


def forced_win_instead(words: Wording, board: Board, played: Line, best: Line) -> Fact | None:
    """For a move that is good enough, though another one is proven to win."""
    if not _wins(best) or _wins(played):
        return None
    values = {"move": played.pv[0], "moves": words.moves(best.plies_to_win or 0)}
    return words.fact("forced_win_instead", board, board.turn, best.pv, **values)


def table_facts(
    words: Wording, thinking: Thinking, board: Board, played: Line, best: Line
) -> list[Fact]:
    """That the move changed the result which the endgame tables give, and which moves keep it."""
    theory = {move: thinking.theory(board, move) for move in board.legal_moves}
    before, now = (_by_tables(line, theory[line.pv[0]]) for line in (best, played))
    is_from_tables = "tables" in (played.proof, best.proof) or theory[played.pv[0]] is not None
    if before is None or now is None or now >= before or not is_from_tables:
        return []
    # A draw in theory is one under any count. Another win may be too slow for a count.
    keepers = [move for move in theory if move == best.pv[0] or theory[move] == before == 0]
    kind = f"{_RESULTS[before]}_to_{_RESULTS[now]}"
    values = {"move": played.pv[0], "keepers": words.either(keepers)}
    return [words.fact(kind, board, board.turn, opening_of(best.pv), **values)]


def _by_tables(line: Line, theory: int | None) -> int | None:
    """1, 0 or -1. What the search proves comes first, since it knows the draw counts."""
    if line.plies_to_win is not None:
        return 1 if _wins(line) else -1
    return 0 if line.proof else theory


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
    if not counts:
        return
    count = min(counts)
    against_lone_king = len(counts) > bool(board._rules.king_moves)
    has_started = len(counts) > len(draws.running_counts(board))
    if count.plies <= DRAW_IS_NEAR or has_started or (always and against_lone_king):
        rule, moves = words.pick(DRAW_RULES[count.reason]), words.moves(count.plies)
        yield words.fact("draw_count", board, board.turn, played.pv[:1], rule=rule, moves=moves)


def _wins(line: Line) -> bool:
    return line.plies_to_win is not None and line.score > 0
