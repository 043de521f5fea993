/* The arithmetic of the evaluation network (docs/network.md), in AVX2, NEON and plain C.
 *
 * All three give identical integers. The compiler's target picks one; DC_PLAIN_KERNEL forces C.
 * Widths are multiples of DC_WIDTH_STEP, and no pointer needs to be aligned.
 */
#ifndef DAMCORE_NETWORK_KERNELS_H
#define DAMCORE_NETWORK_KERNELS_H

#include <stdint.h>

#define DC_WIDTH_STEP 128
#define DC_MAX_WIDTH 1024
#define DC_SECOND 16
#define DC_THIRD 32
#define DC_FIRST_ONE 255   /* 1.0 in the accumulator */
#define DC_HIDDEN_ONE 8128 /* 1.0 in the later layers: 127 for a product times 64 for a weight */
#define DC_THIRD_SHIFT 10

/* The layers after the accumulator, for one bucket. */
typedef struct {
    const int8_t *second_weights; /* [DC_SECOND][width / 2], within +-64 so that 16 bits suffice */
    const int32_t *second_bias;   /* [DC_SECOND] */
    const int16_t *third_weights; /* [DC_SECOND][DC_THIRD][2]: the positive and the negative part */
    const int32_t *third_bias;    /* [DC_THIRD] */
    const int32_t *output_weights; /* [DC_THIRD] */
} dc_head;

#if defined(__AVX2__) && !defined(DC_PLAIN_KERNEL)
#define DC_KERNEL "avx2"
#include "network_avx2.h"
#elif (defined(__aarch64__) || defined(_M_ARM64)) && !defined(DC_PLAIN_KERNEL)
#define DC_KERNEL "neon"
#include "network_neon.h"
#else
#define DC_KERNEL "plain"
#include "network_plain.h"
#endif

#endif
