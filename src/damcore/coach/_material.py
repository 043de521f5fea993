"""Pieces and captures, counted on the board."""

from collections.abc import Sequence
from typing import NamedTuple

from ..board import Board, Move
from ..pieces import Color

SHOWN_PLIES = 8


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
    def counted(cls, are_kings: Sequence[bool]) -> "Pieces":
        return cls(len(are_kings) - sum(are_kings), sum(are_kings))


def balance(board: Board, side: Color) -> float:
    """How far a side is ahead, in men."""
    *pieces, kings, _ = board._state()
    extra = board._variant._king_worth - 1
    white, black = (own.bit_count() + extra * (own & kings).bit_count() for own in pieces)
    return black - white if side else white - black


def captured_pieces(board: Board, move: Move) -> Pieces:
    return Pieces.counted([is_king(board, square) for square in move.captured])


def crowns(board: Board, move: Move) -> bool:
    on_far_row = move.to_square in board._variant._geometry.crowning_row[board.turn]
    return on_far_row and not is_king(board, move.from_square)


def has_smaller_capture(board: Board) -> bool:
    """Whether the rule of the most pieces forbids a capture here."""
    if not board._variant.must_capture_most or not board.must_capture:
        return False
    most = len(board.legal_moves[0].captured)
    return any(len(move.captured) < most for move in board._position().any_captures())


def opening_of(line: Sequence[Move]) -> list[Move]:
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


def passed(board: Board) -> Board:
    """The position with the other side to move."""
    return Board(f"{'WB'[board.turn.opponent]}{board.fen()[1:]}", board.variant, board.draw_rules)


def is_king(board: Board, square: int) -> bool:
    piece = board.piece_at(square)
    return piece is not None and piece.king
