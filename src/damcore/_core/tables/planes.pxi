# Results in memory, for all the squares of one piece at once.
#
# One piece, the rover, is taken off the board, and what is left is a base. A base has one word of
# two bitboards: the squares of the rover on which the side to move wins, and those where it loses.
# Pieces form four groups: White's men, Black's men, White's kings and Black's kings.
#
# Uses: placements.

from libc.stdint cimport uint8_t, uint64_t

from damcore._core.position cimport CROWNING_ROW, PLAYABLE, SMALL_BOARD, Bitboard
from native_platform cimport popcount

cdef enum:
    GROUPS = 4
    KINGS = 2  # a group is its side, plus this for kings
    BASE_SIZES = MAX_TABLE_PIECES * MAX_TABLE_PIECES * MAX_TABLE_PIECES * MAX_TABLE_PIECES


cdef struct Word:
    Bitboard won
    Bitboard lost

cdef struct Base:
    Bitboard groups[GROUPS]

cdef struct Plane:
    # One material with one side to move and one kind of rover.
    Word* words
    uint64_t strides[GROUPS]

cdef struct Stored:
    # A finished table as its file has it: two bits an entry, and nothing for a capture.
    const uint8_t* packed
    uint64_t strides[GROUPS]

cdef struct Shop:
    int switches
    const Numbering* numberings[GROUPS]
    Plane planes[2][GROUPS][BASE_SIZES]  # by side to move, the rover's group, and `sizes_of`
    uint64_t stop  # atomic; once set, no work gets finished
    bint lacks_plane  # then every result is void


cdef inline int sizes_of(const Base* base) noexcept nogil:
    cdef int sizes = 0, group
    for group in range(GROUPS):
        sizes = sizes * MAX_TABLE_PIECES + popcount(base.groups[group])
    return sizes


cdef inline Bitboard occupied_by(const Base* base) noexcept nogil:
    return base.groups[0] | base.groups[1] | base.groups[2] | base.groups[3]


cdef inline Bitboard crowning_row(const Shop* shop, int side) noexcept nogil:
    return CROWNING_ROW[shop.switches & SMALL_BOARD][side]


cdef inline Bitboard empty_in(const Shop* shop, const Base* base) noexcept nogil:
    return PLAYABLE[shop.switches & SMALL_BOARD] & ~occupied_by(base)


cdef inline Bitboard rover_squares(const Shop* shop, const Base* base, int rover) noexcept nogil:
    return empty_in(shop, base) & ~(0 if rover & KINGS else crowning_row(shop, rover))


cdef inline uint64_t group_rank(const Shop* shop, int group, Bitboard pieces) noexcept nogil:
    return rank_of(shop.numberings[group], pieces, group & 1)


cdef inline Word word_of(Shop* shop, const Base* base, int turn, int rover) noexcept nogil:
    cdef const Plane* plane = &shop.planes[turn][rover][sizes_of(base)]
    cdef uint64_t index = 0
    cdef int group
    if plane.words == NULL:
        shop.lacks_plane = True
        return Word(0, 0)
    for group in range(GROUPS):
        index += plane.strides[group] * group_rank(shop, group, base.groups[group])
    return plane.words[index]


cdef Word stored_word(
    const Shop* shop, const Stored* table, const Base* base, int rover, Bitboard squares
) noexcept nogil:
    cdef Word word = Word(0, 0)
    cdef Bitboard square
    cdef uint64_t start = 0, index, entry
    cdef int group
    for group in range(GROUPS):
        if group != rover:
            start += table.strides[group] * group_rank(shop, group, base.groups[group])
    while squares:
        square = squares & (0 - squares)
        squares ^= square
        index = start + table.strides[rover] * group_rank(shop, rover, base.groups[rover] | square)
        entry = table.packed[index // 4] >> 2 * (index & 3) & 3
        word.won |= square if entry == WON_ENTRY else 0
        word.lost |= square if entry == LOST_ENTRY else 0
    return word
