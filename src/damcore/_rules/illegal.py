"""Naming the rule that a move breaks. Whether it is legal is for the move generator to say."""

from .._board import Move
from ..errors import IllegalMoveError
from ..pieces import WHITE, Piece
from .geometry import DIRECTIONS
from .king_runs import LONGEST_RUN
from .position import Position

MAX_MOVES_SHOWN = 4
MAX_ROUTES_TRACED = 16  # of a piece's captures; a Frisian king can have thousands
MAN_WORTH, KING_WORTH = 100, 199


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
        rule, reason = "game_over", f"the game is over, {why_no_moves(position)}"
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


def why_no_moves(position: Position) -> str:
    if (winner := position.crowned_winner) is not None:
        return f"{winner} has made the first king"
    return f"{position.turn} has no legal move"


def _broken_capture_rule(
    position: Position, text: str, origin: int, target: int
) -> IllegalMoveError:
    legal = position.legal_moves
    choices = ", ".join(map(str, legal[:MAX_MOVES_SHOWN])) + ", ..." * (
        len(legal) > MAX_MOVES_SHOWN
    )
    captures = [move for move in position.any_captures() if move.from_square == origin]
    complete = [move.captured for move in captures if move.to_square == target]
    taken = max(map(len, complete), default=0) or _jumps_to_reach(captures, target)
    most = len(legal[0].captured)
    if any((move.from_square, move.to_square) == (origin, target) for move in legal):
        rule, reason = "wrong_route", "is illegal: no legal capture takes that route"
    elif not taken:
        rule, reason = "capture_compulsory", "is illegal: a capture is compulsory"
    elif position.variant.captures_by_worth:
        rule, reason = _broken_worth_rule(position, complete)
    elif position.variant.halt_behind_king and complete and taken == most:
        rule = "halt_behind_king"
        reason = "is illegal: a capture that ends with a king must stop just behind that king"
    elif not position.variant.must_capture_most:
        rule, reason = "unfinished_capture", "is illegal: a jump must be completed"
    else:
        rule = "most_pieces" if complete else "unfinished_capture"
        reason = f"takes {taken} piece{'s' * (taken > 1)}, but {most} can be taken"
    return IllegalMoveError(f"{text} {reason} ({choices})", rule)


def _broken_worth_rule(position: Position, complete: list[tuple[int, ...]]) -> tuple[str, str]:
    """`complete` has the pieces of each whole capture between the ends that were given."""
    kings = {square for square, piece in position.piece_map().items() if piece.king}

    def worth(captured: tuple[int, ...]) -> int:
        return sum(KING_WORTH if square in kings else MAN_WORTH for square in captured)

    def listed(captured: tuple[int, ...]) -> str:
        crowned = len(kings.intersection(captured))
        counts = (crowned, "king", "kings"), (len(captured) - crowned, "man", "men")
        return " and ".join(f"{n} {one if n == 1 else more}" for n, one, more in counts if n)

    if not complete:
        return "unfinished_capture", "is illegal: a capture must be completed"
    taken, best = max(complete, key=worth), position.legal_moves[0].captured
    if worth(taken) == worth(best):
        return "king_first", "is illegal: at equal worth, a king must capture rather than a man"
    return "greatest_worth", (
        f"takes {listed(taken)}, but the capture of greatest worth is compulsory: {listed(best)}"
    )


def _jumps_to_reach(captures: list[Move], square: int) -> int:
    """After how many jumps one of these captures lands on the square; 0 if none does."""
    for capture in captures[:MAX_ROUTES_TRACED]:
        if square in (route := capture.path):
            return route.index(square) + 1
    return 0


def _broken_step_rule(
    position: Position, piece: Piece, origin: int, target: int
) -> tuple[str, str]:
    if position.king_run(piece.color) == (LONGEST_RUN, origin):
        return "three_king_moves", (
            f"the king on {origin} has made three moves in a row without a capture, "
            f"which is the limit while {piece.color} has a man"
        )
    if position.piece_at(target):
        return "occupied", f"square {target} is occupied"
    for direction in DIRECTIONS:
        diagonal = list(position.variant._geometry.ray(origin, direction))
        if target not in diagonal:
            continue
        if not piece.king and (direction[0] < 0) != (piece.color == WHITE):
            return "backwards", "a man moves forwards only"
        if not (piece.king and position.variant.flying_kings):
            return "too_far", f"a {'king' if piece.king else 'man'} moves one square at a time"
        obstacle = next(square for square in diagonal if position.piece_at(square))
        return "blocked", f"the piece on {obstacle} is in the way"
    return "not_diagonal", f"{origin} and {target} are not on one diagonal"
