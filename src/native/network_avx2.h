/* The kernel for AVX2. See network_kernels.h; network_plain.h says the same more readably. */

#include <immintrin.h>

#include "platform.h"

#define DC_LOAD(address) _mm256_loadu_si256((const __m256i *)(address))
#define DC_STORE(address, value) _mm256_storeu_si256((__m256i *)(address), value)

static inline void dc_exchange_rows(
    int16_t *sums, const int16_t *added, const int16_t *removed, int width) {
    for (int block = 0; block < width; block += DC_WIDTH_STEP) {
        for (int lane = 0; lane < DC_WIDTH_STEP; lane += 16) {
            const int i = block + lane;
            __m256i change = _mm256_sub_epi16(DC_LOAD(added + i), DC_LOAD(removed + i));
            DC_STORE(sums + i, _mm256_add_epi16(DC_LOAD(sums + i), change));
        }
    }
}

/* Sixteen rounded products. A negative `second` gives a negative one, which packing makes zero. */
static inline __m256i dc_products(const int16_t *first, const int16_t *second) {
    const __m256i one = _mm256_set1_epi16(DC_FIRST_ONE), zero = _mm256_setzero_si256();
    __m256i a = _mm256_max_epi16(_mm256_min_epi16(DC_LOAD(first), one), zero);
    return _mm256_mulhrs_epi16(_mm256_slli_epi16(a, 6), _mm256_min_epi16(DC_LOAD(second), one));
}

static inline __m256i dc_clamp_hidden(__m256i values) {
    values = _mm256_max_epi32(values, _mm256_setzero_si256());
    return _mm256_min_epi32(values, _mm256_set1_epi32(DC_HIDDEN_ONE));
}

/* Eight dot products of `half` bytes each, with rows of `weights`. */
DC_INLINE __m256i dc_eight_dots(const uint8_t *products, const int8_t *weights, int half) {
    const __m256i ones = _mm256_set1_epi16(1);
    __m256i dots[8];
    for (int j = 0; j < 8; j++) dots[j] = _mm256_setzero_si256();
    for (int i = 0; i < half; i += 64) {
        const __m256i low = DC_LOAD(products + i), high = DC_LOAD(products + i + 32);
        for (int j = 0; j < 8; j++) {
            const int8_t *row = weights + j * half + i;
            __m256i fours = _mm256_add_epi16(
                _mm256_maddubs_epi16(low, DC_LOAD(row)),
                _mm256_maddubs_epi16(high, DC_LOAD(row + 32)));
            dots[j] = _mm256_add_epi32(dots[j], _mm256_madd_epi16(fours, ones));
        }
    }
    __m256i first = _mm256_hadd_epi32(
        _mm256_hadd_epi32(dots[0], dots[1]), _mm256_hadd_epi32(dots[2], dots[3]));
    __m256i last = _mm256_hadd_epi32(
        _mm256_hadd_epi32(dots[4], dots[5]), _mm256_hadd_epi32(dots[6], dots[7]));
    return _mm256_add_epi32(
        _mm256_permute2x128_si256(first, last, 0x21), _mm256_blend_epi32(first, last, 0xF0));
}

DC_INLINE int32_t dc_propagate_at(const dc_head *head, const int16_t *sums, int width) {
    const int half = width / 2;
    __m256i products[DC_MAX_WIDTH / 64], third[DC_THIRD / 8], output = _mm256_setzero_si256();
    int32_t parts[DC_SECOND]; /* the positive part in the low half, the negative in the high */
    for (int i = 0; i < half; i += 32) {
        __m256i bytes = _mm256_packus_epi16(
            dc_products(sums + i, sums + half + i),
            dc_products(sums + i + 16, sums + half + i + 16));
        products[i / 32] = _mm256_permute4x64_epi64(bytes, 0xD8);
    }
    for (int j = 0; j < DC_SECOND; j += 8) {
        __m256i second = _mm256_add_epi32(
            DC_LOAD(head->second_bias + j),
            dc_eight_dots((const uint8_t *)products, head->second_weights + j * half, half));
        __m256i negative = dc_clamp_hidden(_mm256_sub_epi32(_mm256_setzero_si256(), second));
        DC_STORE(
            parts + j, _mm256_or_si256(dc_clamp_hidden(second), _mm256_slli_epi32(negative, 16)));
    }
    for (int k = 0; k < DC_THIRD / 8; k++) third[k] = DC_LOAD(head->third_bias + 8 * k);
    for (int j = 0; j < DC_SECOND; j++) {
        const __m256i pair = _mm256_set1_epi32(parts[j]);
        for (int k = 0; k < DC_THIRD / 8; k++) {
            __m256i weights = DC_LOAD(head->third_weights + (j * DC_THIRD + 8 * k) * 2);
            third[k] = _mm256_add_epi32(third[k], _mm256_madd_epi16(pair, weights));
        }
    }
    for (int k = 0; k < DC_THIRD / 8; k++) {
        __m256i active = dc_clamp_hidden(_mm256_srai_epi32(third[k], DC_THIRD_SHIFT));
        output = _mm256_add_epi32(
            output, _mm256_mullo_epi32(active, DC_LOAD(head->output_weights + 8 * k)));
    }
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(output), _mm256_extracti128_si256(output, 1));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xB1)));
}

/* The shipped width gets its own copy, in which the compiler unrolls every loop. */
static inline int32_t dc_propagate(const dc_head *head, const int16_t *sums, int width) {
    return width == 256 ? dc_propagate_at(head, sums, 256) : dc_propagate_at(head, sums, width);
}
