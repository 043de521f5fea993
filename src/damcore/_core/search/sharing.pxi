# How threads keep out of each other's way, in the manner of ABDADA.
#
# All search the same tree. A thread puts off a later move while another is busy with it, and
# when it comes back to that move, mostly finds the answer in the transposition table.
#
# Uses: worker.

from libc.stdint cimport uint64_t

from damcore._core.position cimport PackedMove, scrambled
from native_platform cimport atomic_load, atomic_store

cdef enum:
    SHARING_DEPTH = 5  # a shallower search is over before another thread could gain from knowing


cdef inline bint is_shared(const Worker* worker, int depth) noexcept nogil:
    return depth >= SHARING_DEPTH and worker.job.has_assistants


cdef inline uint64_t claim_for(const Frame* frame, PackedMove move) noexcept nogil:
    return scrambled(frame.key + move)


cdef inline uint64_t* claim_slot(Worker* worker, uint64_t claim) noexcept nogil:
    return &worker.job.claims[claim % CLAIM_SLOTS]


cdef inline bint is_claimed(Worker* worker, const Frame* frame, PackedMove move) noexcept nogil:
    cdef uint64_t claim = claim_for(frame, move)
    return atomic_load(claim_slot(worker, claim)) == claim


cdef inline void set_claim(
    Worker* worker, const Frame* frame, PackedMove move, bint is_busy
) noexcept nogil:
    """Claims may overwrite each other, which costs no more than some double work."""
    cdef uint64_t claim = claim_for(frame, move)
    atomic_store(claim_slot(worker, claim), claim if is_busy else 0)
