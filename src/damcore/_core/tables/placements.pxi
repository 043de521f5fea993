# How the endgame tables number positions (docs/endgames.md).
#
# An army is the men and kings of one side. Its placements are numbered as that side sees the
# board, so one table serves both colours. Numbers whose pieces collide are simply not used.
#
# Uses: nothing.

from libc.stdint cimport uint32_t, uint64_t

from damcore._core.position cimport LAST_BIT, WHITE, Bitboard, bit
from native_platform cimport highest_bit, lowest_bit, popcount

cdef enum:
    MAX_TABLE_PIECES = 5
    SQUARES = 50
    MEN_SQUARES = 45  # not the row on which they are crowned

cdef uint32_t CHOOSE[SQUARES + 1][MAX_TABLE_PIECES]
# What the nth lowest piece of a set adds to its number: by whether they are kings, n and bit.
cdef uint32_t RANK_PART[2][MAX_TABLE_PIECES][LAST_BIT + 1]


cdef inline int bit_of_square(int square) noexcept nogil:
    """Squares count from 0 here."""
    return square + square // 10


cdef void fill_rank_tables() noexcept:
    cdef int square, n
    for square in range(SQUARES + 1):
        CHOOSE[square][0] = 1
        for n in range(1, MAX_TABLE_PIECES):
            CHOOSE[square][n] = CHOOSE[square - 1][n - 1] + CHOOSE[square - 1][n] if square else 0
    for n in range(1, MAX_TABLE_PIECES):
        for square in range(SQUARES):
            RANK_PART[True][n][bit_of_square(square)] = CHOOSE[square][n]
        for square in range(MEN_SQUARES):
            RANK_PART[False][n][bit_of_square(square + SQUARES - MEN_SQUARES)] = CHOOSE[square][n]


fill_rank_tables()


cdef inline uint32_t rank_of(Bitboard pieces, bint are_kings, int side) noexcept nogil:
    """The number of a set of fewer than MAX_TABLE_PIECES pieces among all sets of its size."""
    cdef uint32_t rank = 0
    cdef int n = 0, square
    while pieces:
        n += 1
        square = lowest_bit(pieces) if side == WHITE else highest_bit(pieces)
        pieces ^= bit(square)
        rank += RANK_PART[are_kings][n][square if side == WHITE else LAST_BIT - square]
    return rank


cdef inline uint64_t count_placements(int men, int kings) noexcept nogil:
    return <uint64_t>CHOOSE[MEN_SQUARES][men] * CHOOSE[SQUARES][kings]


cdef inline uint64_t placement_of(Bitboard men, Bitboard kings, int side) noexcept nogil:
    return rank_of(men, False, side) * CHOOSE[SQUARES][popcount(kings)] + rank_of(kings, True, side)


def table_entries(int men, int kings, int other_men, int other_kings):
    """The size of the table for this material. Raises ValueError if there can be no such table."""
    if not (
        0 <= min(men, kings, other_men, other_kings)
        and max(men, kings, other_men, other_kings) < MAX_TABLE_PIECES
        and men + kings and other_men + other_kings
        and men + kings + other_men + other_kings <= MAX_TABLE_PIECES
    ):
        raise ValueError("no table holds this material")
    return count_placements(men, kings) * count_placements(other_men, other_kings)
