# How much of the tree may be left out. margins.pxi has the numbers that can be tuned.
#
# Uses: _movegen, margins, scores, worker.

from damcore._core.position cimport (
    MOVE_ENDS,
    NO_MOVES_WINS,
    SHORT_KINGS,
    Position,
    empty_squares,
    neighbours,
)
from native_platform cimport highest_bit, popcount

cdef enum:
    # With fewer pieces, tempo and blockade decide, which a static score does not show.
    GUESSING_PIECES = 7
    STANDING_DEPTH = 6
    FUTILE_DEPTH = 3
    PROBCUT_DEPTH = 3
    HOPELESS_DEPTH = 3
    UNGUIDED_DEPTH = 5


cdef inline bint may_guess(const Frame* frame) noexcept nogil:
    return (
        not frame.must_capture
        and popcount(frame.position.own | frame.position.opp) >= GUESSING_PIECES
    )


cdef inline int material_lead(const Position* position) noexcept nogil:
    if position.switches & NO_MOVES_WINS:
        return 0
    cdef int crown = 1 if position.switches & SHORT_KINGS else 2
    cdef int kings = 2 * popcount(position.own & position.kings) - popcount(position.kings)
    return popcount(position.own) - popcount(position.opp) + crown * kings


cdef inline bint is_doubtful(const Frame* frame) noexcept nogil:
    """A good score for a side that is far behind against a king: the network expects to trap it.

    Games seldom show that, so it can be wrong by several men, and only a search can tell.
    """
    return (
        frame.position.opp & frame.position.kings and frame.evaluation > -LOGIT
        and material_lead(&frame.position) <= -2
    )


cdef inline int pieces_missing(const Frame* frame) noexcept nogil:
    return 24 - popcount(frame.position.own | frame.position.opp)


cdef inline int contact(const Position* position) noexcept nogil:
    return popcount(neighbours(position.own) & neighbours(position.opp) & empty_squares(position))


cdef inline bint is_threatened(const Position* position) noexcept nogil:
    cdef Position passed = position[0]
    passed.own, passed.opp, passed.side = position.opp, position.own, position.side ^ 1
    return has_capture(&passed)


cdef inline int margin_scale(const Margins* margins, const Frame* frame, int beta) noexcept nogil:
    """In 128ths."""
    return max(
        32,
        128 + (margins.growth_in_ending * pieces_missing(frame) >> 4)
        + (margins.growth_by_lead * min(max(beta, -beta), 512) >> 8)
        + (margins.growth_by_contact * (contact(&frame.position) - 5) >> 2)
        + margins.growth_by_threat * is_threatened(&frame.position),
    )


cdef inline int margin_of(const Frame* frame, int base, int per_ply, int depth) noexcept nogil:
    return max(0, base + per_ply * depth) * frame.margin_scale >> 7


cdef inline int most_after_quiet_move(
    const Margins* margins, const Frame* frame, int depth
) noexcept nogil:
    """What the quiet move just made can be worth, as far as can be guessed. Not for a sacrifice."""
    if depth > FUTILE_DEPTH or frame.evaluation == NO_EVALUATION or frame[1].must_capture:
        return UNBOUNDED
    return frame.evaluation + margin_of(frame, margins.futile_base, margins.futile_per_ply, depth)


cdef inline int log2_sixteenths(int value) noexcept nogil:
    """In integers, so that every build searches the same tree."""
    cdef int whole = highest_bit(value)
    return 16 * whole + (16 * value >> whole) - 16


cdef inline int late_move_reduction(
    const Margins* margins, const Frame* frame, int ply, int depth, int index, int alpha, int beta
) noexcept nogil:
    cdef int percent = (
        margins.reduction_base
        + (margins.reduction_growth * log2_sixteenths(depth) * log2_sixteenths(index + 1) >> 8)
        + margins.reduction_of_sacrifice * frame[1].must_capture
        + (margins.reduction_in_ending * pieces_missing(frame) >> 4)
    )
    if beta - alpha > 1:
        percent -= margins.reduction_on_best_line
    if ply:  # the root's moves have no rank
        percent -= frame.picked_ranks[index] // (MOVE_ENDS + 1) * margins.reduction_by_history >> 12
    else:
        percent -= margins.reduction_at_root
    if frame.evaluation != NO_EVALUATION:
        percent += max(
            -100, min(200, (alpha - frame.evaluation) * margins.reduction_by_deficit >> 7)
        )
    return max(0, min(percent // 100, depth - 1))
