"""Draughts games as the page sends them, and moves as it draws them.

A request has the whole game, as a start position and moves, so it is safe to repeat.
"""

from collections.abc import Iterable
from itertools import islice

from damcore import Board, Move
from damcore.draws import DRAW_RULES
from damcore.variants import INTERNATIONAL, VARIANTS

from .._messages import Fields, Json

MAX_PLIES = 2_000
# A king's capture can have very many routes, which differ only in where it lands on the way.
MAX_ROUTES = 64


def read_board(fields: Fields, rules_field: str = "draw_rules") -> Board:
    board = Board(
        fields.text("fen") if "fen" in fields else None,
        fields.one_of("variant", tuple(VARIANTS), INTERNATIONAL.name),
        fields.one_of(rules_field, DRAW_RULES, DRAW_RULES[0]),
    )
    play_all(board, fields.texts("moves", MAX_PLIES))
    return board


def play_all(board: Board, moves: Iterable[str]) -> list[Move]:
    try:
        return [board.push(text) for text in moves]
    except ValueError as error:
        raise ValueError(f"ply {board.ply + 1}: {error}") from None


def step(move: Move, after: Board) -> Json:
    return {
        "text": str(move),
        "from": move.from_square,
        "path": move.path,
        "captured": move.captured,
        "fen": after.fen(),
    }


def steps(board: Board, moves: Iterable[Move]) -> list[Json]:
    """A line from this board, each move with the position that it leads to."""
    board = board.copy()
    return [step(board.push(move), board) for move in moves]


def option(board: Board, move: Move) -> Json:
    """A legal move, with the routes by which a player may enter it."""
    return steps(board, [move])[0] | {"routes": list(islice(move.routes(), MAX_ROUTES))}
