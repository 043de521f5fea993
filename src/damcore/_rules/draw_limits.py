"""Why a game can end, and the limits of which a variant's draw rules are made."""

from enum import StrEnum
from typing import NamedTuple


class Reason(StrEnum):
    NO_MOVES = "no_moves"
    REPETITION = "repetition"
    TWENTY_FIVE_MOVES = "twenty_five_moves"
    SIXTEEN_MOVES = "sixteen_moves"
    FIVE_MOVES = "five_moves"
    ONE_KING_EACH = "one_king_each"
    FORTY_MOVES = "forty_moves"
    SEVEN_MOVES = "seven_moves"
    TWO_MOVES = "two_moves"
    CROWNED = "crowned"


class Count(NamedTuple):
    """A draw that comes after so many plies."""

    plies: int
    reason: Reason


class RuleSet(NamedTuple):
    king_moves: Count | None  # plies in a row of king moves without a capture
    lone_king: dict[int, Count]  # by the number of pieces, a king among them, against a lone king
    one_king_each: bool
    # A lone-king count ends with its material, and other material starts a count of its own.
    # Otherwise nothing restarts or cancels one.
    lone_king_restarts: bool = False
    lone_king_needs_no_men: bool = False
    repetition: bool = True
