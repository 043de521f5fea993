# How the endgame tables number positions (docs/endgames.md).
#
# The men of one side are a set, and so are its kings. Sets are ranked as that side sees the board,
# so one table serves both colours. Numbers whose pieces collide are simply not used.
#
# Uses: nothing.

from libc.stdint cimport uint32_t, uint64_t

from damcore._core.position cimport (
    CROWNING_ROW,
    LAST_BIT,
    PLAYABLE,
    SMALL_BOARD,
    WHITE,
    Bitboard,
    bit,
)
from native_platform cimport highest_bit, lowest_bit, popcount

cdef enum:
    MAX_TABLE_PIECES = 6
    MOST_SQUARES = 50
    # An entry is 0 for a draw, or else one more than the plies to the end. Without distances:
    LOST_ENTRY = 1
    WON_ENTRY = 2
    ANY_ENTRY = 255  # never looked up: there is a capture, or no such position


cdef struct Numbering:
    # For the men, or the kings, on one board.
    int squares  # on which they can stand
    int bits[MOST_SQUARES]  # of those squares, for White
    uint32_t sets[MAX_TABLE_PIECES]  # how many there are of each size
    uint32_t rank_part[MAX_TABLE_PIECES][LAST_BIT + 1]  # what the nth lowest piece adds, by its bit

cdef uint32_t CHOOSE[MOST_SQUARES + 1][MAX_TABLE_PIECES]
cdef Numbering NUMBERINGS[2][2]  # by SMALL_BOARD, and by whether they are kings


cdef void fill_numberings() noexcept:
    cdef Numbering* numbering
    cdef Bitboard squares
    cdef int board, are_kings, square, n
    for square in range(MOST_SQUARES + 1):
        CHOOSE[square][0] = 1
        for n in range(1, MAX_TABLE_PIECES):
            CHOOSE[square][n] = CHOOSE[square - 1][n - 1] + CHOOSE[square - 1][n] if square else 0
    for board in range(2):
        for are_kings in range(2):
            numbering = &NUMBERINGS[board][are_kings]
            squares = PLAYABLE[board] & ~(0 if are_kings else CROWNING_ROW[board][WHITE])
            numbering.squares = popcount(squares)
            numbering.sets = CHOOSE[numbering.squares]
            for square in range(numbering.squares):
                numbering.bits[square] = lowest_bit(squares)
                for n in range(MAX_TABLE_PIECES):
                    numbering.rank_part[n][lowest_bit(squares)] = CHOOSE[square][n]
                squares &= squares - 1


fill_numberings()


cdef inline const Numbering* numbering_of(int switches, bint are_kings) noexcept nogil:
    return &NUMBERINGS[switches & SMALL_BOARD][are_kings]


cdef inline uint32_t rank_of(const Numbering* numbering, Bitboard pieces, int side) noexcept nogil:
    """The number of a set of fewer than MAX_TABLE_PIECES pieces among all sets of its size."""
    cdef uint32_t rank = 0
    cdef int n = 0, square
    while pieces:
        n += 1
        square = lowest_bit(pieces) if side == WHITE else highest_bit(pieces)
        pieces ^= bit(square)
        rank += numbering.rank_part[n][square if side == WHITE else LAST_BIT - square]
    return rank


cdef void list_sets(const Numbering* numbering, int size, int side, Bitboard* sets) noexcept nogil:
    """All sets of this size, by rank."""
    cdef uint64_t chosen = bit(size) - 1, rest, carried
    cdef uint32_t rank
    cdef int square
    for rank in range(numbering.sets[size]):
        sets[rank], rest = 0, chosen
        while rest:
            square = numbering.bits[lowest_bit(rest)]
            sets[rank] |= bit(square if side == WHITE else LAST_BIT - square)
            rest &= rest - 1
        if chosen:  # the next larger number with as many bits
            carried = chosen + (chosen & (0 - chosen))
            chosen = carried | (chosen ^ carried) >> (lowest_bit(chosen) + 2)


cdef int require_material(material) except -1:
    men, kings, other_men, other_kings = material
    if not (
        min(material) >= 0 and men + kings and other_men + other_kings
        and sum(material) <= MAX_TABLE_PIECES
    ):
        raise ValueError("no table holds this material")
    return 0


def set_counts(int switches, material):
    """How many sets there are of the mover's men and kings, and of the other men and kings."""
    require_material(material)
    return [numbering_of(switches, i & 1).sets[size] for i, size in enumerate(material)]
