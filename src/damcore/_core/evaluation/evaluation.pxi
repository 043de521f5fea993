# The worth of a quiet position. The search knows only `Evaluator` and `evaluate`.
#
# Uses: network, scores.

from libc.stdint cimport int16_t, uint16_t, uint64_t

from damcore._core.position cimport BLACK, NO_MOVES_WINS, SHORT_KINGS, Bitboard, Position
from native_platform cimport popcount

cdef enum:
    FLYING_KING = 3 * MAN
    SHORT_KING = 3 * MAN // 2
    PER_ROW_ADVANCED = 4
    IN_THE_CENTRE = 8
    CACHED_SCORES = 1 << 16  # a larger cache hits more often, but is too slow to reach


cdef struct Evaluator:
    const Weights* weights  # NULL for the simple evaluation, with which training starts
    Accumulator accumulators[2]  # by side to move
    uint64_t cache[CACHED_SCORES]  # the high 48 bits of a key, and the network's score


cdef void use_weights(Evaluator* evaluator, const Weights* weights) noexcept nogil:
    """For an evaluator whose cache is all zeros."""
    evaluator.weights = weights
    if weights != NULL:
        reset_accumulator(&evaluator.accumulators[0], weights)
        reset_accumulator(&evaluator.accumulators[1], weights)


cdef inline int row_total(Bitboard men) noexcept nogil:
    """The sum of the rows of these men, counted from Black's side, one binary digit at a time."""
    return (
        popcount(men & 0x3E07C0F81F03E0ULL) + 2 * popcount(men & 0x0007FE001FF800ULL)
        + 4 * popcount(men & 0x0007FEFFC00000ULL) + 8 * popcount(men & 0x3FF00000000000ULL)
    )


cdef inline int simple_evaluation(const Position* position) noexcept nogil:
    """Material, advancement and centre."""
    cdef Bitboard own = position.own & ~position.kings, opp = position.opp & ~position.kings
    cdef Bitboard centre = 0x1CE39C738E71CEULL  # the six middle files
    cdef int king = SHORT_KING if position.switches & SHORT_KINGS else FLYING_KING
    cdef int kings = popcount(position.own ^ own) - popcount(position.opp ^ opp)
    # A black man has come `row` rows and a white one 9 - row.
    cdef Bitboard white = opp if position.side == BLACK else own
    cdef int black_lead = row_total(own | opp) - 9 * popcount(white)
    return (
        MAN * (popcount(own) - popcount(opp)) + king * kings
        + PER_ROW_ADVANCED * (black_lead if position.side == BLACK else -black_lead)
        + IN_THE_CENTRE * (popcount(own & centre) - popcount(opp & centre))
    )


cdef inline int within_limits(int score) noexcept nogil:
    return max(-MAX_EVALUATION, min(MAX_EVALUATION, score))


cdef inline uint64_t* cached_score(Evaluator* evaluator, uint64_t key) noexcept nogil:
    return &evaluator.cache[key % CACHED_SCORES]


cdef inline int evaluate(
    Evaluator* evaluator, const Position* position, uint64_t key
) noexcept nogil:
    if evaluator.weights == NULL:
        return within_limits(
            simple_evaluation(position) * (-1 if position.switches & NO_MOVES_WINS else 1)
        )
    cdef uint64_t* slot = cached_score(evaluator, key)
    if (slot[0] ^ key) >> 16:
        slot[0] = key >> 16 << 16 | <uint16_t>within_limits(
            network_evaluation(&evaluator.accumulators[position.side], evaluator.weights, position)
        )
    return <int16_t>slot[0]
