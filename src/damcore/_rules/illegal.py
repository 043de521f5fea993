"""Naming the rule that a move breaks. Whether it is legal is for the move generator to say."""

from damcore_support.catalogue import _, listed, ngettext

from .._board import Move
from ..errors import IllegalMoveError
from ..pieces import WHITE, Piece
from .geometry import DIRECTIONS
from .position import LONGEST_RUN, Position

MAX_MOVES_SHOWN = 4
MAX_ROUTES_TRACED = 16  # of a piece's captures; a Frisian king can have thousands
MAN_WORTH, KING_WORTH = 100, 199

_ILLEGAL = _("{move} is illegal: {reason}")


def broken_rule(
    position: Position, text: str, squares: list[int], lists_captured: bool = False
) -> IllegalMoveError:
    """The error for `text`, which names these squares and matches no legal move."""
    origin = squares[0]
    last = position.piece_at(squares[-1])
    lists_captured |= len(squares) > 2 and last is not None and last.color != position.turn
    target = squares[1] if lists_captured else squares[-1]
    piece, legal = position.piece_at(origin), position.legal_moves
    reason: str
    if not legal:
        rule, reason = "game_over", _("the game is over, {why}", why=why_no_moves(position))
    elif piece is None:
        rule, reason = "no_piece", _("there is no piece on {square}", square=origin)
    elif piece.color != position.turn:
        sides = {"side": position.turn.title, "other": piece.color.title}
        rule = "not_your_piece"
        reason = _("it is {side}'s turn, and {square} is {other}'s", square=origin, **sides)
    elif legal[0].captured:
        rule, reason = _broken_capture_rule(position, text, origin, target)
        choices = [*map(str, legal[:MAX_MOVES_SHOWN]), *["..."] * (len(legal) > MAX_MOVES_SHOWN)]
        message = _("{reason} ({moves})", reason=reason, moves=", ".join(choices))
        return IllegalMoveError(message, rule)
    elif len(squares) > 2 or "x" in text.lower():
        rule, reason = "nothing_to_capture", _("there is nothing to capture")
    else:
        rule, reason = _broken_step_rule(position, piece, origin, target)
    return IllegalMoveError(_ILLEGAL.format(move=text, reason=reason), rule)


def why_no_moves(position: Position) -> str:
    if (winner := position.crowned_winner) is not None:
        return _("{side} has made the first king", side=winner.title)
    return _("{side} has no legal move", side=position.turn.title)


def _broken_capture_rule(
    position: Position, text: str, origin: int, target: int
) -> tuple[str, str]:
    legal, variant = position.legal_moves, position.variant
    captures = [move for move in position.any_captures() if move.from_square == origin]
    complete = [move.captured for move in captures if move.to_square == target]
    taken = max(map(len, complete), default=0) or _jumps_to_reach(captures, target)
    most = len(legal[0].captured)
    if any((move.from_square, move.to_square) == (origin, target) for move in legal):
        rule, reason = "wrong_route", _("no legal capture takes that route")
    elif not taken:
        rule, reason = "capture_compulsory", _("a capture is compulsory")
    elif variant.captures_by_worth and complete:
        return _broken_worth_rule(position, text, complete)
    elif variant.captures_by_worth:
        rule, reason = "unfinished_capture", _("a capture must be completed")
    elif variant.halt_behind_king and complete and taken == most:
        rule = "halt_behind_king"
        reason = _("a capture that ends with a king must stop just behind that king")
    elif not variant.must_capture_most:
        rule, reason = "unfinished_capture", _("a jump must be completed")
    else:
        return "most_pieces" if complete else "unfinished_capture", ngettext(
            "{move} takes {n} piece, but {most} can be taken",
            "{move} takes {n} pieces, but {most} can be taken",
            taken,
            move=text,
            most=most,
        )
    return rule, _ILLEGAL.format(move=text, reason=reason)


def _broken_worth_rule(
    position: Position, text: str, complete: list[tuple[int, ...]]
) -> tuple[str, str]:
    """`complete` has the pieces of each whole capture between the ends that were given."""
    kings = {square for square, piece in position.piece_map().items() if piece.king}

    def worth(captured: tuple[int, ...]) -> int:
        return sum(KING_WORTH if square in kings else MAN_WORTH for square in captured)

    def counted(captured: tuple[int, ...]) -> str:
        crowned = len(kings.intersection(captured))
        men = len(captured) - crowned
        parts = ngettext("{n} king", "{n} kings", crowned), ngettext("{n} man", "{n} men", men)
        return listed(part for part, count in zip(parts, (crowned, men), strict=True) if count)

    taken, best = max(complete, key=worth), position.legal_moves[0].captured
    if worth(taken) == worth(best):
        reason = _("at equal worth, a king must capture rather than a man")
        return "king_first", _ILLEGAL.format(move=text, reason=reason)
    message = _("{move} takes {taken}, but the capture of greatest worth is compulsory: {best}")
    return "greatest_worth", message.format(move=text, taken=counted(taken), best=counted(best))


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
        return "three_king_moves", _(
            "the king on {square} has made three moves in a row without a capture, "
            "which is the limit while {side} has a man",
            square=origin,
            side=piece.color.title,
        )
    if position.piece_at(target):
        return "occupied", _("square {square} is occupied", square=target)
    for direction in DIRECTIONS:
        diagonal = list(position.variant._geometry.ray(origin, direction))
        if target not in diagonal:
            continue
        if not piece.king and (direction[0] < 0) != (piece.color == WHITE):
            return "backwards", _("a man moves forwards only")
        if not piece.king:
            return "too_far", _("a man moves one square at a time")
        if not position.variant.flying_kings:
            return "too_far", _("a king moves one square at a time")
        obstacle = next(square for square in diagonal if position.piece_at(square))
        return "blocked", _("the piece on {square} is in the way", square=obstacle)
    return "not_diagonal", _("{one} and {other} are not on one diagonal", one=origin, other=target)
