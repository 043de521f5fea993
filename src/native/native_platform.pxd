# The Cython face of platform.h, for both libraries. None of these can fail.

from libc.stdint cimport uint64_t


cdef extern from "platform.h" nogil:
    int popcount "dc_popcount"(uint64_t bits) noexcept
    # `bits` must not be zero.
    int lowest_bit "dc_lowest_bit"(uint64_t bits) noexcept
    int highest_bit "dc_highest_bit"(uint64_t bits) noexcept
    uint64_t rotate_left "dc_rotate_left"(uint64_t bits, int count) noexcept
    bint likely "dc_likely"(bint condition) noexcept
    void prefetch "dc_prefetch"(const void* address) noexcept

    uint64_t atomic_load "dc_atomic_load"(const uint64_t* word) noexcept
    void atomic_store "dc_atomic_store"(uint64_t* word, uint64_t value) noexcept
    # Returns the new value.
    uint64_t atomic_add "dc_atomic_add"(uint64_t* word, uint64_t amount) noexcept

    uint64_t monotonic_ns "dc_monotonic_ns"() noexcept
