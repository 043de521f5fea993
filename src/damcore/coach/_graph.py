"""Where a graph of White's winning chances has its points; templates/graph.html draws it."""

from typing import NamedTuple

from ._chances import winning_chances
from ._scoresheet import MoveRow, for_white

MOST_TICKS = 15


class Point(NamedTuple):
    x: float
    y: float


class Graph:
    """`points` has one for the start, then one after each move."""

    width, height, margin, axis = 900, 220, 12, 24
    middle = height / 2

    def __init__(self, rows: list[MoveRow]) -> None:
        moves = [row.judgement for row in rows]
        chances = [for_white(winning_chances(moves[0].best), moves[0].side)]
        chances += (for_white(winning_chances(move.played), move.side) for move in moves)
        self.step = (self.width - 2 * self.margin) / len(moves)
        self.points = [
            Point(self.margin + ply * self.step, self.middle - chance * (self.middle - self.margin))
            for ply, chance in enumerate(chances)
        ]
        every = 5 * (len(rows) // (10 * MOST_TICKS) + 1) if len(rows) > 2 * MOST_TICKS else 1
        self.ticks = [
            (row.number[:-1], point.x)
            for row, point in zip(rows, self.points[1:], strict=True)
            if not row.number.endswith("...") and int(row.number[:-1]) % every == 0
        ]
