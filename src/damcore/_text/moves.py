"""Finding the legal move that a text means."""

import re
from collections.abc import Sequence

from damcore_support.catalogue import _, joined
from damcore_support.checks import quoted

from .._board import Move
from .._rules.illegal import broken_rule
from .._rules.position import Position
from ..errors import AmbiguousMoveError, InvalidMoveError
from .fen import no_such_square, plain_text, square_lettered

CROSSES = "xX×хХ✕"  # two of them are Cyrillic

MAX_MOVE_LENGTH = 256
MAX_CANDIDATES_SHOWN = 8

_SEPARATOR = rf" ?[-{CROSSES}*:] ?"
_MOVE = re.compile(rf"([0-9]{{1,3}}(?:(?:{_SEPARATOR}| )[0-9]{{1,3}})+) ?[!?]*")
_RUN_TOGETHER = re.compile(r"\s*((?:[0-9]{2}){2,21})[!?\s]*")
_ALGEBRAIC = re.compile(rf"[a-h][1-8](?:(?:{_SEPARATOR})?[a-h][1-8])+ ?[!?]*")
_HUB_MOVE = re.compile(r"[0-9]{1,2}-[0-9]{1,2}|[0-9]{1,2}(x[0-9]{1,2})+")


def parse_move(position: Position, text: str) -> Move:
    """Read a move by its ends, by some or all of its landing squares, or in Hub's form."""
    text = _in_numbers(position, text) if isinstance(text, str) else text
    squares = _squares(position, text, _MOVE, "28x19")
    origin, *rest = squares
    moves = [move for move in position.legal_moves if move.from_square == origin]
    # Captured squares are occupied and landing squares are not, so the two forms never clash.
    found = _by_captured_squares(moves, rest) or _by_landing_squares(moves, rest)
    return _only_one(position, text, squares, found)


def parse_hub_move(position: Position, text: str) -> Move:
    """Read a move as Hub writes it. Numbers after the ends are captured squares, never landings."""
    squares = _squares(position, text, _HUB_MOVE, "28x19x23")
    origin, target, *captured = squares
    moves = [m for m in position.legal_moves if m.from_square == origin and m.to_square == target]
    found = _by_captured_squares(moves, squares[1:]) if captured else moves
    return _only_one(position, text, squares, found, lists_captured=True)


def _in_numbers(position: Position, text: str) -> str:
    """For "3228" and "c3-d4"; other text stays as it is."""
    if digits := _RUN_TOGETHER.fullmatch(text):
        return "-".join(re.findall("..", digits[1]))
    if text[:1].isdigit() or len(text) > MAX_MOVE_LENGTH:
        return text
    if not _ALGEBRAIC.fullmatch(letters := plain_text(text).lower()):
        return text
    try:
        squares = [square_lettered(s, position.variant) for s in re.findall("[a-h][1-8]", letters)]
    except ValueError as error:
        raise _no_move(quoted(text), str(error)) from None
    return ("x" if re.search("[x:]", letters) else "-").join(map(str, squares))


def _squares(position: Position, text: str, pattern: re.Pattern[str], capture: str) -> list[int]:
    if not isinstance(text, str):
        raise InvalidMoveError(_("a move is text or a Move, not {kind}", kind=type(text).__name__))
    if len(text) > MAX_MOVE_LENGTH:
        raise InvalidMoveError(
            _("the move is longer than {limit} characters", limit=MAX_MOVE_LENGTH)
        )
    if not pattern.fullmatch(text):
        text = plain_text(text)
        if not pattern.fullmatch(text):
            raise _no_move(quoted(text), _("write it like 32-28 or {capture}", capture=capture))
    squares = list(map(int, re.findall("[0-9]+", text)))
    for square in squares:
        if square not in position.variant._geometry.squares:
            raise _no_move(text, no_such_square(square, position.variant))
    return squares


def _no_move(text: str, reason: str) -> InvalidMoveError:
    return InvalidMoveError(_("{text} is not a move: {reason}", text=text, reason=reason))


def _by_captured_squares(moves: list[Move], squares: Sequence[int]) -> list[Move]:
    target, captured = squares[0], tuple(sorted(squares[1:]))
    return [move for move in moves if move.to_square == target and move.captured == captured]


def _by_landing_squares(moves: list[Move], landings: list[int]) -> list[Move]:
    moves = [move for move in moves if move.to_square == landings[-1]]
    if len(landings) > 1:
        moves = [m for m in moves if any(_passes(route, landings) for route in m.routes())]
    # A complete route means that move, even if a longer capture passes the same squares.
    return [move for move in moves if len(move.captured) == len(landings)] or moves


def _passes(route: tuple[int, ...], landings: list[int]) -> bool:
    remaining = iter(route)
    return all(square in remaining for square in landings)


def _only_one(
    position: Position,
    text: str,
    squares: list[int],
    found: list[Move],
    lists_captured: bool = False,
) -> Move:
    if len(found) == 1:
        return found[0]
    if not found:
        raise broken_rule(position, plain_text(text), squares, lists_captured)
    choices = [
        _("{move} (takes {squares})").format(
            move=move.hub() if lists_captured else move, squares=", ".join(map(str, move.captured))
        )
        for move in found[:MAX_CANDIDATES_SHOWN]
    ]
    if len(found) > MAX_CANDIDATES_SHOWN:
        choices.append(_("{count} more", count=len(found) - MAX_CANDIDATES_SHOWN))
    message = _("{move} is ambiguous: it could be {choices}")
    raise AmbiguousMoveError(
        message.format(move=plain_text(text), choices=joined(_(" or "), choices)), found
    )
