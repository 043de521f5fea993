"""Facts about the end of the game: forced wins, wins thrown away, and draws that are coming."""

from collections.abc import Iterator

from damcore_support.catalogue import listed

from ... import draws
from ...board import Board
from ...engine.analysis import Line
from ..judging.material import after, start_of
from ..judging.searches import Searcher
from ..judging.verdicts import A_MAN, is_proven_win, winning_chances
from . import wording
from .facts import Fact
from .rules import DRAW_RULES, outcome_text

# In winning chances: an advantage that should win, and one that should not.
WINNING, DRAWISH = 0.6, 0.25
DRAW_IS_NEAR = 10  # plies
_RESULTS = {1: "win", 0: "draw", -1: "loss"}


def game_end(board: Board, played: Line) -> Fact | None:
    outcome = after(board, played.pv[0]).outcome()
    # A game that went on after a draw needs no reminder at each move.
    if outcome is None or (outcome.winner is None and board.is_game_over()):
        return None
    return Fact("game_over", outcome_text(outcome), board.turn, board.fen(), (played.pv[0],))


def lost_win(board: Board, played: Line, best: Line) -> Fact | None:
    is_gone = winning_chances(played) < DRAWISH
    if is_proven_win(best) and not is_proven_win(played):
        kind = "win_thrown_away" if is_gone else "missed_win"
        moves = wording.moves(best.plies_to_win or 0)
        return wording.fact(kind, board, board.turn, best.pv, move=played.pv[0], moves=moves)
    if is_gone and winning_chances(best) >= WINNING:
        scores = {"best": wording.score(best), "played": wording.score(played)}
        return wording.fact("advantage_thrown_away", board, board.turn, best.pv, **scores)
    return None


def forced_win_instead(board: Board, played: Line, best: Line) -> Fact | None:
    """For a move that is good enough, though another one is proven to win."""
    if not is_proven_win(best) or is_proven_win(played):
        return None
    values = {"move": played.pv[0], "moves": wording.moves(best.plies_to_win or 0)}
    return wording.fact("forced_win_instead", board, board.turn, best.pv, **values)


def lost_already(board: Board, played: Line, best: Line) -> Fact | None:
    """For a move that is no error only because there were no chances left to lose."""
    is_worse = best.plies_to_win is None and best.score - played.score >= A_MAN
    if not is_worse or winning_chances(best) > -WINNING:
        return None
    return wording.fact("lost_already", board, board.turn, best.pv, move=played.pv[0])


def table_facts(searcher: Searcher, board: Board, played: Line, best: Line) -> list[Fact]:
    """That the move changed the result which the endgame tables give, and which moves keep it."""
    theory = {move: searcher.theory(board, move) for move in board.legal_moves}
    before, now = (_by_tables(line, theory[line.pv[0]]) for line in (best, played))
    is_from_tables = "tables" in (played.proof, best.proof) or theory[played.pv[0]] is not None
    if before is None or now is None or now >= before or not is_from_tables:
        return []
    # A table draw holds under any move count, but a table win may come too late for one.
    keepers = [move for move in theory if move == best.pv[0] or theory[move] == before == 0]
    kind = f"{_RESULTS[before]}_to_{_RESULTS[now]}"
    values = {"move": played.pv[0], "keepers": listed(keepers, either=True)}
    return [wording.fact(kind, board, board.turn, start_of(best.pv), **values)]


def _by_tables(line: Line, theory: int | None) -> int | None:
    """1, 0 or -1. What the search proves comes first, since it knows the draw counts."""
    if line.plies_to_win is not None:
        return 1 if is_proven_win(line) else -1
    return 0 if line.proof else theory


def forced_result(board: Board, played: Line, best: Line, show_line: bool = False) -> Fact | None:
    side = board.turn
    if best.plies_to_win is not None and not is_proven_win(best):
        return wording.fact("lost_anyway", board, side.opponent, best.pv)
    if played.plies_to_win is None:
        return None
    moves = wording.moves(played.plies_to_win)
    if is_proven_win(played):
        return wording.fact("forced_win", board, side, played.pv, moves=moves)
    move, *refutation = played.pv
    kind, line = "forced_loss_line" if show_line else "forced_loss", start_of(refutation)
    return wording.fact(kind, after(board, move), side.opponent, line, move=move, moves=moves)


def coming_draw(board: Board, played: Line, always: bool) -> Iterator[Fact]:
    """A draw count is reported when it starts and when it nears its end, or else if `always`."""
    if played.plies_to_win is not None or board.is_game_over():
        return
    end = board.copy()
    for ply, move in enumerate(played.pv[:DRAW_IS_NEAR] if played.score == 0 else (), start=1):
        end.push(move)
        if (outcome := end.outcome()) and outcome.winner is None:
            rule = DRAW_RULES[outcome.reason]
            yield wording.fact("draw_in_line", board, board.turn, played.pv[:ply], rule=rule)
            return
    counts = draws.running_counts(after(board, played.pv[0]))
    if not counts:
        return
    count = min(counts)
    against_lone_king = len(counts) > bool(board._rules.king_moves)
    has_started = len(counts) > len(draws.running_counts(board))
    if count.plies <= DRAW_IS_NEAR or has_started or (always and against_lone_king):
        rule, moves = DRAW_RULES[count.reason], wording.moves(count.plies)
        yield wording.fact("draw_count", board, board.turn, played.pv[:1], rule=rule, moves=moves)
