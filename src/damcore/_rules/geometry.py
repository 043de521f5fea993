"""A board: square numbers, their coordinates and their bits (see _core/position.pxd)."""

from collections.abc import Iterable, Iterator

# Bitboards of the white pieces, the black pieces and all kings, then the turn: the side to move in
# its lowest bit, and above that the runs of the kings (see Position.king_run).
State = tuple[int, int, int, int]

DIRECTIONS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
# The next dark square along a row or a column is two away.
ORTHOGONAL_DIRECTIONS = ((-2, 0), (0, -2), (0, 2), (2, 0))


class Geometry:
    def __init__(self, size: int) -> None:
        self.size = size
        dark = [
            (row, column) for row in range(size) for column in range(size) if (row + column) % 2
        ]
        self.coordinates = dict(enumerate(dark, start=1))
        self.square_on = {place: square for square, place in self.coordinates.items()}
        margin = (10 - size) // 2
        self.square_at = {
            (11 * (row + margin) + column + margin - 1) // 2: square
            for square, (row, column) in self.coordinates.items()
        }
        self.bit = {square: 1 << index for index, square in self.square_at.items()}
        self.squares = range(1, len(dark) + 1)
        # By colour: the squares on which its men are crowned.
        self.crowning_row = (self.squares[: size // 2], self.squares[-size // 2 :])

    def squares_in(self, bitboard: int) -> tuple[int, ...]:
        squares = []
        while bitboard:
            lowest = bitboard & -bitboard
            squares.append(self.square_at[lowest.bit_length() - 1])
            bitboard ^= lowest
        return tuple(squares)

    def bitboard(self, squares: Iterable[int]) -> int:
        return sum(self.bit[square] for square in squares)

    def ray(self, square: int, direction: tuple[int, int]) -> Iterator[int]:
        """The squares from the next one in a direction to the edge."""
        row, column = self.coordinates[square]
        while (row := row + direction[0], column := column + direction[1]) in self.square_on:
            yield self.square_on[row, column]
