# The transposition table, which threads share without locks.
#
# An entry is two words, `data` and `key ^ data`. Threads do race for entries, but the halves of
# two different writes no longer give the key, so a torn entry reads as a miss.
#
# Uses: scores.

from libc.stdint cimport int16_t, uint16_t, uint64_t

from damcore._core.position cimport MOVE_ENDS, PackedMove
from native_platform cimport atomic_load, atomic_store

cdef enum:
    BUCKET_SIZE = 4  # entries in one cache line
    UPPER_BOUND = 1
    LOWER_BOUND = 2
    EXACT = 3
    NO_EVALUATION = -UNBOUNDED


cdef struct Entry:
    uint64_t check
    # From the low end: move ends 12, bound 4, score 16, evaluation 16, depth 8, generation 8.
    uint64_t data

cdef struct Table:
    Entry* entries
    uint64_t buckets  # at most 2**32
    uint64_t generation  # the low eight bits count the searches

cdef struct Remembered:
    int move_ends
    int bound  # 0 if nothing is known
    int score
    int evaluation
    int depth


cdef inline Entry* bucket_of(const Table* table, uint64_t key) noexcept nogil:
    return table.entries + BUCKET_SIZE * ((key >> 32) * table.buckets >> 32)


cdef inline Remembered recall(const Table* table, uint64_t key, int ply) noexcept nogil:
    cdef Entry* bucket = bucket_of(table, key)
    cdef Remembered found = Remembered(0, 0, 0, NO_EVALUATION, 0)
    cdef uint64_t data
    cdef int i
    for i in range(BUCKET_SIZE):
        data = atomic_load(&bucket[i].data)
        if atomic_load(&bucket[i].check) ^ data == key:
            found.move_ends = <int>data & MOVE_ENDS
            found.bound = <int>(data >> 12) & EXACT
            found.score = <int16_t>(data >> 16)
            found.evaluation = <int16_t>(data >> 32)
            found.depth = <int>(data >> 48) & 255
            # Stored distances count from the position, those in the search from the root.
            if is_proven(found.score):
                found.score += -ply if found.score > 0 else ply
            break
    return found


cdef inline void remember(
    const Table* table, uint64_t key, int ply, int depth,
    int bound, int score, int evaluation, PackedMove move,
) noexcept nogil:
    cdef Entry* bucket = bucket_of(table, key)
    cdef Entry* victim = bucket
    cdef uint64_t data, ends = move & MOVE_ENDS
    cdef int i, age, worth, least_worth = UNBOUNDED
    for i in range(BUCKET_SIZE):
        data = atomic_load(&bucket[i].data)
        age = <int>(table.generation - (data >> 56)) & 255
        worth = (<int>(data >> 48) & 255) - 4 * age
        if atomic_load(&bucket[i].check) ^ data == key:
            if bound != EXACT and worth > depth + 3:
                return
            victim = bucket + i
            ends = ends if ends else data & MOVE_ENDS
            break
        if worth < least_worth:
            least_worth = worth
            victim = bucket + i
    if is_proven(score):
        score += ply if score > 0 else -ply
    data = (
        ends | <uint64_t>bound << 12 | <uint64_t><uint16_t>score << 16
        | <uint64_t><uint16_t>evaluation << 32 | <uint64_t>depth << 48 | table.generation << 56
    )
    atomic_store(&victim.data, data)
    atomic_store(&victim.check, key ^ data)
