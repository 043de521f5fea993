"""A position as a value: the pieces and the side to move, without a history."""

from collections.abc import Mapping
from typing import NamedTuple

from .._board import Move, any_captures_in, legal_moves_in
from ..pieces import BLACK, WHITE, Color, Piece
from ..variants import Variant
from .geometry import State

LONGEST_RUN = 3


class KingRun(NamedTuple):
    """In Frisian: the king on this square has made so many quiet moves in a row."""

    moves: int
    square: int


class Position(NamedTuple):
    variant: Variant
    state: State

    @property
    def turn(self) -> Color:
        return BLACK if self.state[3] & 1 else WHITE

    @property
    def crowned_winner(self) -> Color | None:
        """The side that has a king, in a game that this wins."""
        white, _, kings, _ = self.state
        if not (kings and self.variant.first_king_wins):
            return None
        return WHITE if white & kings else BLACK

    @property
    def legal_moves(self) -> list[Move]:
        return legal_moves_in(self.variant._switches, self.state)

    def any_captures(self) -> list[Move]:
        """Every complete capture, also those that take too little or fly too far to be legal."""
        return any_captures_in(self.variant._switches, self.state)

    def after(self, move: Move) -> "Position":
        """`move` is one of `legal_moves`."""
        return Position(self.variant, move._state_after())

    def king_run(self, color: Color) -> KingRun | None:
        """Each side has a byte of the turn for it; `_core/position.pxd` does the counting."""
        moves, index = divmod(self.state[3] >> 1 + 8 * color & 255, 64)
        return KingRun(moves, self.variant._geometry.square_at[index]) if moves else None

    def with_king_runs(self, runs: Mapping[Color, KingRun]) -> "Position":
        white, black, kings, turn = self.state
        for color, (moves, square) in runs.items():
            index = self.variant._geometry.bit[square].bit_length() - 1
            turn |= (64 * moves + index) << 1 + 8 * color
        return Position(self.variant, (white, black, kings, turn))

    def piece_at(self, square: int) -> Piece | None:
        white, black, kings, _ = self.state
        bit = self.variant._geometry.bit[square]
        if not (white | black) & bit:
            return None
        return Piece(WHITE if white & bit else BLACK, bool(kings & bit))

    def piece_map(self) -> dict[int, Piece]:
        squares = self.variant._geometry.squares
        return {square: piece for square in squares if (piece := self.piece_at(square))}
