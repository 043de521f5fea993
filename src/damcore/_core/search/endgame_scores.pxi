# What the endgame tables mean for a search, in which the draw counts apply.
#
# Only counts that are already running can cut a win off. With four pieces no win is longer than a
# count that starts on the way, which the tests and bench/endgame_tables.py check.
#
# Uses: counts, endgames, evaluation, pages, scores, worker.

from native_platform cimport popcount

cdef enum:
    # A win in theory that is not proven in play scores this, give or take half.
    THEORETICAL = 6000
    # Reading a page takes as long as some 250 nodes.
    NODES_PER_LOAD = 3000
    FREE_LOADS = 16
    TOO_SLOW = 17  # the most that is left of a win that a lone-king count will cut off


cdef inline bint may_be_in_tables(const Worker* worker, const Frame* frame) noexcept nogil:
    return popcount(frame.position.own | frame.position.opp) <= worker.table_pieces


cdef inline int theory_of(
    Worker* worker, const Frame* frame, bint is_leaf, bint on_best_line
) noexcept nogil:
    """Of a quiet position. Where the root has more pieces than the tables, reading is rationed."""
    return quiet_table_score(
        &worker.prober, &frame.position,
        on_best_line or may_be_in_tables(worker, worker.frames) or not is_leaf
        and worker.prober.cache.loads < FREE_LOADS + worker.nodes // NODES_PER_LOAD,
    )


cdef bint theory_holds(
    const Job* job, const Frame* frame, int ply, int theory, int* score
) noexcept nogil:
    """Whether a table's score settles this position in play. If so, sets the score."""
    cdef int plies = plies_to_end(theory), sign = (theory > 0) - (theory < 0)
    if theory == 0:
        score[0] = 0
    elif theory == NOT_IN_TABLES or plies >= FAR:
        return False
    elif plies > frame.deadline - ply:
        if job.limits.lone_king_restarts and popcount(frame.position.own | frame.position.opp) > 2:
            return False  # a capture on the way may end the count, or start a fresh one
        # A draw, since nothing restarts this count; but the opponent may yet go wrong.
        score[0] = sign * max(1, TOO_SLOW - (plies - frame.deadline + ply) // 2)
    elif plies > plies_left(job, frame, ply) or job.repetition_salt and frame.king_moves >= ply:
        return False
    else:
        score[0] = theory - sign * ply
    return True


cdef int endgame_leaf_score(
    Worker* worker, const Frame* frame, int ply, bint on_best_line
) noexcept nogil:
    """For a quiet position with few pieces."""
    cdef int theory = theory_of(worker, frame, True, on_best_line), score, progress
    if theory_holds(worker.job, frame, ply, theory, &score):
        return score
    score = evaluate(&worker.evaluator, &frame.position, frame.key)
    if theory != NOT_IN_TABLES:
        progress = score if theory > 0 else -score
        if plies_to_end(theory) < FAR:
            progress = THEORETICAL // 2 - plies_to_end(theory)
        progress = max(-THEORETICAL // 2, min(THEORETICAL // 2, progress))
        score = THEORETICAL + progress if theory > 0 else -THEORETICAL - progress
    return faded(worker.job, frame, score)


cdef bint tables_answer(
    Worker* worker, const Frame* frame, int ply, int alpha, int beta, int* score
) noexcept nogil:
    """Whether a quiet position with few pieces needs no search. If so, sets the score."""
    cdef int theory = theory_of(worker, frame, False, beta - alpha > 1)
    if theory_holds(worker.job, frame, ply, theory, score):
        return True
    if theory == NOT_IN_TABLES or king_moves_run_short(worker.job, frame):
        return False
    # Only a bound, so that the search goes on for a proof where that could matter.
    score[0] = THEORETICAL // 2 if theory > 0 else -THEORETICAL // 2
    return score[0] >= beta if theory > 0 else score[0] <= alpha
