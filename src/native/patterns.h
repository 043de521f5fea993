/* The local patterns of men that the network sees (docs/network.md).
 *
 * Sixteen windows of four rows by four files overlap by half. Each holds eight squares, which are
 * empty or have a man of either side; a king counts as empty.
 */
#ifndef DAMCORE_PATTERNS_H
#define DAMCORE_PATTERNS_H

#include <stdint.h>

#include "platform.h"

#define DC_WINDOWS 16
#define DC_PATTERNS 6561 /* of one window: 3 to the power 8 */

/* The first bit of each pair of rows. */
#define DC_FIELDS (1 | 1ULL << 11 | 1ULL << 22 | 1ULL << 33 | 1ULL << 44)

/* Two rows take eleven bits, which leaves room to add up a digit for each of the four squares
 * that they have in the leftmost window: for all five pairs of rows at once. */
DC_INLINE uint64_t dc_ternary_fields(uint64_t men) {
    const uint64_t firsts = 33 * DC_FIELDS, pairs = (men & firsts) + 3 * (men >> 1 & firsts);
    return (pairs & 31 * DC_FIELDS) + 9 * (pairs >> 5 & 31 * DC_FIELDS);
}

/* For each window the number of its pattern, counted through all windows. */
DC_INLINE void dc_find_patterns(uint64_t own, uint64_t opp, int32_t *patterns) {
    for (int across = 0; across < 4; across++) {
        const uint64_t fields =
            dc_ternary_fields(own >> across) + 2 * dc_ternary_fields(opp >> across);
        for (int down = 0; down < 4; down++) {
            const int window = 4 * down + across;
            const uint64_t both = fields >> 11 * down;
            patterns[window] =
                (int32_t)(window * DC_PATTERNS + (both & 127) + 81 * (both >> 11 & 127));
        }
    }
}

/* The same men, as the other side sees them: the windows and their squares in reverse order. */
static inline int32_t dc_turned_pattern(int32_t pattern) {
    int32_t digits = pattern % DC_PATTERNS, reversed = 0;
    for (int square = 0; square < 8; square++, digits /= 3) reversed = 3 * reversed + digits % 3;
    return (DC_WINDOWS - 1 - pattern / DC_PATTERNS) * DC_PATTERNS + reversed;
}

#endif
