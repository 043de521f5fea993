# Counting the leaves of the move tree: no hash table, and the last ply is counted, not made.
#
# Uses: _movegen, scores.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t

from damcore._core.movelist cimport MoveList, close_list, open_list
from damcore._core.position cimport (
    NO_SWITCHES,
    PLAYABLE,
    Bitboard,
    Position,
    successor,
    successor_under,
)
from damcore._core.state cimport checked_position
from native_platform cimport popcount


cdef extern from "last_ply.h" nogil:
    enum:
        BATCH "DC_BATCH"

    ctypedef struct Batch "dc_batch":
        Bitboard own[BATCH]
        Bitboard opp[BATCH]
        Bitboard kings[BATCH]
        Bitboard moves[4][BATCH]
        Bitboard is_hard[BATCH]
        Bitboard king_victims[BATCH]

    void mark_batch "dc_mark_batch"(Batch*, int size, Bitboard playable, bint is_black) noexcept
    void mark_king_jumps "dc_mark_king_jumps"(Batch*, int size, Bitboard playable) noexcept
    int count_double_jumps "dc_count_double_jumps"(Bitboard, Bitboard, Bitboard playable) noexcept

cdef enum:
    # Trees deeper than this are split by a loop that holds the GIL and so can see Ctrl-C.
    UNINTERRUPTED_DEPTH = 5


cdef struct LastPly:
    # The positions whose moves are still to be counted, all with one side to move.
    Batch batch
    int size
    int side
    MoveList* scratch
    uint64_t leaves  # so far


cdef inline int marked_moves(const Batch* batch, int i) noexcept nogil:
    return (
        popcount(batch.moves[0][i]) + popcount(batch.moves[1][i])
        + popcount(batch.moves[2][i]) + popcount(batch.moves[3][i])
    )


cdef int generated_captures(LastPly* last, const Batch* batch, int i) noexcept nogil:
    cdef Position position = Position(
        batch.own[i], batch.opp[i], batch.kings[i], last.side, NO_SWITCHES, 0
    )
    find_captures(&position, last.scratch, AS_DAMMEN)
    return last.scratch.count


cdef int count_king_jumps(LastPly* last, const int* chosen, int size) noexcept nogil:
    """Overwrites the batch with its `chosen` positions, which are in their order."""
    cdef Batch* batch = &last.batch
    cdef int hard_ones[BATCH]
    cdef int hard_count = 0, leaves = 0, i
    for i in range(size):
        batch.own[i], batch.opp[i] = batch.own[chosen[i]], batch.opp[chosen[i]]
        batch.kings[i] = batch.kings[chosen[i]]
    mark_king_jumps(batch, size, PLAYABLE[NO_SWITCHES])
    for i in range(size):
        leaves += marked_moves(batch, i)
        hard_ones[hard_count] = i
        hard_count += batch.is_hard[i] & 1
    for i in hard_ones[:hard_count]:
        leaves += generated_captures(last, batch, i)
    return leaves


cdef void count_batch(LastPly* last) noexcept nogil:
    cdef Batch* batch = &last.batch
    cdef int by_kings[BATCH]
    cdef int by_men[BATCH]
    cdef int king_count = 0, men_count = 0, leaves = 0, doubles, i
    mark_batch(batch, last.size, PLAYABLE[NO_SWITCHES], last.side)
    for i in range(last.size):
        leaves += marked_moves(batch, i)
        by_kings[king_count] = by_men[men_count] = i
        king_count += batch.king_victims[i] != 0
        men_count += batch.is_hard[i] & (batch.king_victims[i] == 0)
    for i in by_men[:men_count]:
        doubles = count_double_jumps(batch.own[i], batch.opp[i], PLAYABLE[NO_SWITCHES])
        leaves += doubles if doubles else generated_captures(last, batch, i)
    last.leaves += leaves + count_king_jumps(last, by_kings, king_count)
    last.size = 0


cdef inline void add_successors(
    LastPly* last, const Position* position, MoveList* moves
) noexcept nogil:
    cdef Position after, before = position[0]  # a copy, which no store below can be taken to change
    cdef int size = last.size, i
    find_moves(position, moves, AS_DAMMEN)
    for i in range(moves.count):
        if size == BATCH:
            last.size, size = size, 0
            count_batch(last)
        after = successor_under(&before, moves.moves[i], NO_SWITCHES)
        last.batch.own[size], last.batch.opp[size] = after.own, after.opp
        last.batch.kings[size] = after.kings
        size += 1
    last.size = size


cdef inline int count_moves(
    const Position* position, MoveList* scratch, Rules rules
) noexcept nogil:
    if not sees_capture(position, rules):
        return count_quiet_moves(position, rules)
    find_captures(position, scratch, rules)
    return scratch.count


cdef void walk(
    const Position* position, int depth, MoveList* lists, LastPly* last, Rules rules
) noexcept nogil:
    cdef Position after
    cdef int switches = applied(position.switches, rules), i
    find_moves(position, lists, rules)
    for i in range(lists.count):
        after = successor_under(position, lists.moves[i], switches)
        if depth == 2:
            last.leaves += count_moves(&after, last.scratch, rules)
        elif depth == 3 and Rules is Dammen:
            add_successors(last, &after, lists + 1)
        else:
            walk(&after, depth - 1, lists + 1, last, rules)


cdef uint64_t count_leaves(
    const Position* position, int depth, MoveList* lists, Rules rules
) noexcept nogil:
    """For a depth of at least 2, with one open list for each ply."""
    cdef LastPly last
    last.side, last.scratch = (position.side + depth - 1) % 2, lists + depth - 1
    last.size = last.leaves = 0
    walk(position, depth, lists, &last, rules)
    count_batch(&last)
    return last.leaves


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
