# Counting the leaves of the move tree: no hash table, and the last ply is counted, not made.
#
# Uses: _movegen, scores.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t

from damcore._core.movelist cimport MoveList, close_list, open_list
from damcore._core.position cimport CHECKERS, Bitboard, Position, successor, successor_under
from damcore._core.state cimport checked_position
from native_platform cimport popcount

cdef enum:
    # Trees deeper than this are split by a loop that holds the GIL and so can see Ctrl-C.
    UNINTERRUPTED_DEPTH = 5


cdef inline int count_single_jumps(const Position* position) noexcept nogil:
    """The number of captures if all are single jumps by men in dammen, as is usual; else 0."""
    if position.own & position.kings:
        return 0
    cdef Bitboard own = position.own, opp = position.opp, empty = vacant(position, AS_DAMMEN)
    cdef Bitboard down_left = (own << 5 & opp) << 5 & empty
    cdef Bitboard down_right = (own << 6 & opp) << 6 & empty
    cdef Bitboard up_right = (own >> 5 & opp) >> 5 & empty
    cdef Bitboard up_left = (own >> 6 & opp) >> 6 & empty
    cdef Bitboard landings = down_left | down_right | up_right | up_left
    # Jumping back over the same piece is not seen, because the origin is not in `empty`.
    if landings & (
        jumpers(opp, empty, 5) | jumpers(opp, empty, 6)
        | jumpers(opp, empty, -5) | jumpers(opp, empty, -6)
    ):
        return 0
    return popcount(down_left) + popcount(down_right) + popcount(up_right) + popcount(up_left)


cdef inline int count_moves(
    const Position* position, MoveList* scratch, Rules rules
) noexcept nogil:
    cdef int count
    if not sees_capture(position, rules):
        return count_quiet_moves(position, rules)
    count = count_single_jumps(position) if Rules is Dammen else 0
    if count == 0:
        find_captures(position, scratch, rules)
        count = scratch.count
    return count


cdef uint64_t count_leaves(
    const Position* position, int depth, MoveList* lists, Rules rules
) noexcept nogil:
    """For a depth of at least 2, with one open list for each ply."""
    cdef uint64_t leaves = 0
    cdef Position after
    cdef int switches = applied(position.switches, rules), i
    find_moves(position, lists, rules)
    if depth == 2:
        for i in range(lists.count):
            after = successor_under(position, lists.moves[i], switches)
            leaves += count_moves(&after, lists + 1, rules)
    else:
        for i in range(lists.count):
            after = successor_under(position, lists.moves[i], switches)
            leaves += count_leaves(&after, depth - 1, lists + 1, rules)
    return leaves


cdef object count_interruptibly(const Position* position, int depth):
    cdef MoveList lists[UNINTERRUPTED_DEPTH]
    cdef Position after
    cdef uint64_t counted
    cdef int i
    PyErr_CheckSignals()
    for i in range(UNINTERRUPTED_DEPTH):
        open_list(&lists[i])
    try:
        if depth < 2:
            leaves = count_moves(position, lists, AS_ANY_GAME) if depth == 1 else 1
        elif depth <= UNINTERRUPTED_DEPTH:
            with nogil:
                if not position.switches:
                    counted = count_leaves(position, depth, lists, AS_DAMMEN)
                elif position.switches == CHECKERS:
                    counted = count_leaves(position, depth, lists, AS_CHECKERS)
                else:
                    counted = count_leaves(position, depth, lists, AS_ANY_GAME)
            leaves = counted
        else:
            leaves = 0
            generate_moves(position, lists)
            for i in range(lists[0].count):
                after = successor(position, lists[0].moves[i])
                leaves += count_interruptibly(&after, depth - 1)
        for i in range(UNINTERRUPTED_DEPTH):
            if lists[i].out_of_memory:
                raise MemoryError()
        return leaves
    finally:
        for i in range(UNINTERRUPTED_DEPTH):
            close_list(&lists[i])


def perft(int switches, tuple state, int depth):
    cdef Position position = checked_position(switches, state)
    if not 0 <= depth <= MAX_DEPTH:
        raise ValueError("the depth is out of range")
    return count_interruptibly(&position, depth)
