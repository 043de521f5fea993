/* The inner loop of training. Compilers do not reliably keep such sums in registers by themselves. */
#ifndef DAMCORE_ROW_SUMS_H
#define DAMCORE_ROW_SUMS_H

#include <stdint.h>
#include <string.h>

#define DC_TILE 64

#if defined(__AVX2__)
#include <immintrin.h>
typedef __m256 dc_floats;
#define dc_add_floats _mm256_add_ps
#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>
typedef float32x4_t dc_floats;
#define dc_add_floats vaddq_f32
#else
typedef float dc_floats;
#define dc_add_floats(a, b) ((a) + (b))
#endif

/* `total` becomes `start` plus the chosen rows; each is DC_TILE floats long. */
static inline void dc_add_rows(
    const float *start, const float *rows, const uint8_t *chosen, int count, float *total) {
    enum { LANES = sizeof(dc_floats) / sizeof(float), PARTS = DC_TILE / LANES };
    dc_floats sums[PARTS], part;
    for (int i = 0; i < PARTS; i++) {
        memcpy(&part, start + i * LANES, sizeof part);
        sums[i] = part;
    }
    for (int k = 0; k < count; k++) {
        const float *row = rows + chosen[k] * DC_TILE;
        for (int i = 0; i < PARTS; i++) {
            memcpy(&part, row + i * LANES, sizeof part);
            sums[i] = dc_add_floats(sums[i], part);
        }
    }
    for (int i = 0; i < PARTS; i++) {
        part = sums[i];
        memcpy(total + i * LANES, &part, sizeof part);
    }
}

#endif
