"""Facts about the end of the game: forced wins, wins thrown away, and draws that are coming."""

from damcore_support.catalogue import listed

from ... import draws
from ...engine.analysis import Line
from ..judging.material import boards_along, start_of
from ..judging.verdicts import A_MAN, is_proven_win, winning_chances
from . import wording
from .choice import Choice
from .facts import Fact
from .rules import DRAW_RULES, outcome_text
from .tactics import MOST_PLIES

# In winning chances: an advantage that should win, and one that should not.
WINNING, DRAWISH = 0.6, 0.25
LEVEL = 0.02  # men
DRAW_IS_NEAR = 10  # plies
_RESULTS = {1: "win", 0: "draw", -1: "loss"}


def game_end(choice: Choice) -> Fact | None:
    outcome = choice.next.outcome()
    # A game that went on after a draw needs no reminder at each move.
    if outcome is None or (outcome.winner is None and choice.board.is_game_over()):
        return None
    return Fact("game_over", outcome_text(outcome), choice.side, choice.board.fen(), (choice.move,))


def lost_win(choice: Choice) -> Fact | None:
    played, best = choice.played, choice.best
    is_gone = winning_chances(played) < DRAWISH
    if fact := forced_win_instead(choice, "win_thrown_away" if is_gone else "missed_win"):
        return fact
    if is_gone and winning_chances(best) >= WINNING:
        return choice.fact("advantage_thrown_away", best.pv, **choice.scores)
    return None


def forced_win_instead(choice: Choice, kind: str = "forced_win_instead") -> Fact | None:
    """That the best move is proven to win, and the move played is not."""
    if not is_proven_win(choice.best) or is_proven_win(choice.played):
        return None
    return choice.fact(kind, choice.best.pv, moves=wording.moves(choice.best.plies_to_win or 0))


def lost_already(choice: Choice) -> Fact | None:
    """For a move that is no error only because there were no chances left to lose."""
    best = choice.best
    is_lost = best.plies_to_win is None and winning_chances(best) <= -WINNING
    return choice.fact("lost_already", best.pv) if is_lost and choice.drop >= A_MAN else None


def by_tables(choice: Choice) -> Fact | None:
    """That the move changed the result which the endgame tables give, and which moves keep it."""
    board, played, best = choice.board, choice.played, choice.best
    theory = {move: choice.searcher.theory(board, move) for move in board.legal_moves}
    before, now = (_result_of(line, theory[line.pv[0]]) for line in (best, played))
    is_from_tables = "tables" in (played.proof, best.proof) or theory[choice.move] is not None
    if before is None or now is None or now >= before or not is_from_tables:
        return None
    # A table draw holds under any move count, but a table win may come too late for one.
    keepers = [move for move in theory if move == best.pv[0] or theory[move] == before == 0]
    kind = f"{_RESULTS[before]}_to_{_RESULTS[now]}"
    return choice.fact(kind, start_of(best.pv), keepers=listed(keepers, either=True))


def drawn_ending(choice: Choice) -> list[Fact]:
    """That one of the two lines runs into a draw of the tables, which is why it scores level."""
    for kind, side, line in (
        ("drawn_ending", choice.side.opponent, choice.played),
        ("misses_drawn_ending", choice.side, choice.best),
    ):
        moves = line.pv[:MOST_PLIES] if abs(line.score) <= LEVEL else []
        for ply, board in enumerate(boards_along(choice.board, moves)[:-1]):
            if choice.searcher.theory(board, moves[ply]) == 0:
                told = wording.fact(kind, choice.board, side, moves[: ply + 1], move=choice.move)
                return [told, choice.fact("best_defence", told.line)]
    return []


def _result_of(line: Line, theory: int | None) -> int | None:
    """1, 0 or -1. What the search proves comes first, since it knows the draw counts."""
    if line.plies_to_win is not None:
        return 1 if is_proven_win(line) else -1
    return 0 if line.proof else theory


def forced_result(choice: Choice, show_line: bool = False) -> Fact | None:
    played, best, opponent = choice.played, choice.best, choice.side.opponent
    if best.plies_to_win is not None and not is_proven_win(best):
        return wording.fact("lost_anyway", choice.board, opponent, best.pv)
    if played.plies_to_win is None:
        return None
    moves = wording.moves(played.plies_to_win)
    if is_proven_win(played):
        return choice.fact("forced_win", played.pv, moves=moves)
    kind, line = "forced_loss_line" if show_line else "forced_loss", start_of(played.pv[1:])
    return wording.fact(kind, choice.next, opponent, line, move=choice.move, moves=moves)


def coming_draw(choice: Choice, always: bool) -> Fact | None:
    """A draw count is reported when it starts and when it nears its end, or else if `always`."""
    board, played = choice.board, choice.played
    if played.plies_to_win is not None or board.is_game_over():
        return None
    for ply, end in enumerate(boards_along(board, played.pv[:DRAW_IS_NEAR] * (played.score == 0))):
        if (outcome := end.outcome()) and outcome.winner is None:
            return choice.fact("draw_in_line", played.pv[:ply], rule=DRAW_RULES[outcome.reason])
    if not (counts := draws.running_counts(choice.next)):
        return None
    count = min(counts)
    against_lone_king = len(counts) > bool(board._rules.king_moves)
    has_started = len(counts) > len(draws.running_counts(board))
    if count.plies <= DRAW_IS_NEAR or has_started or (always and against_lone_king):
        rule, moves = DRAW_RULES[count.reason], wording.moves(count.plies)
        return choice.fact("draw_count", [choice.move], rule=rule, moves=moves)
    return None
