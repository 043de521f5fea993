"""What a line of moves wins: pieces, a king, or a man that cannot be stopped."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from ...board import Board, Move
from ...pieces import Color
from ..judging import material
from ..judging.material import HORIZON, Pieces, balance, crowns, is_king, squares_of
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
        self._since = since or board
        self._board, self._moves, self._side = board, moves, side
        self._has_gains = material.pieces_are_assets(board)
        self._boards = [board]
        # For each of those boards: where the piece on each square stood at the start.
        self._origins = [{square: square for square in board.piece_map()}]
        self._quiet: list[_QuietPoint] = []
        for ply, move in enumerate(moves, start=1):
            end, origins = material.after(self._boards[-1], move), dict(self._origins[-1])
            for square in move.captured:
                del origins[square]
            origins[move.to_square] = origins.pop(move.from_square)
            self._boards.append(end)
            self._origins.append(origins)
            is_last = ply == len(moves) or ply >= HORIZON
            if not end.must_capture and (end.turn != side or is_last):
                gain = balance(end, side) - balance(board, side)
                taken, given = (
                    self._lost(each, ply).worth(board) for each in (side.opponent, side)
                )
                self._quiet.append(_QuietPoint(ply, gain, taken - given))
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
        return self._tactic(len(self._boards) - 1).crowned_on

    @property
    def keeps_a_runaway(self) -> bool:
        return bool(self._quiet and runaways(self._boards[self._quiet[0].ply], self._side))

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
                return self._tactic(plies[-1] + 1)
        return None

    def _breakthrough_within(self, plies: int) -> Tactic | None:
        for ply, *_ in self._quiet if self._has_gains else ():
            if ply <= plies and (self._new_king(ply) or self._new_runaway(ply)):
                return self._tactic(ply)
        return None

    def _wins_pieces(self, index: int, more_than: float) -> bool:
        point = self._quiet[index]
        return point.pieces > more_than and point.gain > 0 and self._lasts(index)

    def _lost(self, side: Color, ply: int) -> Pieces:
        gone = squares_of(self._board, side).difference(self._origins[ply].values())
        return Pieces.on(self._board, gone)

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
        for square in runaways(self._boards[ply], self._side):
            before = runaways(self._since, self._side)
            if self._origins[ply][square] not in before and self._survives(square, ply):
                return square
        return None

    def _new_king(self, ply: int) -> bool:
        board, origins = self._boards[ply], self._origins[ply]
        kings = (square for square in squares_of(board, self._side) if is_king(board, square))
        return any(
            not is_king(self._board, origins[at]) and self._survives(at, ply) for at in kings
        )

    def _survives(self, square: int, ply: int) -> bool:
        """Whether the piece is not soon caught further on in the line, or only at a loss."""
        for later, move in enumerate(self._moves[ply : ply + LASTING], start=ply + 1):
            if square in move.captured:
                return self.pieces_by(later) > self.pieces_by(ply)
            square = move.to_square if move.from_square == square else square
        return True

    def _tactic(self, plies: int) -> Tactic:
        side, boards, moves = self._side, self._boards, self._moves[:plies]
        runaway, left = self._new_runaway(plies), self._origins[plies].values()
        own = [ply for ply in range(plies) if boards[ply].turn == side]
        crownings = [ply for ply in own if crowns(boards[ply], moves[ply])]
        kept = (
            moves[ply] for ply in crownings if self._origins[ply][moves[ply].from_square] in left
        )
        captures = [ply for ply in range(plies) if moves[ply].captured]
        length = plies if runaway else max([0, *captures, *crownings]) + 1
        replies = [ply for ply in range(length) if ply not in own]
        by_rule = (ply for ply in replies if ply and material.has_smaller_capture(boards[ply]))
        return Tactic(
            self._board,
            side,
            tuple(moves[:length]),
            self._lost(side.opponent, plies),
            self._lost(side, plies),
            next((move.to_square for move in kept), None),
            sum(ply not in captures for ply in replies),
            next(by_rule, None),
            runaway,
        )
