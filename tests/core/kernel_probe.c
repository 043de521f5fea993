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

/* With an argument, it keeps off AVX-512. */
int main(int argument_count, char **arguments) {
    static int16_t sums[DC_MAX_WIDTH], added[DC_MAX_WIDTH], removed[DC_MAX_WIDTH];
    static int8_t second_weights[DC_SECOND * DC_MAX_WIDTH / 2];
    static int16_t third_weights[DC_SECOND * DC_THIRD * 2];
    static int32_t second_bias[DC_SECOND], third_bias[DC_THIRD], output_weights[DC_THIRD];
    static int8_t arranged[sizeof second_weights], pattern_rows[DC_WINDOWS * DC_PATTERNS * DC_SECOND];
    const dc_head head = {arranged, second_bias, third_weights, third_bias, output_weights};
    const dc_kernel kernel = dc_choose_kernel(argument_count == 1);
    dc_inputs inputs = {0, {added, added, removed}, {removed, removed, added}, {0}};
    puts(kernel.name);
    FILL(pattern_rows, 127);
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
        const uint64_t men = state, is_own = state * state >> 7;
        dc_look_up_patterns(pattern_rows, men & is_own, men & ~is_own, &inputs);
        kernel.arrange(arranged, second_weights, width);
        /* The second time shows whether the sums were kept. */
        for (inputs.changes = round % 4; inputs.changes >= 0; inputs.changes -= 2)
            printf("%ld\n", (long)kernel.evaluate(&head, sums, &inputs, width));
    }
    return 0;
}
