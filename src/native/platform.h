/* Everything that differs between compilers and processors: bit tricks, atomics and the clock.
 *
 * Which instructions these become depends on the flags of the module that includes this file,
 * so the same source serves the portable build and the tuned one.
 */
#ifndef DAMCORE_PLATFORM_H
#define DAMCORE_PLATFORM_H

#include <stdint.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOMINMAX
#define NOGDI
#include <windows.h>
#else
#include <time.h>
#endif

#ifdef _MSC_VER
#include <intrin.h>
#define DC_INLINE static __forceinline
#define dc_likely(condition) (condition)
#else
#define DC_INLINE static inline __attribute__((always_inline))
#define dc_likely(condition) __builtin_expect(!!(condition), 1)
#endif

DC_INLINE int dc_popcount(uint64_t bits) {
#if defined(_MSC_VER) && defined(_M_ARM64)
    return (int)_CountOneBits64(bits);
#elif defined(_MSC_VER) && defined(__AVX2__)
    return (int)__popcnt64(bits);
#elif defined(__POPCNT__) || defined(__aarch64__)
    return __builtin_popcountll(bits);
#else /* Baseline x86-64 has no such instruction, and the library call is slower than this. */
    bits -= (bits >> 1) & 0x5555555555555555ULL;
    bits = (bits & 0x3333333333333333ULL) + ((bits >> 2) & 0x3333333333333333ULL);
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL;
    return (int)((bits * 0x0101010101010101ULL) >> 56);
#endif
}

/* The index of the lowest and of the highest set bit; `bits` must not be zero. */
#ifdef _MSC_VER
DC_INLINE int dc_lowest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}
DC_INLINE int dc_highest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return (int)index;
}
#else
DC_INLINE int dc_lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
DC_INLINE int dc_highest_bit(uint64_t bits) { return 63 ^ __builtin_clzll(bits); }
#endif

/* A negative count rotates to the right. Compilers turn this into one instruction. */
DC_INLINE uint64_t dc_rotate_left(uint64_t bits, int count) {
    return (bits << ((unsigned)count & 63)) | (bits >> ((0u - (unsigned)count) & 63));
}

DC_INLINE void dc_prefetch(const void *address) {
#if defined(_MSC_VER) && defined(_M_ARM64)
    __prefetch(address);
#elif defined(_MSC_VER)
    _mm_prefetch((const char *)address, _MM_HINT_T0);
#else
    __builtin_prefetch(address);
#endif
}

/* Relaxed atomics: a word shared between threads is never torn, and nothing else is ordered. */
#ifdef _MSC_VER
DC_INLINE uint64_t dc_atomic_load(const uint64_t *word) {
    return (uint64_t)__iso_volatile_load64((const volatile __int64 *)word);
}
DC_INLINE void dc_atomic_store(uint64_t *word, uint64_t value) {
    __iso_volatile_store64((volatile __int64 *)word, (__int64)value);
}
DC_INLINE uint64_t dc_atomic_add(uint64_t *word, uint64_t amount) {
    return (uint64_t)_InterlockedExchangeAdd64((volatile __int64 *)word, (__int64)amount) + amount;
}
#else
DC_INLINE uint64_t dc_atomic_load(const uint64_t *word) {
    return __atomic_load_n(word, __ATOMIC_RELAXED);
}
DC_INLINE void dc_atomic_store(uint64_t *word, uint64_t value) {
    __atomic_store_n(word, value, __ATOMIC_RELAXED);
}
DC_INLINE uint64_t dc_atomic_add(uint64_t *word, uint64_t amount) {
    return __atomic_add_fetch(word, amount, __ATOMIC_RELAXED);
}
#endif

DC_INLINE uint64_t dc_monotonic_ns(void) {
#ifdef _WIN32
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (uint64_t)((double)ticks.QuadPart * 1e9 / (double)frequency.QuadPart);
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000ULL + (uint64_t)now.tv_nsec;
#endif
}

#endif
