"""Naming the rule that a move breaks. Whether it is legal is for the move generator to say."""

from .._board import Move
from ..errors import IllegalMoveError
from ..pieces import WHITE, Piece
from .geometry import DIRECTIONS
from .position import Position

MAX_MOVES_SHOWN = 4


def broken_rule(
    position: Position, text: str, squares: list[int], lists_captured: bool = False
) -> IllegalMoveError:
    """The error for `text`, which names these squares and matches no legal move."""
    origin = squares[0]
    last = position.piece_at(squares[-1])
    lists_captured |= len(squares) > 2 and last is not None and last.color != position.turn
    target = squares[1] if lists_captured else squares[-1]
    piece = position.piece_at(origin)
    if not position.legal_moves:
        rule, reason = "game_over", f"the game is over, {position.turn} has no legal move"
    elif piece is None:
        rule, reason = "no_piece", f"there is no piece on {origin}"
    elif piece.color != position.turn:
        rule, reason = (
            "not_your_piece",
            f"it is {position.turn}'s turn, and {origin} is {piece.color}'s",
        )
    elif position.legal_moves[0].captured:
        return _broken_capture_rule(position, text, origin, target)
    elif len(squares) > 2 or "x" in text.lower():
        rule, reason = "nothing_to_capture", "there is nothing to capture"
    else:
        rule, reason = _broken_step_rule(position, piece, origin, target)
    return IllegalMoveError(f"{text} is illegal: {reason}", rule)


def _broken_capture_rule(
    position: Position, text: str, origin: int, target: int
) -> IllegalMoveError:
    legal = position.legal_moves
    choices = ", ".join(map(str, legal[:MAX_MOVES_SHOWN])) + ", ..." * (
        len(legal) > MAX_MOVES_SHOWN
    )
    captures = [move for move in position.any_captures() if move.from_square == origin]
    complete = max((len(m.captured) for m in captures if m.to_square == target), default=0)
    taken = complete or _jumps_to_reach(captures, target)
    most = len(legal[0].captured)
    if any((move.from_square, move.to_square) == (origin, target) for move in legal):
        rule, reason = "wrong_route", "is illegal: no legal capture takes that route"
    elif not taken:
        rule, reason = "capture_compulsory", "is illegal: a capture is compulsory"
    elif not position.variant.must_capture_most:
        rule, reason = "unfinished_capture", "is illegal: a jump must be completed"
    else:
        rule = "most_pieces" if complete else "unfinished_capture"
        reason = f"takes {taken} piece{'s' * (taken > 1)}, but {most} can be taken"
    return IllegalMoveError(f"{text} {reason} ({choices})", rule)


def _jumps_to_reach(captures: list[Move], square: int) -> int:
    """After how many jumps one of these captures lands on the square; 0 if none does."""
    for capture in captures:
        if square in (route := capture.path):
            return route.index(square) + 1
    return 0


def _broken_step_rule(
    position: Position, piece: Piece, origin: int, target: int
) -> tuple[str, str]:
    if position.piece_at(target):
        return "occupied", f"square {target} is occupied"
    for direction in DIRECTIONS:
        diagonal = list(position.variant._geometry.diagonal(origin, direction))
        if target not in diagonal:
            continue
        if not piece.king and (direction[0] < 0) != (piece.color == WHITE):
            return "backwards", "a man moves forwards only"
        if not (piece.king and position.variant.flying_kings):
            return "too_far", f"a {'king' if piece.king else 'man'} moves one square at a time"
        obstacle = next(square for square in diagonal if position.piece_at(square))
        return "blocked", f"the piece on {obstacle} is in the way"
    return "not_diagonal", f"{origin} and {target} are not on one diagonal"
