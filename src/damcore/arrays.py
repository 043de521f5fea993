"""Many positions at once as NumPy arrays, for training models of your own."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ._board import pack_positions
from ._weights import WeightsSource, load_weights, weights_for
from .board import Board
from .variants import INTERNATIONAL, Variant

__all__ = ["encode", "evaluate"]

# The core's struct Position.
_POSITION = np.dtype(
    [("own", "u8"), ("opp", "u8"), ("kings", "u8"), ("side", "i4"), ("switches", "i4")]
)
_BOARDS_AT_ONCE = 2048  # few enough to stay in the cache


def encode(boards: Iterable[Board], *, turned: bool = False) -> NDArray[np.uint8]:
    """Zeros and ones of shape (boards, 4, squares), with square n at index n - 1.

    The planes are the men of the side to move, the other men, its kings and the other kings.
    `turned` turns the board round where Black is to move, so that the own men always move up.
    """
    variant, packed = _packed(boards)
    positions = np.frombuffer(packed, _POSITION)
    own, opp, kings = positions["own"], positions["opp"], positions["kings"]
    planes = np.stack([own & ~kings, opp & ~kings, own & kings, opp & kings], axis=1)
    octets = planes.astype("<u8", copy=False).view(np.uint8).reshape(-1, 4, 8)
    bit_of_square = list(variant._geometry.square_at)
    encoded = np.empty((len(positions), 4, len(bit_of_square)), np.uint8)
    for start in range(0, len(positions), _BOARDS_AT_ONCE):
        part = slice(start, start + _BOARDS_AT_ONCE)
        bits = np.unpackbits(octets[part], bitorder="little").reshape(-1, 4, 64)
        encoded[part] = bits[:, :, bit_of_square]
    if turned:
        black = positions["side"] == 1
        encoded[black] = encoded[black, :, ::-1]
    return encoded


def evaluate(
    boards: Iterable[Board], *, weights: WeightsSource | None = None
) -> NDArray[np.float64]:
    """What `Engine(weights=weights).evaluate` gives for each board."""
    variant, packed = _packed(boards)
    chosen = weights_for(variant.name, None if weights is None else load_weights(weights))
    return np.frombuffer(chosen.evaluate(packed), np.float64)


def _packed(boards: Iterable[Board]) -> tuple[Variant, bytearray]:
    if isinstance(boards, str) or not isinstance(boards, Iterable):
        raise ValueError(f"expected a list of damcore.Board, not {type(boards).__name__}")
    listed = list(boards)
    packed = pack_positions(listed)
    return listed[0]._variant if listed else INTERNATIONAL, packed
