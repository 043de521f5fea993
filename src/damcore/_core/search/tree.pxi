# Walking the tree: what the search, the hunt for combinations and the proof have in common.
#
# Uses: _movegen, counts, ordering, scores, worker.

from damcore._core.position cimport PackedMove, captured_by, position_key

cdef enum:
    MANY_CAPTURES = 32  # finding so many takes as long as many nodes


cdef inline Frame* make_move(Worker* worker, Frame* frame, int ply, PackedMove move) noexcept nogil:
    cdef Frame* child = frame + 1
    worker.nodes += 1
    worker.deepest_ply = max(worker.deepest_ply, ply + 1)
    child.must_capture = play_move(&frame.position, move, &child.position)
    child.kind_played = 0 if captured_by(move) else kind_of(&frame.position, move)
    child.is_extended = frame.is_extended
    advance_counts(worker.job, frame, move, child, ply + 1)
    return child


cdef inline void set_keys(const Worker* worker, Frame* frame, int ply) noexcept nogil:
    frame.key = position_key(&frame.position)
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
