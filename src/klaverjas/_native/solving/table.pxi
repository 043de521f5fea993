# The solvers' memory of positions at the start of a trick, and the narrowing of a value.
# Uses: cards.

cdef struct Entry:
    uint64_t key
    int16_t lower
    int16_t upper
    int best


cdef struct Memory:
    Entry* entries
    int shift
    uint64_t epoch     # part of every key, so that a new deal needs no clearing


cdef bint open_memory(Memory* memory, int bits) noexcept nogil:
    """False when out of memory. Serves 2**20 deals; the caller frees `entries`."""
    memory.entries = <Entry*>calloc((<size_t>1) << bits, sizeof(Entry))
    memory.shift, memory.epoch = 64 - bits, 0
    return memory.entries != NULL


cdef inline void forget(Memory* memory) noexcept nogil:
    memory.epoch += (<uint64_t>1) << 44


cdef inline uint64_t key_of(const Memory* memory, Cards left, int details) noexcept nogil:
    """`details` has 12 bits."""
    return memory.epoch | (<uint64_t>details) << 32 | left


cdef inline Entry* entry_for(const Memory* memory, uint64_t key) noexcept nogil:
    # Leaving the epoch out makes node counts independent of what was solved before.
    return memory.entries + (((key ^ memory.epoch) * 0x9E3779B97F4A7C15ULL) >> memory.shift)


cdef inline Entry* entry_for_shape(const Memory* memory, uint64_t key, Cards shape) noexcept nogil:
    """A second place for a position, which it shares with all of its shape."""
    return entry_for(memory, key ^ <Cards>key ^ ~shape)


cdef struct Bracket:
    # Finds a value by yes/no questions: outward from a guess in growing steps, then by halving.
    int lower
    int upper
    int target
    int step
    int answers     # bit 0: there was a no; bit 1: a yes


cdef inline Bracket bracket(int lower, int upper, int guess, int step) noexcept nogil:
    return Bracket(lower, upper, min(max(guess, lower + 1), upper), step, 0)


cdef inline void narrow(Bracket* found, int bound) noexcept nogil:
    """Takes the fail-soft answer to "is the value at least `target`?"."""
    if bound >= found.target:
        found.lower, found.target = bound, bound + found.step
        found.answers |= 2
    else:
        found.upper, found.target = bound, bound + 1 - found.step
        found.answers |= 1
    found.step *= 2
    if found.answers == 3:
        found.target = (found.lower + found.upper + 1) >> 1
    found.target = min(max(found.target, found.lower + 1), found.upper)
