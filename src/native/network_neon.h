/* The kernel for arm64. See network_kernels.h; network_plain.h says the same more readably. */

#include <arm_neon.h>

static inline void dc_exchange_rows(
    int16_t *sums, const int16_t *added, const int16_t *removed, int width) {
    for (int i = 0; i < width; i += 8) {
        int16x8_t change = vsubq_s16(vld1q_s16(added + i), vld1q_s16(removed + i));
        vst1q_s16(sums + i, vaddq_s16(vld1q_s16(sums + i), change));
    }
}

static inline int16_t dc_clamp_hidden(int32_t value) {
    return (int16_t)(value < 0 ? 0 : value > DC_HIDDEN_ONE ? DC_HIDDEN_ONE : value);
}

static inline int32_t dc_dot(const int8_t *products, const int8_t *weights, int half) {
    int32x4_t dot = vdupq_n_s32(0);
    for (int i = 0; i < half; i += 32) {
        int16x8_t fours = vmull_s8(vld1_s8(products + i), vld1_s8(weights + i));
        for (int k = 8; k < 32; k += 8)
            fours = vmlal_s8(fours, vld1_s8(products + i + k), vld1_s8(weights + i + k));
        dot = vpadalq_s16(dot, fours);
    }
    return vaddvq_s32(dot);
}

#define dc_look_up_patterns dc_look_up_patterns_plain

static int32_t dc_evaluate_neon(
    const dc_head *head, int16_t *sums, const dc_inputs *inputs, int width) {
    const int half = width / 2;
    int8_t products[DC_MAX_WIDTH / 2];
    int16_t patterns[DC_SECOND];
    int32x4_t third[DC_THIRD / 4], output = vdupq_n_s32(0);
    for (int k = 0; k < inputs->changes; k++)
        dc_exchange_rows(sums, inputs->added[k], inputs->removed[k], width);
    for (int i = 0; i < half; i += 8) {
        /* Narrowing with saturation is the clamp to 0..DC_FIRST_ONE. */
        uint16x8_t product =
            vmull_u8(vqmovun_s16(vld1q_s16(sums + i)), vqmovun_s16(vld1q_s16(sums + half + i)));
        vst1_s8(products + i, vreinterpret_s8_u8(vmovn_u16(vrshrq_n_u16(product, 9))));
    }
    for (int k = 0; k < DC_THIRD / 4; k++) third[k] = vld1q_s32(head->third_bias + 4 * k);
    dc_add_up_patterns_plain(inputs, patterns);
    for (int j = 0; j < DC_SECOND; j++) {
        int32_t second = head->second_bias[j] + patterns[j] * (1 << DC_PATTERN_SHIFT);
        second += dc_dot(products, head->second_weights + j * half, half);
        int16_t positive = dc_clamp_hidden(second), negative = dc_clamp_hidden(-second);
        for (int k = 0; k < DC_THIRD / 4; k++) {
            int16x4x2_t weights = vld2_s16(head->third_weights + (j * DC_THIRD + 4 * k) * 2);
            third[k] = vmlal_n_s16(third[k], weights.val[0], positive);
            third[k] = vmlal_n_s16(third[k], weights.val[1], negative);
        }
    }
    for (int k = 0; k < DC_THIRD / 4; k++) {
        int32x4_t active = vmaxq_s32(vshrq_n_s32(third[k], DC_THIRD_SHIFT), vdupq_n_s32(0));
        active = vminq_s32(active, vdupq_n_s32(DC_HIDDEN_ONE));
        output = vmlaq_s32(output, active, vld1q_s32(head->output_weights + 4 * k));
    }
    return vaddvq_s32(output);
}

static inline dc_kernel dc_choose_kernel(int may_use_avx512) {
    const dc_kernel only = {"neon", dc_evaluate_neon, dc_keep_order};
    (void)may_use_avx512;
    return only;
}
