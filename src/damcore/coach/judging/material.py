"""Pieces and captures, counted on the board."""

from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..._rules.position import Position
from ..._text.fen import write_fen
from ...board import Board, Move
from ...pieces import Color
from ...variants import INTERNATIONAL, Variant

SHOWN_PLIES = 8
HORIZON = 24  # plies; further on, a line says little


class Pieces(NamedTuple):
    men: int = 0
    kings: int = 0

    @property
    def total(self) -> int:
        return self.men + self.kings

    def worth(self, board: Board) -> float:
        """In men."""
        return self.men + self.kings * board._variant._king_worth

    @classmethod
    def on(cls, board: Board, squares: Collection[int]) -> "Pieces":
        kings = sum(is_king(board, square) for square in squares)
        return cls(len(squares) - kings, kings)


def balance(board: Board, side: Color) -> float:
    """How far a side is ahead, in men."""
    *pieces, kings, _ = board._state()
    extra = board._variant._king_worth - 1
    white, black = (own.bit_count() + extra * (own & kings).bit_count() for own in pieces)
    return black - white if side else white - black


def plays_like_dammen(variant: Variant) -> bool:
    """Whether men move, capture and count as in dammen, so that its theory applies."""
    differs = variant.orthogonal_captures or variant.no_moves_wins
    return variant.size == INTERNATIONAL.size and not differs


def pieces_are_assets(board: Board) -> bool:
    """Not in antidraughts, where nothing may be called a gain but the game itself."""
    return not board._variant.no_moves_wins


def squares_of(board: Board, side: Color) -> set[int]:
    return set(board._variant._geometry.squares_in(board._state()[side]))


def captured_pieces(board: Board, move: Move) -> Pieces:
    return Pieces.on(board, move.captured)


def crowns(board: Board, move: Move) -> bool:
    on_far_row = move.to_square in board._variant._geometry.crowning_row[board.turn]
    return on_far_row and not is_king(board, move.from_square)


def has_smaller_capture(board: Board) -> bool:
    """Whether the rule of the most pieces, or of the greatest worth, forbids a capture here."""
    if not board._variant.must_capture_most or not board.must_capture:
        return False
    sizes = {captured_pieces(board, move) for move in board._position().any_captures()}
    return len(sizes if board._variant.captures_by_worth else {size.total for size in sizes}) > 1


def majority_rule(board: Board) -> str:
    """The name of the variant's rule, as facts and themes have it."""
    return "worth" if board._variant.captures_by_worth else "majority"


def start_of(line: Sequence[Move]) -> list[Move]:
    """As much of a line as is worth showing, not cut off in the middle of an exchange."""
    end = SHOWN_PLIES
    while end < len(line) and line[end].captured:
        end += 1
    return list(line[:end])


def after(board: Board, *moves: Move) -> Board:
    board = board.copy()
    for move in moves:
        board.push(move)
    return board


def boards_along(board: Board, moves: Sequence[Move]) -> list[Board]:
    """Before, between and after the moves."""
    return list(accumulate(moves, after, initial=board))


def passed(position: Position) -> Position:
    """With the other side to move."""
    white, black, kings, turn = position.state
    return Position(position.variant, (white, black, kings, turn ^ 1))


def board_with(position: Position, draw_rules: str = "club") -> Board:
    return Board(write_fen(position.state, position.variant), position.variant.name, draw_rules)


def is_king(board: Board, square: int) -> bool:
    piece = board.piece_at(square)
    return piece is not None and piece.king
