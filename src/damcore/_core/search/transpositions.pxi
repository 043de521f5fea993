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
    # A position on the way of a combination, by who is to move.
    ATTACK = 1 << 14
    DEFENCE = 1 << 15


cdef struct Entry:
    uint64_t check
    # From the low end: move ends 12, bound 2, in a combination 2, score 16, unused 16,
    # depth 8, generation 8.
    uint64_t data

cdef struct Table:
    Entry* entries
    uint64_t buckets  # at most 2**32
    uint64_t generation  # the low eight bits count the searches

cdef struct Remembered:
    int move_ends
    int bound  # 0 if nothing is known
    int score
    int depth
    int in_combination  # ATTACK, DEFENCE or 0


cdef inline Entry* bucket_of(const Table* table, uint64_t key) noexcept nogil:
    return table.entries + BUCKET_SIZE * ((key >> 32) * table.buckets >> 32)


cdef inline Remembered recall(const Table* table, uint64_t key, int ply) noexcept nogil:
    cdef Entry* bucket = bucket_of(table, key)
    cdef Remembered found = Remembered(0, 0, 0, 0, 0)
    cdef uint64_t data
    cdef int i
    for i in range(BUCKET_SIZE):
        data = atomic_load(&bucket[i].data)
        if atomic_load(&bucket[i].check) ^ data == key:
            found.move_ends = <int>data & MOVE_ENDS
            found.bound = <int>(data >> 12) & EXACT
            found.score = <int16_t>(data >> 16)
            found.depth = <int>(data >> 48) & 255
            found.in_combination = <int>data & (ATTACK | DEFENCE)
            # Stored distances count from the position, those in the search from the root.
            if is_proven(found.score):
                found.score += -ply if found.score > 0 else ply
            break
    return found


cdef inline bint is_certain(int bound, int score) noexcept nogil:
    """Whether this is a forced result, which no depth can change."""
    return bound & LOWER_BOUND and score >= PROVEN or bound & UPPER_BOUND and score <= -PROVEN


cdef inline int worth_of(const Table* table, uint64_t data) noexcept nogil:
    return (<int>(data >> 48) & 255) - 4 * (<int>(table.generation - (data >> 56)) & 255)


cdef inline Entry* entry_for(const Table* table, uint64_t key, uint64_t* known) noexcept nogil:
    """The entry of this key, whose data goes into `known`; or else the one that is worth least."""
    cdef Entry* bucket = bucket_of(table, key)
    cdef Entry* victim = bucket
    cdef uint64_t data
    cdef int i, least_worth = UNBOUNDED
    for i in range(BUCKET_SIZE):
        data = atomic_load(&bucket[i].data)
        if atomic_load(&bucket[i].check) ^ data == key:
            known[0] = data
            return bucket + i
        if worth_of(table, data) < least_worth:
            least_worth = worth_of(table, data)
            victim = bucket + i
    known[0] = 0
    return victim


cdef inline void write_entry(
    const Table* table, Entry* entry, uint64_t key, uint64_t move_and_flags, int depth, int score
) noexcept nogil:
    cdef uint64_t data = (
        move_and_flags | <uint64_t><uint16_t>score << 16 | <uint64_t>depth << 48
        | table.generation << 56
    )
    atomic_store(&entry.data, data)
    atomic_store(&entry.check, key ^ data)


cdef inline void remember(
    const Table* table, uint64_t key, int ply, int depth, int bound, int score, PackedMove move
) noexcept nogil:
    cdef uint64_t known, ends = move & MOVE_ENDS
    cdef Entry* entry = entry_for(table, key, &known)
    cdef int known_score = <int16_t>(known >> 16)
    if is_proven(score):
        score += ply if score > 0 else -ply
    if is_certain(<int>(known >> 12) & EXACT, known_score):
        # A verdict's line is found again by these entries, so only a quicker result replaces one.
        if not is_certain(bound, score) or plies_to_end(score) > plies_to_end(known_score):
            return
    elif bound != EXACT and worth_of(table, known) > depth + 3 and not is_certain(bound, score):
        return
    ends = ends if ends else known & MOVE_ENDS
    ends |= known & (ATTACK | DEFENCE if ends == known & MOVE_ENDS or known & DEFENCE else 0)
    write_entry(table, entry, key, ends | <uint64_t>bound << 12, depth, score)


cdef inline void mark_combination(const Table* table, uint64_t key, PackedMove move) noexcept nogil:
    """What a search found without knowing of the combination is forgotten."""
    cdef uint64_t known
    cdef Entry* entry = entry_for(table, key, &known)
    if not is_certain(<int>(known >> 12) & EXACT, <int16_t>(known >> 16)):
        write_entry(table, entry, key, move & MOVE_ENDS | ATTACK if move else DEFENCE, 0, 0)
