/* The kernel in plain C, which defines what the others must compute. See network_kernels.h. */

static inline int32_t dc_clamp(int32_t value, int32_t top) {
    return value < 0 ? 0 : value > top ? top : value;
}

static inline void dc_exchange_rows(
    int16_t *sums, const int16_t *added, const int16_t *removed, int width) {
    for (int i = 0; i < width; i++) sums[i] = (int16_t)(sums[i] + added[i] - removed[i]);
}

#define dc_look_up_patterns dc_look_up_patterns_plain

static int32_t dc_evaluate_plain(
    const dc_head *head, int16_t *sums, const dc_inputs *inputs, int width) {
    const int half = width / 2;
    int16_t products[DC_MAX_WIDTH / 2];
    int16_t patterns[DC_SECOND];
    int32_t third[DC_THIRD], output = 0;
    for (int k = 0; k < inputs->changes; k++)
        dc_exchange_rows(sums, inputs->added[k], inputs->removed[k], width);
    for (int i = 0; i < half; i++) {
        int32_t product = dc_clamp(sums[i], DC_FIRST_ONE) * dc_clamp(sums[half + i], DC_FIRST_ONE);
        products[i] = (int16_t)((product + 256) >> 9);
    }
    for (int k = 0; k < DC_THIRD; k++) third[k] = head->third_bias[k];
    dc_add_up_patterns_plain(inputs, patterns);
    for (int j = 0; j < DC_SECOND; j++) {
        const int16_t *weights = head->third_weights + j * DC_THIRD * 2;
        int32_t second = head->second_bias[j] + patterns[j] * (1 << DC_PATTERN_SHIFT);
        for (int i = 0; i < half; i++) second += products[i] * head->second_weights[j * half + i];
        int16_t positive = (int16_t)dc_clamp(second, DC_HIDDEN_ONE);
        int16_t negative = (int16_t)dc_clamp(-second, DC_HIDDEN_ONE);
        for (int k = 0; k < DC_THIRD; k++)
            third[k] += positive * weights[2 * k] + negative * weights[2 * k + 1];
    }
    for (int k = 0; k < DC_THIRD; k++)
        output += dc_clamp(third[k] >> DC_THIRD_SHIFT, DC_HIDDEN_ONE) * head->output_weights[k];
    return output;
}

static inline dc_kernel dc_choose_kernel(int may_use_avx512) {
    const dc_kernel only = {"plain", dc_evaluate_plain, dc_keep_order};
    (void)may_use_avx512;
    return only;
}
