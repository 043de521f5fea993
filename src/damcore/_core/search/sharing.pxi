# How threads keep out of each other's way, in the manner of ABDADA.
#
# All search the same tree. A thread puts off a later move while another is busy with it, and
# takes over that one's verdict if the move was no good. The table's entry for the next position
# seldom does for that, since each thread reduces by its own history.
#
# Uses: scores, transpositions, worker.

from libc.stdint cimport uint64_t

from damcore._core.position cimport PackedMove, scrambled
from native_platform cimport atomic_load, atomic_store

cdef enum:
    SHARING_DEPTH = 4  # a shallower search is over before another thread could gain from knowing


cdef inline bint is_shared(const Worker* worker, int depth) noexcept nogil:
    return depth >= SHARING_DEPTH and worker.job.has_assistants


cdef inline uint64_t claim_for(const Frame* frame, PackedMove move) noexcept nogil:
    return scrambled(frame.table_key + move)


cdef inline uint64_t* claim_slot(Worker* worker, uint64_t claim) noexcept nogil:
    return &worker.job.claims[claim % CLAIM_SLOTS]


cdef inline bint is_claimed(Worker* worker, const Frame* frame, PackedMove move) noexcept nogil:
    cdef uint64_t claim = claim_for(frame, move)
    return atomic_load(claim_slot(worker, claim)) == claim


cdef inline void claim_move(Worker* worker, const Frame* frame, PackedMove move) noexcept nogil:
    """Claims may overwrite each other, which costs no more than some double work."""
    cdef uint64_t claim = claim_for(frame, move)
    atomic_store(claim_slot(worker, claim), claim)


cdef inline void release_move(
    Worker* worker, const Frame* frame, int index, int depth, int alpha, int score
) noexcept nogil:
    cdef uint64_t claim = claim_for(frame, frame.moves.moves[index])
    if index > 0 and score <= alpha and not is_proven(score) and not worker.stopped:
        remember(&worker.job.table, claim, 0, depth, UPPER_BOUND, score, 0)
    atomic_store(claim_slot(worker, claim), 0)


cdef inline bint is_refuted(
    const Worker* worker, const Frame* frame, int index, int depth, int alpha, int* score
) noexcept nogil:
    """Whether a thread has found this move to be no better than alpha. If so, sets the score."""
    if index < max(1, frame.free_moves) or frame.least_depth:
        return False
    cdef Remembered known = recall(&worker.job.table, claim_for(frame, frame.moves.moves[index]), 0)
    score[0] = known.score
    return known.bound and known.depth >= depth and known.score <= alpha
