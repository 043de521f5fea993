/* The kernel for x86 vectors of the size that network_x86.h has set. It says the same as
 * network_plain.h, but the sums stay in registers from their update to the second layer.
 */

#define DC_SHORTS ((int)sizeof(DC_VECTOR) / 2)
#define DC_WORDS ((int)sizeof(DC_VECTOR) / 4)
#define DC_TILE_PAIRS (DC_SHORTS / 8 * 2) /* vectors of each half that fit the registers at once */
#define DC_LOAD(address) DC_WHOLE(loadu)((const DC_VECTOR *)(address))
#define DC_STORE(address, value) DC_WHOLE(storeu)((DC_VECTOR *)(address), value)
#define DC_ZERO DC_WHOLE(setzero)()

/* Rounded products. A negative `second` gives a negative one, which packing makes zero. */
DC_TARGET DC_INLINE DC_VECTOR DC_NAMED(products)(DC_VECTOR first, DC_VECTOR second) {
    const DC_VECTOR one = DC_OP(set1_epi16)(DC_FIRST_ONE);
    first = DC_OP(max_epi16)(DC_OP(min_epi16)(first, one), DC_ZERO);
    return DC_OP(mulhrs_epi16)(DC_OP(slli_epi16)(first, 6), DC_OP(min_epi16)(second, one));
}

DC_TARGET DC_INLINE DC_VECTOR DC_NAMED(clamp_hidden)(DC_VECTOR values) {
    return DC_OP(min_epi32)(DC_OP(max_epi32)(values, DC_ZERO), DC_OP(set1_epi32)(DC_HIDDEN_ONE));
}

/* Updates `pairs` vectors of each half from column `first` on, and adds them into `groups`. */
DC_TARGET DC_INLINE void DC_NAMED(tile)(
    const dc_head *head, int16_t *sums, const dc_inputs *inputs, int half, int first, int pairs,
    DC_VECTOR *groups) {
    const DC_VECTOR *weights = (const DC_VECTOR *)(head->second_weights + DC_SECOND * first);
    DC_VECTOR tile[2 * DC_TILE_PAIRS];
#define DC_COLUMN(i) (first + (i) % 2 * half + (i) / 2 * DC_SHORTS)
    for (int i = 0; i < 2 * pairs; i++) tile[i] = DC_LOAD(sums + DC_COLUMN(i));
    for (int k = 0; k < inputs->changes; k++) {
        const int16_t *added = inputs->added[k], *removed = inputs->removed[k];
        for (int i = 0; i < 2 * pairs; i++)
            tile[i] = DC_OP(sub_epi16)(
                DC_OP(add_epi16)(tile[i], DC_LOAD(added + DC_COLUMN(i))),
                DC_LOAD(removed + DC_COLUMN(i)));
    }
    for (int i = 0; i < 2 * pairs; i++) DC_STORE(sums + DC_COLUMN(i), tile[i]);
#undef DC_COLUMN
    for (int i = 0; i < 2 * pairs; i += 4, weights += 16) {
        const DC_VECTOR bytes = DC_OP(packus_epi16)(
            DC_NAMED(products)(tile[i], tile[i + 1]), DC_NAMED(products)(tile[i + 2], tile[i + 3]));
        const DC_VECTOR rotated[4] = {
            bytes, DC_OP(shuffle_epi32)(bytes, 0x39), DC_OP(shuffle_epi32)(bytes, 0x4E),
            DC_OP(shuffle_epi32)(bytes, 0x93)};
        for (int turn = 0; turn < 2; turn++)
            for (int g = 0; g < 4; g++) {
                DC_VECTOR *group = &groups[4 * (turn % DC_SETS) + g];
                *group = DC_NAMED(dot_bytes)(
                    *group, rotated[2 * turn], DC_LOAD(weights + 8 * turn + g),
                    rotated[2 * turn + 1], DC_LOAD(weights + 8 * turn + 4 + g));
            }
    }
}

DC_TARGET DC_INLINE int32_t DC_NAMED(last_layers)(const dc_head *head, const DC_VECTOR *second) {
    enum { VECTORS = DC_THIRD / DC_WORDS, SETS = DC_SETS * DC_SETS };
    int32_t parts[DC_SECOND]; /* the positive part in the low half, the negative in the high */
    DC_VECTOR third[SETS][VECTORS], output = DC_ZERO;
    for (int j = 0; j < DC_SECOND / DC_WORDS; j++) {
        DC_VECTOR sum = DC_OP(add_epi32)(second[j], DC_LOAD(head->second_bias + j * DC_WORDS));
        DC_VECTOR negative = DC_NAMED(clamp_hidden)(DC_OP(sub_epi32)(DC_ZERO, sum));
        DC_STORE(
            parts + j * DC_WORDS,
            DC_WHOLE(or)(DC_NAMED(clamp_hidden)(sum), DC_OP(slli_epi32)(negative, 16)));
    }
    DC_FROM_MEMORY(parts);
    for (int set = 0; set < SETS; set++)
        for (int k = 0; k < VECTORS; k++)
            third[set][k] = set ? DC_ZERO : DC_LOAD(head->third_bias + k * DC_WORDS);
    /* No index of `third` may depend on `j`, or a compiler keeps it in memory. */
    DC_UNROLLED
    for (int j = 0; j < DC_SECOND; j += SETS)
        for (int set = 0; set < SETS; set++)
            for (int k = 0; k < VECTORS; k++)
                third[set][k] = DC_NAMED(dot_pairs)(
                    third[set][k], DC_OP(set1_epi32)(parts[j + set]),
                    DC_LOAD(head->third_weights + ((j + set) * DC_THIRD + k * DC_WORDS) * 2));
    for (int k = 0; k < VECTORS; k++) {
        DC_VECTOR sum = third[0][k];
        for (int set = 1; set < SETS; set++) sum = DC_OP(add_epi32)(sum, third[set][k]);
        sum = DC_NAMED(clamp_hidden)(DC_OP(srai_epi32)(sum, DC_THIRD_SHIFT));
        output = DC_OP(add_epi32)(
            output, DC_OP(mullo_epi32)(sum, DC_LOAD(head->output_weights + k * DC_WORDS)));
    }
    return DC_NAMED(total)(output);
}

DC_TARGET DC_INLINE int32_t DC_NAMED(evaluate_in_tiles)(
    const dc_head *head, int16_t *sums, const dc_inputs *inputs, int half, int pairs) {
    /* Not by a loop, which GCC turns into a slow `memset`. */
    DC_VECTOR groups[8] = {DC_ZERO, DC_ZERO, DC_ZERO, DC_ZERO, DC_ZERO, DC_ZERO, DC_ZERO, DC_ZERO};
    DC_VECTOR second[DC_SECOND / DC_WORDS];
    for (int first = 0; first < half; first += pairs * DC_SHORTS)
        DC_NAMED(tile)(head, sums, inputs, half, first, pairs, groups);
    for (int g = 4; g < 4 * DC_SETS; g++)
        groups[g - 4] = DC_OP(add_epi32)(groups[g - 4], groups[g]);
    DC_NAMED(sum_lanes)(second, groups);
    const __m256i pattern_sums = dc_add_up_patterns(inputs);
    for (int j = 0; j < DC_SECOND / DC_WORDS; j++) {
        DC_VECTOR patterns = DC_NAMED(widened)(pattern_sums, j);
        second[j] = DC_OP(add_epi32)(second[j], DC_OP(slli_epi32)(patterns, DC_PATTERN_SHIFT));
    }
    return DC_NAMED(last_layers)(head, second);
}

/* The shipped widths get their own copies, in which the compiler unrolls every loop. */
DC_TARGET static int32_t DC_NAMED(evaluate)(
    const dc_head *head, int16_t *sums, const dc_inputs *inputs, int width) {
    if (width == 512) return DC_NAMED(evaluate_in_tiles)(head, sums, inputs, 256, DC_TILE_PAIRS);
    if (width == 256) return DC_NAMED(evaluate_in_tiles)(head, sums, inputs, 128, 4);
    return DC_NAMED(evaluate_in_tiles)(head, sums, inputs, width / 2, 64 / DC_SHORTS);
}

static void DC_NAMED(arrange)(int8_t *arranged, const int8_t *stored, int width) {
    dc_arrange_for(arranged, stored, width, sizeof(DC_VECTOR));
}

#undef DC_SHORTS
#undef DC_WORDS
#undef DC_TILE_PAIRS
#undef DC_LOAD
#undef DC_STORE
#undef DC_ZERO
#undef DC_NAMED
#undef DC_TARGET
#undef DC_VECTOR
#undef DC_OP
#undef DC_WHOLE
#undef DC_SETS
