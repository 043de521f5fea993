"""A king's run of quiet moves, as a State holds it. `_core/position.pxd` does the counting."""

from collections.abc import Mapping
from typing import NamedTuple

from ..pieces import Color
from .geometry import Geometry, State

LONGEST_RUN = 3


class KingRun(NamedTuple):
    """The king on this square has made so many quiet moves in a row."""

    moves: int
    square: int


def run_in(state: State, color: Color, geometry: Geometry) -> KingRun | None:
    moves, index = divmod(state[3] >> 1 + 8 * color & 255, 64)
    return KingRun(moves, geometry.square_at[index]) if moves else None


def with_runs(state: State, runs: Mapping[Color, KingRun], geometry: Geometry) -> State:
    white, black, kings, turn = state
    for color, (moves, square) in runs.items():
        turn |= (64 * moves + geometry.bit[square].bit_length() - 1) << 1 + 8 * color
    return white, black, kings, turn
