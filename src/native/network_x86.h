/* The kernels for AVX2 and for AVX-512 with VNNI: what differs between them.
 * network_vectors.h has the arithmetic, and is included once for each.
 */

#include <immintrin.h>

#include "platform.h"
#include "processor.h"

#ifdef _MSC_VER
#define DC_FROM_MEMORY(array)
#define DC_IN_ORDER(sum)
#define DC_UNROLLED
#else
#define DC_UNROLLED _Pragma("GCC unroll 16")
/* GCC would rearrange a long sum into a tree, whose branches no longer fit the registers. */
#define DC_IN_ORDER(sum) __asm__("" : "+x"(sum))
/* Loading one word of a stored vector is cheaper than the shuffles that compilers prefer. */
#define DC_FROM_MEMORY(array) __asm__("" : "+m"(array))
#endif

/* The second layer is laid out so that no sum has to cross a vector until the very end.
 *
 * A lane of 16 products is four words of four bytes. It is used in its four rotations, and each
 * of those by four vectors of weights, of which vector g sums outputs 4g to 4g+3 in every lane.
 */
static inline void dc_arrange_for(int8_t *arranged, const int8_t *stored, int width, int bytes) {
    for (int first = 0; first < width / 2; first += bytes)
        for (int rotation = 0; rotation < 4; rotation++)
            for (int group = 0; group < 4; group++)
                for (int at = 0; at < bytes; at++) {
                    const int lane = at / 16, word = at / 4 % 4, place = (at + 4 * rotation) % 16;
                    /* Packing fills a lane with eight products from each of two vectors. */
                    const int input = first + place / 8 * (bytes / 2) + lane * 8 + place % 8;
                    *arranged++ = stored[(4 * group + word) * (width / 2) + input];
                }
}

#define DC_QUADS(bits) _mm256_set1_epi64x((long long)(bits))

/* As in `dc_ternary_fields`, for the four columns of windows at once. */
DC_INLINE __m256i dc_ternary_pairs(uint64_t men) {
    const __m256i shifted = _mm256_srlv_epi64(DC_QUADS(men), _mm256_setr_epi64x(0, 1, 2, 3));
    const __m256i first = _mm256_and_si256(shifted, DC_QUADS(33 * DC_FIELDS));
    const __m256i doubled = _mm256_and_si256(shifted, DC_QUADS(66 * DC_FIELDS));
    return _mm256_add_epi64(_mm256_add_epi64(first, doubled), _mm256_srli_epi64(doubled, 1));
}

/* Multiplies field `down` by 1 and the next by 81, in the low word of each 64 bits. */
DC_INLINE __m256i dc_window_digits(__m256i fields, int down) {
    const __m256i both = _mm256_srli_epi64(fields, 11 * down);
    const __m256i apart = _mm256_blend_epi16(both, _mm256_slli_epi64(both, 5), 0x22);
    return _mm256_madd_epi16(
        _mm256_and_si256(apart, DC_QUADS(127 | 127 << 16)), DC_QUADS(1 | 81 << 16));
}

/* The rows lie all over memory, and arrive while the first two layers are worked out. */
DC_INLINE void dc_look_up_patterns(
    const int8_t *rows, uint64_t own, uint64_t opp, dc_inputs *inputs) {
    const __m256i others = dc_ternary_pairs(opp), mask = DC_QUADS(31 * DC_FIELDS);
    const __m256i pairs = _mm256_add_epi64(dc_ternary_pairs(own), _mm256_add_epi64(others, others));
    const __m256i lower = _mm256_and_si256(_mm256_srli_epi64(pairs, 5), mask);
    const __m256i fields = _mm256_add_epi64(
        _mm256_and_si256(pairs, mask), _mm256_add_epi64(lower, _mm256_slli_epi64(lower, 3)));
    const long long window_size = DC_PATTERNS * DC_SECOND;
    const __m256i across = _mm256_setr_epi64x(0, window_size, 2 * window_size, 3 * window_size);
    for (int down = 0; down < 4; down++) {
        const __m256i starts = _mm256_add_epi64(DC_QUADS(rows + 4 * down * window_size), across);
        const __m256i offsets = _mm256_slli_epi64(dc_window_digits(fields, down), 4);
        _mm256_storeu_si256((__m256i *)inputs->patterns + down, _mm256_add_epi64(starts, offsets));
    }
    DC_FROM_MEMORY(inputs->patterns);
    for (int window = 0; window < DC_WINDOWS; window++) dc_prefetch(inputs->patterns[window]);
}

DC_INLINE __m256i dc_add_up_patterns(const dc_inputs *inputs) {
    __m256i sum = _mm256_setzero_si256();
    DC_UNROLLED
    for (int window = 0; window < DC_WINDOWS; window++) {
        const __m128i row = _mm_loadu_si128((const __m128i *)inputs->patterns[window]);
        sum = _mm256_add_epi16(sum, _mm256_cvtepi8_epi16(row));
        DC_IN_ORDER(sum);
    }
    return sum;
}

/* One half of the shorts, as words. */
static inline __m256i dc_widened_avx2(__m256i shorts, int half) {
    return _mm256_cvtepi16_epi32(
        half ? _mm256_extracti128_si256(shorts, 1) : _mm256_castsi256_si128(shorts));
}

static inline int32_t dc_total_avx2(__m256i words) {
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xB1)));
}

static inline __m256i dc_dot_pairs_avx2(__m256i sums, __m256i a, __m256i b) {
    sums = _mm256_add_epi32(sums, _mm256_madd_epi16(a, b));
    DC_IN_ORDER(sums);
    return sums;
}

/* Adds the dot products of two vectors of bytes with their weights, four bytes to a word. */
static inline __m256i dc_dot_bytes_avx2(__m256i sums, __m256i a, __m256i u, __m256i b, __m256i v) {
    __m256i fours = _mm256_add_epi16(_mm256_maddubs_epi16(a, u), _mm256_maddubs_epi16(b, v));
    return dc_dot_pairs_avx2(sums, fours, _mm256_set1_epi16(1));
}

/* Lane g of `totals` becomes the sum of the lanes of `groups[g]`. */
static inline void dc_sum_lanes_avx2(__m256i *totals, const __m256i *groups) {
    for (int i = 0; i < 2; i++)
        totals[i] = _mm256_add_epi32(
            _mm256_permute2x128_si256(groups[2 * i], groups[2 * i + 1], 0x21),
            _mm256_blend_epi32(groups[2 * i], groups[2 * i + 1], 0xF0));
}

#define DC_NAMED(name) dc_##name##_avx2
#define DC_TARGET
#define DC_VECTOR __m256i
#define DC_SETS 1
#define DC_OP(name) _mm256_##name
#define DC_WHOLE(name) _mm256_##name##_si256
#include "network_vectors.h"

#ifdef _MSC_VER
#define DC_TARGET
#else
#define DC_TARGET __attribute__((target("avx512f,avx512bw,avx512vnni")))
#endif

DC_TARGET static inline __m512i dc_widened_avx512(__m256i shorts, int half) {
    (void)half;
    return _mm512_cvtepi16_epi32(shorts);
}

DC_TARGET static inline int32_t dc_total_avx512(__m512i words) {
    return dc_total_avx2(
        _mm256_add_epi32(_mm512_castsi512_si256(words), _mm512_extracti64x4_epi64(words, 1)));
}

DC_TARGET static inline __m512i dc_dot_pairs_avx512(__m512i sums, __m512i a, __m512i b) {
    return _mm512_dpwssd_epi32(sums, a, b);
}

DC_TARGET static inline __m512i dc_dot_bytes_avx512(
    __m512i sums, __m512i a, __m512i u, __m512i b, __m512i v) {
    return _mm512_dpbusd_epi32(_mm512_dpbusd_epi32(sums, a, u), b, v);
}

/* The sums of neighbouring lanes: those of `a`, then those of `b`. */
DC_TARGET static inline __m512i dc_pair_lanes(__m512i a, __m512i b) {
    return _mm512_add_epi32(_mm512_shuffle_i32x4(a, b, 0x88), _mm512_shuffle_i32x4(a, b, 0xDD));
}

DC_TARGET static inline void dc_sum_lanes_avx512(__m512i *totals, const __m512i *groups) {
    *totals = dc_pair_lanes(dc_pair_lanes(groups[0], groups[1]), dc_pair_lanes(groups[2], groups[3]));
}

#define DC_NAMED(name) dc_##name##_avx512
#define DC_VECTOR __m512i
#define DC_SETS 2 /* of sums, since each dot product must wait for the one before it */
#define DC_OP(name) _mm512_##name
#define DC_WHOLE(name) _mm512_##name##_si512
#include "network_vectors.h"

static inline dc_kernel dc_choose_kernel(int may_use_avx512) {
    const dc_kernel avx2 = {"avx2", dc_evaluate_avx2, dc_arrange_avx2};
    const dc_kernel avx512 = {"avx512", dc_evaluate_avx512, dc_arrange_avx512};
    return may_use_avx512 && dc_has_avx512_vnni() ? avx512 : avx2;
}
