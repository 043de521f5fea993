# Repetitions and draw counts inside the tree. The limits come from draws.py.
#
# Uses: scores, worker.

from libc.stdint cimport uint64_t

from damcore._core.position cimport (
    PackedMove,
    Position,
    bit,
    captured_by,
    origin_of,
    position_key,
    scrambled,
)
from native_platform cimport popcount

cdef enum:
    NO_DEADLINE = 1 << 20


cdef inline int lone_king_limit(const DrawLimits* limits, const Position* position) noexcept nogil:
    """The plies that this material has before it is drawn, or NO_DEADLINE."""
    cdef int attackers, limit
    if not (position.own & position.kings and position.opp & position.kings):
        return NO_DEADLINE
    if position.own & (position.own - 1) and position.opp & (position.opp - 1):
        return NO_DEADLINE
    if limits.lone_king_needs_no_men and position.kings != position.own | position.opp:
        return NO_DEADLINE
    attackers = popcount(position.own | position.opp) - 1
    limit = limits.lone_king[attackers] if attackers <= 3 else 0
    return limit if limit else NO_DEADLINE


cdef inline void advance_counts(
    const Job* job, const Frame* frame, PackedMove move, Frame* child, int child_ply
) noexcept nogil:
    cdef int limit
    if not captured_by(move) and frame.position.kings & bit(origin_of(move)):
        child.king_moves = frame.king_moves + 1
        child.deadline = frame.deadline
    else:
        child.king_moves = 0
        limit = lone_king_limit(&job.limits, &child.position)
        child.deadline = min(frame.deadline, child_ply + limit)
        if job.limits.lone_king_restarts and frame.deadline < NO_DEADLINE:
            if limit != lone_king_limit(&job.limits, &frame.position):
                child.deadline = child_ply + limit


cdef inline void start_counts(const Job* job, Frame* root) noexcept nogil:
    root.king_moves = job.king_moves_played
    root.deadline = min(
        job.lone_king_left if job.lone_king_left else NO_DEADLINE,
        lone_king_limit(&job.limits, &root.position),
    )


cdef inline int plies_left(const Job* job, const Frame* frame, int ply) noexcept nogil:
    """Until the first count draws, if nothing but king moves follows."""
    return min(frame.deadline - ply, job.limits.king_moves - frame.king_moves)


cdef inline bint king_moves_run_short(const Job* job, const Frame* frame) noexcept nogil:
    return 2 * frame.king_moves > job.limits.king_moves


cdef inline bint is_kings_against_one(const Frame* frame) noexcept nogil:
    """In dammen, up to three. Only a trap wins that, which a search finds and a network cannot."""
    cdef const Position* position = &frame.position
    return (
        frame.deadline < NO_DEADLINE and not position.switches
        and position.kings == position.own | position.opp
    )


cdef inline int faded(const Job* job, const Frame* frame, int score) noexcept nogil:
    """A lead fades as the draw nears, which makes the leader move a man in time."""
    cdef int limit = job.limits.king_moves
    if king_moves_run_short(job, frame):
        return score * 2 * (limit - frame.king_moves) // limit
    return score


cdef inline uint64_t history_salt(const Worker* worker, const Frame* frame, int ply) noexcept nogil:
    """Keeps apart the table entries of equal positions whose past gives them different values."""
    cdef const Job* job = worker.job
    cdef uint64_t counts = worker.table_pieces << 1
    if frame.deadline < NO_DEADLINE:
        counts |= <uint64_t>(frame.deadline - ply) << 8
    if king_moves_run_short(job, frame):
        counts |= <uint64_t>frame.king_moves << 16
    # Only an unbroken run of king moves from the root can reach a position of the game.
    return (
        job.rules_salt ^ scrambled(counts) ^ (job.repetition_salt if frame.king_moves >= ply else 0)
    )


cdef inline bint outlives_counts(
    const Job* job, const Frame* frame, int ply, int score
) noexcept nogil:
    """Whether a remembered forced result may lie beyond a count that its key leaves out."""
    return (
        is_proven(score) and frame.king_moves > 0 and not king_moves_run_short(job, frame)
        and plies_to_end(score) - ply > job.limits.king_moves - frame.king_moves
    )


cdef bint repeats(const Worker* worker, int ply, bint is_proof) noexcept nogil:
    """A third occurrence, or a second within the tree: what was forced once can be forced again."""
    cdef const Job* job = worker.job
    cdef uint64_t key = worker.frames[ply].key
    cdef int oldest = max(ply - worker.frames[ply].king_moves, -job.history_length)
    cdef int earlier = ply - 4, in_tree = 0, in_game = 0
    while earlier >= oldest:
        if earlier >= 0:
            in_tree += worker.frames[earlier].key == key
        else:
            in_game += job.history[job.history_length + earlier] == key
        earlier -= 2
    if is_proof:
        # A shortest win has no cycle, and draws that depend on the path could hide it.
        return in_game > 0 and in_game + in_tree >= 2
    return in_tree > 0 or in_game >= 2


cdef uint64_t salt_of_repeated_positions(const Job* job) noexcept nogil:
    cdef uint64_t salt = 0, root_key = position_key(&job.root)
    cdef int i, j
    for i in range(job.history_length):
        if job.history[i] == root_key:
            salt += scrambled(root_key)
        for j in range(i):
            if job.history[i] == job.history[j]:
                salt += scrambled(job.history[i])
    return salt
