# The order in which moves are tried.
#
# Uses: worker.

from libc.stdint cimport UINT32_MAX, int16_t, uint32_t

from damcore._core.movelist cimport MoveList
from damcore._core.position cimport MOVE_ENDS, PackedMove, Position, bit, origin_of, target_of

cdef enum:
    MAX_HISTORY_SCORE = 8192
    MAX_HISTORY_BONUS = 2500
    KILLER_BONUS = 1200
    PICKED = 1 << 30  # above every rank


cdef inline int kind_of_step(PackedMove move) noexcept nogil:
    return 2 + 2 * origin_of(move) + ((origin_of(move) ^ target_of(move)) & 1)


cdef inline int kind_of(const Position* position, PackedMove move) noexcept nogil:
    """A small number, never 0, for a quiet move: a man's origin and turn, or a king's target."""
    if position.kings & bit(origin_of(move)):
        return 128 + target_of(move)
    return kind_of_step(move)


cdef inline bint move_to_front(MoveList* moves, int ends) noexcept nogil:
    cdef int i
    if ends:
        for i in range(moves.count):
            if moves.moves[i] & MOVE_ENDS == <PackedMove>ends:
                moves.moves[0], moves.moves[i] = moves.moves[i], moves.moves[0]
                return True
    return False


cdef inline void rank_quiet_moves(const Worker* worker, Frame* frame, int first) noexcept nogil:
    """`first` is 1 if the table's move is in front already, and else 0."""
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
    for i in range(RANKS_AT_ONCE):
        frame.ranks[frame.moves.count + i] = PICKED
    frame.ranks[0] = PICKED if first else frame.ranks[0]
    frame.last_picked = PICKED


cdef inline void pick_next_quiet_move(Frame* frame, int index) noexcept nogil:
    """The highest rank below the last one: most nodes never get to their second move.

    A whole block takes a few vector instructions, and no branch that could be mispredicted.
    """
    cdef uint32_t limit = frame.last_picked - 1, gap = UINT32_MAX
    cdef const int* block = frame.ranks
    cdef int i
    while True:
        for i in range(RANKS_AT_ONCE):
            gap = min(gap, limit - <uint32_t>block[i])  # above the limit, it wraps round
        block += RANKS_AT_ONCE
        if block >= frame.ranks + frame.moves.count:
            break
    frame.picked_ranks[index] = frame.last_picked = limit - gap
    frame.moves.moves[index] = frame.last_picked & MOVE_ENDS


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
