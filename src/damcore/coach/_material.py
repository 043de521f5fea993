"""What a line of moves wins and loses, counted on the board."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..board import Board, Move
from ..pieces import Color

HORIZON = 24  # plies; further on, a line says little
SHOWN_PLIES = 8
LASTING = 10  # plies for which a gain must hold


class Pieces(NamedTuple):
    men: int = 0
    kings: int = 0

    @property
    def total(self) -> int:
        return self.men + self.kings


@dataclass(frozen=True)
class Episode:
    """The start of a line, up to where `side` has won something or an exchange is over."""

    board: Board
    side: Color
    line: tuple[Move, ...]
    taken: Pieces  # as they stood at the start
    given: Pieces
    crowned_on: int | None  # where `side` got a king that is still there at the end
    free_replies: int  # moves of the other side, before the first gain, that were no capture
    majority_ply: int | None  # a capture of the other side that the rule of the most pieces chose

    @property
    def wins_pieces(self) -> bool:
        king = self.board._variant._king_worth
        return self.taken.men - self.given.men + king * (self.taken.kings - self.given.kings) > 0

    @property
    def is_forcing(self) -> bool:
        return not self.free_replies

    @property
    def is_shot(self) -> bool:
        """Pieces are offered, and the other side can do nothing but take."""
        return self.is_forcing and self.given.total > 0 and not self.line[0].captured


class Course:
    """A line played out, seen by one side."""

    def __init__(self, board: Board, moves: Sequence[Move], side: Color) -> None:
        self._board, self._side = board, side
        self._moves = moves
        # Where the other side is free to move, with the gain by then. In between, pieces hang.
        self._rests: list[tuple[int, float]] = []
        end, start = board.copy(), balance(board, side)
        for ply, move in enumerate(moves, start=1):
            end.push(move)
            is_last = ply == len(moves) or ply >= HORIZON
            if not end.must_capture and (end.turn != side or is_last):
                self._rests.append((ply, balance(end, side) - start))
                if is_last:
                    break

    @property
    def gain(self) -> float:
        """In men, as far as the line can be trusted."""
        return self._rests[-1][1] if self._rests else 0.0

    def first_gain(self) -> Episode | None:
        for index, (ply, gain) in enumerate(self._rests):
            if gain > 0 and self._lasts(index):
                return self._with_sequel(self._episode(ply), index)
        return None

    def _lasts(self, index: int, most_rests: int | None = None) -> bool:
        (ply, gain), *later = self._rests[index:]
        if len(later) > 1:
            later.pop()  # the last moves of a line were hardly searched
        return all(then >= gain for at, then in later[:most_rests] if at <= ply + LASTING)

    def _with_sequel(self, episode: Episode, index: int) -> Episode:
        """A shot may leave one more piece hanging, which the next move does not save."""
        if index + 1 == len(self._rests) or not episode.wins_pieces:
            return episode
        (ply, gain), (next_ply, next_gain) = self._rests[index : index + 2]
        is_taken_at_once = ply + 1 < len(self._moves) and self._moves[ply + 1].captured
        if len(episode.line) < ply or not (is_taken_at_once and next_gain > gain):
            return episode
        if not self._lasts(index + 1, most_rests=1):
            return episode
        longer = self._episode(next_ply)
        return replace(longer, free_replies=episode.free_replies)

    def first_exchange(self) -> Episode | None:
        """The captures that the first move sets off."""
        episode = self._episode(self._rests[0][0]) if self._rests else None
        return episode if episode and episode.given.total else None

    def _episode(self, plies: int) -> Episode:
        board, side = self._board.copy(), self._side
        lost: dict[Color, list[bool]] = {side: [], side.opponent: []}
        new_kings: dict[int, int] = {}  # where each stands, and where it was crowned
        free_plies, majority_ply, length = [], None, 1
        for ply, move in enumerate(self._moves[:plies]):
            mover = board.turn
            if mover != side and not move.captured:
                free_plies.append(ply)
            elif mover != side and ply and majority_ply is None and has_smaller_capture(board):
                majority_ply = ply
            for square in move.captured:
                was_new = new_kings.pop(square, None)
                lost[mover.opponent].append(_is_king(board, square) and not was_new)
            if crowning := crowns(board, move):
                new_kings[move.to_square] = move.to_square
            elif move.from_square in new_kings:
                new_kings[move.to_square] = new_kings.pop(move.from_square)
            if move.captured or (crowning and mover == side):
                length = ply + 1
            board.push(move)
        own = (on for at, on in new_kings.items() if board.piece_at(at) == (side, True))
        return Episode(
            self._board,
            side,
            tuple(self._moves[:length]),
            _counted(lost[side.opponent]),
            _counted(lost[side]),
            next(own, None),
            sum(ply < length for ply in free_plies),
            majority_ply,
        )


def balance(board: Board, side: Color) -> float:
    """How far a side is ahead, in men."""
    *pieces, kings, _ = board._state()
    extra = board._variant._king_worth - 1
    white, black = (own.bit_count() + extra * (own & kings).bit_count() for own in pieces)
    return black - white if side else white - black


def captured_pieces(board: Board, move: Move) -> Pieces:
    return _counted([_is_king(board, square) for square in move.captured])


def crowns(board: Board, move: Move) -> bool:
    on_far_row = move.to_square in board._variant._geometry.crowning_row[board.turn]
    return on_far_row and not _is_king(board, move.from_square)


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


def _is_king(board: Board, square: int) -> bool:
    piece = board.piece_at(square)
    return piece is not None and piece.king


def _counted(are_kings: list[bool]) -> Pieces:
    return Pieces(len(are_kings) - sum(are_kings), sum(are_kings))
