# A list of moves that grows, because no upper bound on the number of captures is known.

from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from damcore._core.position cimport PackedMove

cdef enum:
    # Quiet moves always fit: each of 50 squares is reached from at most four directions.
    MAX_QUIET_MOVES = 200


cdef struct MoveList:
    PackedMove* moves  # `inline_moves` until they overflow, so an open list must not be copied
    int count
    int capacity
    bint out_of_memory  # a move was dropped; the owner must raise MemoryError
    PackedMove inline_moves[MAX_QUIET_MOVES]


cdef inline void open_list(MoveList* moves) noexcept nogil:
    moves.moves = moves.inline_moves
    moves.count = 0
    moves.capacity = MAX_QUIET_MOVES
    moves.out_of_memory = False


cdef inline void close_list(MoveList* moves) noexcept nogil:
    if moves.moves != moves.inline_moves:
        free(moves.moves)
        moves.moves = moves.inline_moves


cdef inline bint grow_list(MoveList* moves) noexcept nogil:
    cdef PackedMove* larger = <PackedMove*>malloc(2 * <size_t>moves.capacity * sizeof(PackedMove))
    if larger == NULL:
        moves.out_of_memory = True
        return False
    memcpy(larger, moves.moves, moves.count * sizeof(PackedMove))
    close_list(moves)
    moves.moves = larger
    moves.capacity *= 2
    return True


cdef inline void append_move(MoveList* moves, PackedMove move) noexcept nogil:
    if moves.count < moves.capacity or grow_list(moves):
        moves.moves[moves.count] = move
        moves.count += 1
