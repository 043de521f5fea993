"""Pieces and captures, counted on the board."""

from collections.abc import Sequence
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
    def counted(cls, are_kings: Sequence[bool]) -> "Pieces":
        return cls(len(are_kings) - sum(are_kings), sum(are_kings))


def balance(board: Board, side: Color) -> float:
    """How far a side is ahead, in men."""
    *pieces, kings, _ = board._state()
    extra = board._variant._king_worth - 1
    white, black = (own.bit_count() + extra * (own & kings).bit_count() for own in pieces)
    return black - white if side else white - black


def material_gain(board: Board, line: Sequence[Move]) -> float:
    """In men for the side to move, at the last quiet position of the line within the horizon."""
    end, side, gain = board.copy(), board.turn, 0.0
    for ply, move in enumerate(line if pieces_are_assets(board) else (), start=1):
        end.push(move)
        is_last = ply == len(line) or ply >= HORIZON
        if not end.must_capture and (end.turn != side or is_last):
            gain = balance(end, side) - balance(board, side)
            if is_last:
                break
    return gain


def plays_like_dammen(variant: Variant) -> bool:
    """Whether men move, capture and count as in dammen, so that its theory applies."""
    differs = variant.orthogonal_captures or variant.no_moves_wins
    return variant.size == INTERNATIONAL.size and not differs


def pieces_are_assets(board: Board) -> bool:
    """Not in antidraughts, where nothing may be called a gain but the game itself."""
    return not board._variant.no_moves_wins


def captured_pieces(board: Board, move: Move) -> Pieces:
    return Pieces.counted([is_king(board, square) for square in move.captured])


def crowns(board: Board, move: Move) -> bool:
    on_far_row = move.to_square in board._variant._geometry.crowning_row[board.turn]
    return on_far_row and not is_king(board, move.from_square)


def has_smaller_capture(board: Board) -> bool:
    """Whether the rule of the most pieces, or of the greatest worth, forbids a capture here."""
    if not board._variant.must_capture_most or not board.must_capture:
        return False

    def size(move: Move) -> tuple[int, ...]:
        return (
            captured_pieces(board, move)
            if board._variant.captures_by_worth
            else (len(move.captured),)
        )

    return any(
        size(move) != size(board.legal_moves[0]) for move in board._position().any_captures()
    )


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


def passed(position: Position) -> Position:
    """With the other side to move."""
    white, black, kings, turn = position.state
    return Position(position.variant, (white, black, kings, turn ^ 1))


def board_with(position: Position, draw_rules: str = "club") -> Board:
    return Board(write_fen(position.state, position.variant), position.variant.name, draw_rules)


def is_king(board: Board, square: int) -> bool:
    piece = board.piece_at(square)
    return piece is not None and piece.king
