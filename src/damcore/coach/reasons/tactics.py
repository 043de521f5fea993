"""What a line of moves wins: pieces, a king, or a man that cannot be stopped."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from ..._rules.position import Position
from ...board import Board, Move
from ...pieces import Color
from ..judging.material import (
    HORIZON,
    Pieces,
    balance,
    crowns,
    has_smaller_capture,
    is_king,
    pieces_are_assets,
)
from .runaway import runaways

SHORTEST_RUN = 2  # pieces that are given away
LASTING = 10  # plies for which a gain must hold
MOST_FREE_REPLIES, MOST_PLIES = 4, 16  # of a tactic that a player could have foreseen


@dataclass(frozen=True)
class Tactic:
    """The start of a line, up to where `side` has won something or an exchange is over."""

    board: Board
    side: Color
    line: tuple[Move, ...]
    taken: Pieces  # as they stood at the start
    given: Pieces
    crowned_on: int | None  # where `side` got a king that is still there at the end
    free_replies: int  # moves of the other side, before the first gain, that were no capture
    majority_ply: int | None  # a capture of the other side that the rule of the most pieces chose
    runaway: int | None = None  # a man of `side` that has become unstoppable

    @property
    def net(self) -> float:
        """In men, without what was crowned on the way."""
        return self.taken.worth(self.board) - self.given.worth(self.board)

    @property
    def wins_pieces(self) -> bool:
        return self.net > 0

    @property
    def breaks_through(self) -> bool:
        return bool(self.crowned_on or self.runaway)

    @property
    def is_forcing(self) -> bool:
        return not self.free_replies

    @property
    def is_short(self) -> bool:
        is_brief = self.free_replies <= MOST_FREE_REPLIES and len(self.line) <= MOST_PLIES
        return self.is_forcing or is_brief

    @property
    def is_shot(self) -> bool:
        """Pieces are offered, and the other side can do nothing but take."""
        return self.is_forcing and self.given.total > 0 and not self.line[0].captured


class _QuietPoint(NamedTuple):
    """A quiet position in the line: the other side has no capture to make."""

    ply: int
    gain: float  # in men, a new king included
    pieces: float  # by captures alone, each piece worth what it was at the start


class PlayedLine:
    """A line played out, seen by one side.

    Men that were already unstoppable on the board `since` (default: the start) are not counted.
    """

    def __init__(
        self, board: Board, moves: Sequence[Move], side: Color, since: Board | None = None
    ) -> None:
        self._since = (since or board)._position()
        self._board, self._moves, self._side = board, moves, side
        self._positions: list[Position] = [board._position()]
        self._has_gains = pieces_are_assets(board)
        self._quiet: list[_QuietPoint] = []
        end, start, pieces = board.copy(), balance(board, side), 0.0
        worth = {
            square: board._variant._king_worth if piece.king else 1
            for square, piece in board.piece_map().items()
        }
        for ply, move in enumerate(moves, start=1):
            pieces += sum(map(worth.pop, move.captured)) * (1 if end.turn == side else -1)
            worth[move.to_square] = worth.pop(move.from_square)
            end.push(move)
            self._positions.append(end._position())
            is_last = ply == len(moves) or ply >= HORIZON
            if not end.must_capture and (end.turn != side or is_last):
                self._quiet.append(_QuietPoint(ply, balance(end, side) - start, pieces))
                if is_last:
                    break

    def pieces_by(self, ply: int) -> float:
        """What captures have netted after so many plies, or at the next quiet position."""
        points = [point for point in self._quiet if point.ply >= ply] or self._quiet[-1:]
        return points[0].pieces if points else 0.0

    def first_gain(self) -> Tactic | None:
        """Pieces or a breakthrough, whichever comes first, within a player's horizon."""
        pieces = self.win_of_pieces()
        forced = self._quiet[0].ply if self._quiet else 0
        plies = len(pieces.line) - 1 if pieces else HORIZON
        return self._breakthrough_within(min(plies, max(forced, MOST_PLIES))) or pieces

    def forced_gain(self) -> Tactic | None:
        """What is won before the other side has had a free move."""
        if not self._quiet or not self._has_gains:
            return None
        ply = self._quiet[0].ply
        tactic = self._tactic(ply) if self._wins_pieces(0, 0) else self._breakthrough_within(ply)
        return tactic if tactic and tactic.is_forcing else None

    def win_of_pieces(self, more_than: float = 0) -> Tactic | None:
        for index, point in enumerate(self._quiet if self._has_gains else ()):
            if self._wins_pieces(index, more_than):
                return self._with_sequel(self._tactic(point.ply), index)
        return None

    @cached_property
    def breakthrough(self) -> Tactic | None:
        """Up to a king that lasts, or to a man that will be one."""
        return self._breakthrough_within(HORIZON)

    @property
    def crowned_on(self) -> int | None:
        """Where the side got a king that is still there at the end."""
        return self._tactic(len(self._positions) - 1).crowned_on

    @property
    def keeps_a_runaway(self) -> bool:
        return bool(self._quiet and runaways(self._positions[self._quiet[0].ply], self._side))

    def first_exchange(self) -> Tactic | None:
        """The captures that the first move sets off."""
        tactic = self._tactic(self._quiet[0].ply) if self._quiet else None
        return tactic if tactic and tactic.given.total else None

    def giveaway(self) -> Tactic | None:
        """For antidraughts: up to the end of the other side's first run of forced captures."""
        first = int(self._board.turn == self._side)
        replies = range(first, min(len(self._moves), HORIZON), 2)
        for captures, group in groupby(replies, lambda ply: bool(self._moves[ply].captured)):
            plies = list(group)
            taken = sum(len(self._moves[ply].captured) for ply in plies)
            if captures and taken >= SHORTEST_RUN and plies[0] < MOST_PLIES:
                run = self._tactic(plies[-1] + 1)
                if run.given.total > run.taken.total:
                    return run
        return None

    def _breakthrough_within(self, plies: int) -> Tactic | None:
        for ply, *_ in self._quiet if self._has_gains else ():
            if ply <= plies and (self._new_king(ply) or self._new_runaway(ply)):
                return self._tactic(ply)
        return None

    def _wins_pieces(self, index: int, more_than: float) -> bool:
        point = self._quiet[index]
        return point.pieces > more_than and point.gain > 0 and self._lasts(index)

    def _origin(self, square: int, ply: int) -> int:
        """Where the piece that is on the square after so many plies stood at the start."""
        for move in reversed(self._moves[:ply]):
            square = move.from_square if move.to_square == square else square
        return square

    def _lasts(self, index: int, most_points: int | None = None) -> bool:
        point, *later = self._quiet[index:]
        if len(later) > 1:
            later.pop()  # the last moves of a line were hardly searched
        soon = (then for then in later[:most_points] if then.ply <= point.ply + LASTING)
        # Pieces that are given back for a king have not been lost again.
        return all(then.pieces >= point.pieces or then.gain >= point.gain for then in soon)

    def _with_sequel(self, tactic: Tactic, index: int) -> Tactic:
        """A shot may leave one more piece hanging, which the next move does not save."""
        if index + 1 == len(self._quiet):
            return tactic
        point, following = self._quiet[index : index + 2]
        is_taken_at_once = point.ply + 1 < len(self._moves) and self._moves[point.ply + 1].captured
        if len(tactic.line) < point.ply or not is_taken_at_once or following.pieces <= point.pieces:
            return tactic
        if not self._lasts(index + 1, most_points=1):
            return tactic
        return replace(self._tactic(following.ply), free_replies=tactic.free_replies)

    def _new_runaway(self, ply: int) -> int | None:
        for square in runaways(self._positions[ply], self._side):
            before = runaways(self._since, self._side)
            if self._origin(square, ply) not in before and self._survives(square, ply):
                return square
        return None

    def _new_king(self, ply: int) -> bool:
        position = self._positions[ply]
        kings = position.state[self._side] & position.state[2]
        return any(
            not is_king(self._board, self._origin(square, ply)) and self._survives(square, ply)
            for square in position.variant._geometry.squares_in(kings)
        )

    def _survives(self, square: int, ply: int) -> bool:
        """Whether the piece is not soon caught further on in the line, or only at a loss."""
        for later, move in enumerate(self._moves[ply : ply + LASTING], start=ply + 1):
            if square in move.captured:
                return self.pieces_by(later) > self.pieces_by(ply)
            square = move.to_square if move.from_square == square else square
        return True

    def _tactic(self, plies: int) -> Tactic:
        board, side = self._board.copy(), self._side
        lost: dict[Color, list[bool]] = {side: [], side.opponent: []}
        new_kings: dict[int, int] = {}  # where each stands, and where it was crowned
        free_plies, majority_ply, length = [], None, 1
        runaway = self._new_runaway(plies)
        for ply, move in enumerate(self._moves[:plies]):
            mover = board.turn
            if mover != side and not move.captured:
                free_plies.append(ply)
            elif mover != side and ply and majority_ply is None and has_smaller_capture(board):
                majority_ply = ply
            for square in move.captured:
                was_new = new_kings.pop(square, None)
                lost[mover.opponent].append(is_king(board, square) and not was_new)
            if crowning := crowns(board, move):
                new_kings[move.to_square] = move.to_square
            elif move.from_square in new_kings:
                new_kings[move.to_square] = new_kings.pop(move.from_square)
            if move.captured or (crowning and mover == side) or runaway:
                length = ply + 1
            board.push(move)
        own = (on for at, on in new_kings.items() if board.piece_at(at) == (side, True))
        return Tactic(
            self._board,
            side,
            tuple(self._moves[:length]),
            Pieces.counted(lost[side.opponent]),
            Pieces.counted(lost[side]),
            next(own, None),
            sum(ply < length for ply in free_plies),
            majority_ply,
            runaway,
        )
