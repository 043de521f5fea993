/* The arithmetic of the evaluation network (docs/network.md), in AVX-512, AVX2, NEON and plain C.
 *
 * All give identical integers. The compiler's target picks one, and DC_PLAIN_KERNEL forces C. A
 * build for AVX2 also holds the AVX-512 kernel, for `dc_choose_kernel` to pick at run time.
 * Widths are multiples of DC_WIDTH_STEP, and no pointer needs to be aligned.
 */
#ifndef DAMCORE_NETWORK_KERNELS_H
#define DAMCORE_NETWORK_KERNELS_H

#include <stdint.h>
#include <string.h>

#include "patterns.h"

#define DC_WIDTH_STEP 128
#define DC_MAX_WIDTH 1024
#define DC_SECOND 16
#define DC_THIRD 32
#define DC_FIRST_ONE 255   /* 1.0 in the accumulator */
#define DC_HIDDEN_ONE 8128 /* 1.0 in the later layers: 127 for a product times 64 for a weight */
#define DC_THIRD_SHIFT 10
#define DC_PATTERN_SHIFT 5 /* from the weights of patterns to the second layer */
#define DC_MAX_CHANGES 100 /* every square emptied, and filled again */

/* The layers after the accumulator, for one bucket. */
typedef struct {
    const int8_t *second_weights; /* [DC_SECOND][width / 2], in the order of the kernel's `arrange`,
                                     and within +-64 so that 16 bits suffice */
    const int32_t *second_bias;   /* [DC_SECOND] */
    const int16_t *third_weights; /* [DC_SECOND][DC_THIRD][2]: the positive and the negative part */
    const int32_t *third_bias;    /* [DC_THIRD] */
    const int32_t *output_weights; /* [DC_THIRD] */
} dc_head;

/* A position, as the network sees it. */
typedef struct {
    /* How it differs from the one that the accumulator holds: pairs of first-layer rows. */
    int changes;
    const int16_t *added[DC_MAX_CHANGES], *removed[DC_MAX_CHANGES];
    const int8_t *patterns[DC_WINDOWS]; /* the row of each, which is [DC_SECOND] */
} dc_inputs;

/* Applies the changes to `sums`, and returns the output of the network. */
typedef int32_t (*dc_evaluate)(const dc_head *, int16_t *sums, const dc_inputs *, int width);

typedef struct {
    const char *name;
    dc_evaluate evaluate;
    /* Copies second-layer weights from the order of the file into the order that it reads. */
    void (*arrange)(int8_t *arranged, const int8_t *stored, int width);
} dc_kernel;

static inline void dc_keep_order(int8_t *arranged, const int8_t *stored, int width) {
    memcpy(arranged, stored, DC_SECOND * width / 2);
}

/* `rows` is [DC_WINDOWS * DC_PATTERNS][DC_SECOND]. */
static inline void dc_look_up_patterns_plain(
    const int8_t *rows, uint64_t own, uint64_t opp, dc_inputs *inputs) {
    int32_t patterns[DC_WINDOWS];
    dc_find_patterns(own, opp, patterns);
    for (int window = 0; window < DC_WINDOWS; window++)
        inputs->patterns[window] = rows + patterns[window] * DC_SECOND;
}

static inline void dc_add_up_patterns_plain(const dc_inputs *inputs, int16_t *total) {
    int16_t sums[DC_SECOND] = {0};
    for (int window = 0; window < DC_WINDOWS; window++)
        for (int j = 0; j < DC_SECOND; j++) sums[j] += inputs->patterns[window][j];
    memcpy(total, sums, sizeof sums);
}

#if defined(__AVX2__) && !defined(DC_PLAIN_KERNEL)
#include "network_x86.h"
#elif (defined(__aarch64__) || defined(_M_ARM64)) && !defined(DC_PLAIN_KERNEL)
#include "network_neon.h"
#else
#include "network_plain.h"
#endif

#endif
