"""Whether a count matters in this position: mend it, and ask the engine if that is better.

Two lines nearly always differ in some count, and as often one way as the other. Without this test
a man on the edge would be blamed even where he stands well.
"""

import math
from collections.abc import Callable

from .._rules.position import Position
from ..pieces import Color
from ._features import Count, View
from ._material import passed

Measure = Callable[[View], Count | None]


def mended(heavy: Position, light: Position, side: Color, measure: Measure) -> Position:
    """`heavy`, with the nearest men moved to squares that they have in `light`, to lighten it."""
    geometry = heavy.variant._geometry

    def burden(position: Position) -> float:
        count = measure(View(position, side))
        return count.burden if count else math.inf

    def distance(pair: tuple[int, int]) -> float:
        return math.dist(*map(geometry.coordinates.__getitem__, pair))

    surplus = geometry.squares_in(heavy.state[side] & ~light.state[side])
    wanted = geometry.squares_in(light.state[side] & ~heavy.state[0] & ~heavy.state[1])
    used: set[int] = set()
    for pair in sorted(((one, other) for one in surplus for other in wanted), key=distance):
        if used.isdisjoint(pair):
            moved = _toggled(heavy, side, geometry.bitboard(pair))
            if burden(light) <= burden(moved) < burden(heavy) and _is_calm(moved):
                heavy = moved
                used.update(pair)
    return heavy


def _toggled(position: Position, side: Color, squares: int) -> Position:
    white, black, kings, turn = position.state
    pieces = (white, black ^ squares) if side else (white ^ squares, black)
    return Position(position.variant, (*pieces, kings, turn))


def _is_calm(position: Position) -> bool:
    moves = position.legal_moves + passed(position).legal_moves
    return not any(move.captured for move in moves)
