# Walking the tree: what the search, the hunt for combinations and the proof have in common.
#
# Uses: _movegen, counts, evaluation, ordering, scores, worker.

from damcore._core.position cimport PackedMove, captured_by, position_key
from native_platform cimport likely, prefetch

cdef enum:
    MANY_CAPTURES = 32  # finding so many takes as long as many nodes


cdef void make_any_move(Worker* worker, Frame* frame, int ply, PackedMove move) noexcept nogil:
    cdef Frame* child = frame + 1
    child.must_capture = play_move(&frame.position, move, &child.position)
    child.kind_played = 0 if captured_by(move) else kind_of(&frame.position, move)
    advance_counts(worker.job, frame, move, child, ply + 1)


cdef inline Frame* make_move(Worker* worker, Frame* frame, int ply, PackedMove move) noexcept nogil:
    cdef Frame* child = frame + 1
    worker.nodes += 1
    worker.deepest_ply = max(worker.deepest_ply, ply + 1)
    if likely(not (frame.position.kings | frame.position.switches)):
        # Dammen with men alone: no draw count can start, and nothing needs a branch.
        child.must_capture = play_among_men(&frame.position, move, &child.position)
        child.kind_played = (captured_by(move) == 0) * kind_of_step(move)
        child.king_moves, child.deadline = 0, frame.deadline
    else:
        make_any_move(worker, frame, ply, move)
    child.key = position_key(&child.position)
    prefetch(cached_score(&worker.evaluator, child.key))
    child.is_extended = frame.is_extended
    return child


cdef inline void set_table_key(const Worker* worker, Frame* frame, int ply) noexcept nogil:
    frame.table_key = frame.key ^ history_salt(worker, frame, ply)


cdef inline void generate_frame_captures(Worker* worker, Frame* frame) noexcept nogil:
    generate_captures(&frame.position, &frame.moves)
    if frame.moves.count > MANY_CAPTURES:
        worker.next_poll = 0


cdef inline void generate_frame_moves(Worker* worker, Frame* frame) noexcept nogil:
    if frame.must_capture:
        generate_frame_captures(worker, frame)
    else:
        generate_quiet_moves(&frame.position, &frame.moves)


cdef inline bint has_ended(
    const Worker* worker, const Frame* frame, int ply, int* score, bint is_proof
) noexcept nogil:
    """Whether the rules end the game here. If so, sets the score."""
    score[0] = 0
    if not frame.must_capture and not has_quiet_move(&frame.position):
        score[0] = score_without_moves(&frame.position, ply)
        return True
    if frame.deadline <= ply or ply >= MAX_PLY:
        return True
    return frame.king_moves >= 4 and (
        frame.king_moves >= worker.job.limits.king_moves or repeats(worker, ply, is_proof)
    )


cdef inline bint is_over(
    Worker* worker, Frame* frame, int ply, int* score, bint is_proof
) noexcept nogil:
    """As `has_ended`, or the search must stop."""
    frame.line.length = 0
    if worker.nodes >= worker.next_poll:
        poll(worker)
        if worker.stopped:
            score[0] = 0
            return True
    return has_ended(worker, frame, ply, score, is_proof)
