# How much of the tree may be left out. Margins are in score units, for each ply of depth.
#
# Uses: transpositions, worker.

from damcore._core.position cimport MOVE_ENDS
from native_platform cimport highest_bit, popcount

cdef enum:
    # With fewer pieces, tempo and blockade decide, which a static score does not show.
    GUESSING_PIECES = 7
    STANDING_DEPTH = 6
    STANDING_MARGIN = 45
    FUTILE_DEPTH = 3
    FUTILE_MARGIN = 35
    PROBCUT_DEPTH = 3
    PROBCUT_MARGIN = 24
    HOPELESS_DEPTH = 4
    HOPELESS_MARGIN = 22
    RANK_PER_PERCENT = 40  # a move with a good history is reduced less


cdef inline bint may_guess(const Frame* frame) noexcept nogil:
    return (
        not frame.must_capture
        and popcount(frame.position.own | frame.position.opp) >= GUESSING_PIECES
    )


cdef inline bint is_futile(const Frame* frame, int depth, int alpha) noexcept nogil:
    """Whether the quiet move just made is too late to help. A sacrifice never is."""
    return (
        depth <= FUTILE_DEPTH and frame.evaluation != NO_EVALUATION and not frame[1].must_capture
        and frame.evaluation + FUTILE_MARGIN * depth <= alpha
    )


cdef inline int log2_sixteenths(int value) noexcept nogil:
    """In integers, so that every build searches the same tree."""
    cdef int whole = highest_bit(value)
    return 16 * whole + (16 * value >> whole) - 16


cdef inline int late_move_reduction(
    const Frame* frame, int ply, int depth, int index, int alpha, int beta
) noexcept nogil:
    cdef int percent = log2_sixteenths(depth) * log2_sixteenths(index + 1) * 100 // 650 + 44
    if beta - alpha > 1:
        percent -= 100
    if ply:  # the root's moves have no rank
        percent -= frame.ranks[index] // (MOVE_ENDS + 1) // RANK_PER_PERCENT
    if frame.evaluation != NO_EVALUATION:
        percent += max(-100, min(200, (alpha - frame.evaluation) * 6 // 5))
    return max(0, min(percent // 100, depth - 1))
