# The states that a capture has been in. With eight directions, millions of routes can share a few
# states. It may forget, and it allocates nothing for the small searches of a real game.

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free

from damcore._core.position cimport scrambled

cdef enum:
    UNRECORDED_VISITS = 2000
    VISIT_SLOTS = 1 << 20


cdef struct Visits:
    uint64_t count
    uint64_t* slots


cdef inline void open_visits(Visits* visits) noexcept nogil:
    visits.count, visits.slots = 0, NULL


cdef inline void close_visits(Visits* visits) noexcept nogil:
    if visits.slots != NULL:
        free(visits.slots)


cdef inline bint is_revisit(Visits* visits, uint64_t state) noexcept nogil:
    """Records the state, which is not 0. Without memory, no state is known."""
    visits.count += 1
    if visits.count == UNRECORDED_VISITS:
        visits.slots = <uint64_t*>calloc(VISIT_SLOTS, sizeof(uint64_t))
    if visits.slots == NULL:
        return False
    cdef uint64_t* slot = &visits.slots[scrambled(scrambled(state)) % VISIT_SLOTS]
    cdef bint is_known = slot[0] == state
    slot[0] = state
    return is_known
