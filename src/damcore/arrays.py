"""Many positions at once as NumPy arrays, for training models of your own."""

from collections.abc import Iterable
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from damcore_support.catalogue import _

from ._board import pack_positions
from ._weights import WeightsSource, load_weights, weights_for
from .board import Board
from .variants import INTERNATIONAL, Variant

__all__ = ["encode", "evaluate"]

# The core's struct Position.
_POSITION = np.dtype(
    [("own", "u8"), ("opp", "u8"), ("kings", "u8"), ("side", "i4"), ("rules", "u2", 2)]
)


def encode(boards: Iterable[Board], *, turned: bool = False) -> NDArray[np.uint8]:
    """Zeros and ones of shape (boards, 4, squares), with square n at index n - 1.

    The planes are the men of the side to move, the other men, its kings and the other kings.
    `turned` turns the board round where Black is to move, so that the own men always move up.
    """
    variant, packed = _packed(boards)
    positions = np.frombuffer(packed, _POSITION)
    own, opp, kings = positions["own"], positions["opp"], positions["kings"]
    planes = np.stack([own & ~kings, opp & ~kings, own & kings, opp & kings], axis=1)
    bits = list(variant._geometry.square_at)
    # Close the gaps between the bits first, so that unpacking is the only pass over the result.
    closed = np.zeros_like(planes)
    for gap, run in groupby(enumerate(bits), lambda place: place[1] - place[0]):
        closed |= planes >> np.uint64(gap) & np.uint64(sum(1 << index for index, _ in run))
    octets = closed.astype("<u8", copy=False).view(np.uint8).reshape(-1, 4, 8)
    encoded = np.unpackbits(octets, axis=2, count=len(bits), bitorder="little")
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
        raise ValueError(
            _("expected a list of damcore.Board, not {kind}", kind=type(boards).__name__)
        )
    listed = list(boards)
    packed = pack_positions(listed)
    return listed[0]._variant if listed else INTERNATIONAL, packed
