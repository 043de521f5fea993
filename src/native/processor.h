/* Run-time detection of the instructions that setup.py enables for *_avx2 modules, and of
 * those that the widest network kernel needs. */
#ifndef DAMCORE_PROCESSOR_H
#define DAMCORE_PROCESSOR_H

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))

#ifdef _MSC_VER
#include <immintrin.h>
#include <intrin.h>
static void dc_cpuid(unsigned leaf, unsigned out[4]) { __cpuidex((int *)out, (int)leaf, 0); }
static unsigned dc_saved_registers(void) { return (unsigned)_xgetbv(0); }
#else
#include <cpuid.h>
static void dc_cpuid(unsigned leaf, unsigned out[4]) {
    __cpuid_count(leaf, 0, out[0], out[1], out[2], out[3]);
}
static unsigned dc_saved_registers(void) {
    unsigned low, high;
    __asm__("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

static int dc_has_avx2(void) {
    const unsigned fma_popcnt_osxsave_avx = 1u << 12 | 1u << 23 | 1u << 27 | 1u << 28;
    const unsigned bmi1_avx2_bmi2 = 1u << 3 | 1u << 5 | 1u << 8, lzcnt = 1u << 5;
    const unsigned sse_and_avx_registers = 6;
    unsigned out[4];
    dc_cpuid(0, out);
    if (out[0] < 7) return 0;
    dc_cpuid(1, out);
    if ((out[2] & fma_popcnt_osxsave_avx) != fma_popcnt_osxsave_avx) return 0;
    /* The operating system must preserve the wide registers as well. */
    if ((dc_saved_registers() & sse_and_avx_registers) != sse_and_avx_registers) return 0;
    dc_cpuid(7, out);
    if ((out[1] & bmi1_avx2_bmi2) != bmi1_avx2_bmi2) return 0;
    dc_cpuid(0x80000001u, out);
    return (out[2] & lzcnt) != 0;
}

/* Only asked where AVX2 is known to work. */
static int dc_has_avx512_vnni(void) {
    const unsigned foundation_and_bytes = 1u << 16 | 1u << 30, vnni = 1u << 11;
    const unsigned mask_and_widest_registers = 0xE0;
    unsigned out[4];
    if ((dc_saved_registers() & mask_and_widest_registers) != mask_and_widest_registers) return 0;
    dc_cpuid(7, out);
    return (out[1] & foundation_and_bytes) == foundation_and_bytes && (out[2] & vnni) != 0;
}

#else
static int dc_has_avx2(void) { return 0; }
#endif

#endif
