# The order in which moves are tried.
#
# Uses: worker.

from libc.stdint cimport int16_t

from damcore._core.movelist cimport MoveList
from damcore._core.position cimport MOVE_ENDS, PackedMove, Position, bit, origin_of, target_of

cdef enum:
    MAX_HISTORY_SCORE = 8192
    MAX_HISTORY_BONUS = 2500
    KILLER_BONUS = 1200


cdef inline int kind_of(const Position* position, PackedMove move) noexcept nogil:
    """A small number, never 0, for a quiet move: a man's origin and turn, or a king's target."""
    if position.kings & bit(origin_of(move)):
        return 128 + target_of(move)
    return 2 + 2 * origin_of(move) + ((origin_of(move) ^ target_of(move)) & 1)


cdef inline bint move_to_front(MoveList* moves, int ends) noexcept nogil:
    cdef int i
    if ends:
        for i in range(moves.count):
            if moves.moves[i] & MOVE_ENDS == <PackedMove>ends:
                moves.moves[0], moves.moves[i] = moves.moves[i], moves.moves[0]
                return True
    return False


cdef inline void rank_quiet_moves(const Worker* worker, Frame* frame, int first) noexcept nogil:
    cdef const int16_t* history = worker.history[frame.position.side]
    cdef const int16_t* replies = worker.replies[frame.position.side][frame.kind_played]
    cdef PackedMove move
    cdef int i, kind, rank
    for i in range(first, frame.moves.count):
        move = frame.moves.moves[i]
        kind = kind_of(&frame.position, move)
        rank = history[kind] + replies[kind] + KILLER_BONUS * (move == <PackedMove>frame.killer)
        # The move rides in the low bits, so that picking the best is a plain maximum.
        frame.ranks[i] = rank * (MOVE_ENDS + 1) + <int>move


cdef inline void pick_next_quiet_move(Frame* frame, int index) noexcept nogil:
    """Selection sort, one step at a time: most nodes never get to their second move."""
    cdef int best = frame.ranks[index], i, other
    for i in range(index + 1, frame.moves.count):
        other = frame.ranks[i]
        frame.ranks[i] = min(best, other)
        best = max(best, other)
    frame.ranks[index] = best
    frame.moves.moves[index] = best & MOVE_ENDS


cdef inline void nudge(int16_t* score, int bonus) noexcept nogil:
    """Move towards the limit on the side of the bonus, more slowly when near it."""
    score[0] += bonus - score[0] * (bonus if bonus > 0 else -bonus) // MAX_HISTORY_SCORE


cdef inline void reward_refutation(
    Worker* worker, Frame* frame, int index, int depth
) noexcept nogil:
    """The quiet move at `index` was good enough, and those before it were not."""
    cdef int16_t* history = worker.history[frame.position.side]
    cdef int16_t* replies = worker.replies[frame.position.side][frame.kind_played]
    cdef int bonus = min(worker.margins.history_bonus * depth, MAX_HISTORY_BONUS), i, kind
    frame.killer = <int>frame.moves.moves[index]
    for i in range(index + 1):
        kind = kind_of(&frame.position, frame.moves.moves[i])
        nudge(&history[kind], bonus if i == index else -bonus)
        nudge(&replies[kind], bonus if i == index else -bonus)
