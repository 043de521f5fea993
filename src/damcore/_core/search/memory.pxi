# Which of two transposition tables a node uses.
#
# Most nodes are next to the leaves, where waiting for the large table takes as long as searching.
# So each thread also has a small table that stays in the processor's cache. It gets every result,
# and is the only one that such nodes read.
#
# Uses: scores, transpositions, worker.

from damcore._core.position cimport PackedMove
from native_platform cimport prefetch

cdef enum:
    SHALLOW_DEPTH = 2


cdef inline bint is_shallow(int depth, int alpha, int beta) noexcept nogil:
    return depth <= SHALLOW_DEPTH and beta - alpha == 1 and not is_proven(beta)


cdef inline void fetch_entry(const Worker* worker, const Frame* frame, bint shallow) noexcept nogil:
    prefetch(bucket_of(&worker.small_table, frame.table_key))
    if not shallow:
        prefetch(bucket_of(&worker.job.table, frame.table_key))


cdef inline Remembered known_of(
    const Worker* worker, const Frame* frame, int ply, bint shallow
) noexcept nogil:
    cdef Remembered known
    if not shallow:
        known = recall(&worker.job.table, frame.table_key, ply)
        if known.bound or known.in_combination:
            return known
    return recall(&worker.small_table, frame.table_key, ply)


cdef inline void keep_result(
    const Worker* worker, const Frame* frame, int ply, bint shallow,
    int depth, int bound, int score, PackedMove move,
) noexcept nogil:
    remember(&worker.small_table, frame.table_key, ply, depth, bound, score, move)
    if not shallow or is_proven(score):  # a verdict's line is found again in the large table
        remember(&worker.job.table, frame.table_key, ply, depth, bound, score, move)


cdef inline void keep_combination(
    const Worker* worker, const Frame* frame, PackedMove move
) noexcept nogil:
    mark_combination(&worker.small_table, frame.table_key, move)
    mark_combination(&worker.job.table, frame.table_key, move)
