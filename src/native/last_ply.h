/* Counting the moves of many positions of dammen at once, for perft.
 *
 * Most have only quiet moves, or single jumps by men. Those need no branch, so the compiler
 * handles several positions with each instruction. Second passes take double jumps by men and
 * single ones by kings, and the rest is left to the generator.
 */
#ifndef DAMCORE_LAST_PLY_H
#define DAMCORE_LAST_PLY_H

#include "platform.h"

#define DC_BATCH 248 /* not a power of two, or the arrays would compete for the same cache lines */

typedef struct {
    uint64_t own[DC_BATCH], opp[DC_BATCH], kings[DC_BATCH];
    uint64_t moves[4][DC_BATCH]; /* by direction: a bit for each move */
    uint64_t is_hard[DC_BATCH];  /* all ones where `moves` does not tell */
    uint64_t king_victims[DC_BATCH];
} dc_batch;

#define DC_SHIFTED(bits, step) ((step) > 0 ? (bits) << ((step) & 63) : (bits) >> (-(step) & 63))
#define DC_IF_ANY(bits) (0 - (uint64_t)((bits) != 0))
#define DC_EACH_WAY(DO) DO(0, 5) DO(1, 6) DO(2, -5) DO(3, -6)

/* The empty squares that kings reach in one direction, and the squares that stop them. */
DC_INLINE uint64_t dc_in_range(uint64_t kings, int step, uint64_t empty) {
    const uint64_t twos = empty & DC_SHIFTED(empty, step);
    const uint64_t fours = twos & DC_SHIFTED(twos, 2 * step);
    kings |= DC_SHIFTED(kings, step) & empty;
    kings |= DC_SHIFTED(kings, 2 * step) & twos;
    kings |= DC_SHIFTED(kings, 4 * step) & fours;
    kings |= DC_SHIFTED(kings, step) & empty;
    return DC_SHIFTED(kings, step);
}

DC_INLINE void dc_mark_moves(
    dc_batch *batch, int size, uint64_t playable, uint64_t is_black, int has_kings) {
    for (int i = 0; i < size; i++) {
        const uint64_t own = batch->own[i], opp = batch->opp[i], empty = playable ^ (own | opp);
        const uint64_t kings = has_kings ? own & batch->kings[i] : 0;
        uint64_t landings = 0, can_jump = 0, hard = 0;
#define DC_LOOK(way, step) \
        const uint64_t exposed_##way = opp & DC_SHIFTED(empty, -step); \
        const uint64_t next_##way = DC_SHIFTED(own, step); \
        const uint64_t range_##way = dc_in_range(kings, step, empty); \
        landings |= DC_SHIFTED(next_##way & exposed_##way, step); \
        can_jump |= DC_SHIFTED(exposed_##way, -step); \
        hard |= range_##way & exposed_##way;
        DC_EACH_WAY(DC_LOOK)
        batch->king_victims[i] = hard;
        /* Jumping back over the same piece is not seen, because the origin is not in `empty`. */
        batch->is_hard[i] = hard = DC_IF_ANY(hard | (landings & can_jump));
        const uint64_t quiet = empty & ~DC_IF_ANY(landings);
#define DC_MARK(way, step) \
        batch->moves[way][i] = ~hard & ((next_##way & exposed_##way) \
            | (quiet & (range_##way | (next_##way & (step > 0 ? is_black : ~is_black)))));
        DC_EACH_WAY(DC_MARK)
    }
}

static inline void dc_mark_batch(dc_batch *batch, int size, uint64_t playable, int is_black) {
    uint64_t kings = 0;
    for (int i = 0; i < size; i++) kings |= batch->own[i] & batch->kings[i];
    if (kings) dc_mark_moves(batch, size, playable, DC_IF_ANY(is_black), 1);
    else dc_mark_moves(batch, size, playable, DC_IF_ANY(is_black), 0);
}

/* For positions where a king can jump. Those in which some capture may go on stay hard. */
static inline void dc_mark_king_jumps(dc_batch *batch, int size, uint64_t playable) {
    for (int i = 0; i < size; i++) {
        const uint64_t own = batch->own[i], opp = batch->opp[i], empty = playable ^ (own | opp);
        const uint64_t kings = own & batch->kings[i];
        /* A king leaves its square; to take them all away can only find too many hard ones. */
        const uint64_t open = empty | kings;
        uint64_t landings = 0, can_jump = 0, hard = 0, stops[2] = {0, 0};
#define DC_JUMP(way, step) { \
        const uint64_t exposed = opp & DC_SHIFTED(empty, -step); \
        const uint64_t by_men = DC_SHIFTED(own ^ kings, step) & exposed; \
        const uint64_t by_kings = dc_in_range(kings, step, empty) & exposed; \
        const uint64_t behind = dc_in_range(by_kings, step, empty); \
        landings |= DC_SHIFTED(by_men, step); \
        can_jump |= DC_SHIFTED(exposed, -step); \
        stops[way & 1] |= behind & empty; \
        hard |= behind & opp & DC_SHIFTED(open, -step); \
        batch->moves[way][i] = by_men | (behind & empty); }
        DC_EACH_WAY(DC_JUMP)
#define DC_TURN(way, step) \
        hard |= dc_in_range(stops[~way & 1], step, open) & opp & DC_SHIFTED(open, -step);
        DC_EACH_WAY(DC_TURN)
        batch->is_hard[i] = hard = DC_IF_ANY(hard | (landings & can_jump));
        for (int way = 0; way < 4; way++) batch->moves[way][i] &= ~hard;
    }
}

/* For a position where a man can jump twice and no king can jump: the number of its captures, or
 * 0 if one goes on to a third jump. */
static inline int dc_count_double_jumps(uint64_t own, uint64_t opp, uint64_t playable) {
    const uint64_t empty = playable ^ (own | opp);
    uint64_t landings[4], can_jump[4], goes_on = 0;
    int count = 0;
#define DC_FIRST_JUMP(way, step) \
    can_jump[way] = DC_SHIFTED(opp & DC_SHIFTED(empty, -step), -step); \
    landings[way] = DC_SHIFTED(own & can_jump[way], 2 * step);
    DC_EACH_WAY(DC_FIRST_JUMP)
    /* Any way but back, which is `way ^ 2`. */
#define DC_SECOND_JUMP(way, step) { \
    const uint64_t straight = landings[way] & can_jump[way]; \
    const uint64_t left = landings[way ^ 1] & can_jump[way]; \
    const uint64_t right = landings[way ^ 3] & can_jump[way]; \
    count += dc_popcount(straight) + dc_popcount(left) + dc_popcount(right); \
    goes_on |= DC_SHIFTED(straight | left | right, 2 * step) \
        & (can_jump[way] | can_jump[way ^ 1] | can_jump[way ^ 3]); }
    DC_EACH_WAY(DC_SECOND_JUMP)
    return goes_on ? 0 : count;
}

#endif
