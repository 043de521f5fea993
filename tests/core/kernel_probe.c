/* Prints the name of the network kernel, and what it makes of random weights at their limits. */

#include <stdio.h>
#include <stdlib.h>

#include "network_kernels.h"

static uint64_t state = 1;

/* Half of the values lie on a limit, where an overflow would show. */
static int32_t within(int32_t limit) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    const int32_t value = (int32_t)((state >> 33) % (uint32_t)(4 * limit + 1)) - 2 * limit;
    return value < -limit ? -limit : value > limit ? limit : value;
}

#define FILL(array, limit) \
    for (size_t i = 0; i < sizeof array / sizeof *array; i++) array[i] = within(limit)

int main(void) {
    static int16_t sums[DC_MAX_WIDTH], added[DC_MAX_WIDTH], removed[DC_MAX_WIDTH];
    static int8_t second_weights[DC_SECOND * DC_MAX_WIDTH / 2];
    static int16_t third_weights[DC_SECOND * DC_THIRD * 2];
    static int32_t second_bias[DC_SECOND], third_bias[DC_THIRD], output_weights[DC_THIRD];
    const dc_head head = {second_weights, second_bias, third_weights, third_bias, output_weights};
    puts(DC_KERNEL);
    for (int round = 0; round < 400; round++) {
        const int width = DC_WIDTH_STEP * (1 + round % (DC_MAX_WIDTH / DC_WIDTH_STEP));
        FILL(sums, round % 3 ? 300 : 20000);
        FILL(added, 510);
        FILL(removed, 510);
        FILL(second_weights, round % 5 ? 4 : 64);
        FILL(second_bias, DC_HIDDEN_ONE);
        FILL(third_weights, round % 7 ? 256 : 4096);
        FILL(third_bias, DC_HIDDEN_ONE << DC_THIRD_SHIFT);
        FILL(output_weights, 4096);
        dc_exchange_rows(sums, added, removed, width);
        printf("%ld\n", (long)dc_propagate(&head, sums, width));
    }
    return 0;
}
