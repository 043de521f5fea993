# Principal variation search. Scores are fail-soft, and meaningless once `worker.stopped` is set.
#
# Uses: _movegen, combinations, counts, endgame_scores, evaluation, margins, memory, ordering,
# pruning, scores, sharing, transpositions, tree, worker.

from libc.stdint cimport uint64_t

from damcore._core.position cimport MOVE_ENDS, PackedMove, bit
from native_platform cimport lowest_bit


cdef inline int static_score(
    Worker* worker, const Frame* frame, int ply, bint on_best_line
) noexcept nogil:
    if may_be_in_tables(worker, frame):
        return endgame_leaf_score(worker, frame, ply, on_best_line)
    cdef int score = evaluate(&worker.evaluator, &frame.position, frame.key)
    return faded(worker.job, frame, score // 4 if is_kings_against_one(frame) else score)


cdef inline int leaf_score(
    Worker* worker, Frame* frame, int ply, int alpha, int beta
) noexcept nogil:
    """Of a quiet position. Whether a threat can be met is better tried than guessed."""
    cdef int score = static_score(worker, frame, ply, beta - alpha > 1)
    cdef int reach = worker.margins.threat_reach
    if (
        frame.is_extended or not alpha - reach < score < beta + reach
        or not may_guess(frame) or not is_threatened(&frame.position)
    ):
        return score
    frame.is_extended = True
    set_table_key(worker, frame, ply)
    score = search(worker, frame, ply, 1, alpha, beta)
    frame.is_extended = False
    return score


cdef int resolve_captures(
    Worker* worker, Frame* frame, int ply, int alpha, int beta
) noexcept nogil:
    """The score of a leaf. Capturing is compulsory, so there is no standing pat before one."""
    cdef int best = -UNBOUNDED, score, i
    cdef PackedMove move
    cdef Frame* child
    if is_over(worker, frame, ply, &score, False):
        return score
    if not frame.must_capture:
        return leaf_score(worker, frame, ply, alpha, beta)
    generate_frame_captures(worker, frame)
    for i in range(frame.moves.count):
        move = frame.moves.moves[i]
        child = make_move(worker, frame, ply, move)
        score = -resolve_captures(worker, child, ply + 1, -beta, -alpha)
        if score > best:
            best = score
            if score > alpha and beta - alpha > 1:
                join_line(&frame.line, move, &child.line)
            alpha = max(alpha, score)
        if best >= beta or worker.stopped:
            break
    return best


cdef inline int search_or_resolve(
    Worker* worker, Frame* frame, int ply, int depth, int alpha, int beta
) noexcept nogil:
    if depth > 0:
        return search(worker, frame, ply, depth, alpha, beta)
    return resolve_captures(worker, frame, ply, alpha, beta)


cdef inline int search_move(
    Worker* worker, Frame* frame, int ply, int index, int depth, int alpha, int beta
) noexcept nogil:
    """The score of the move at `index`, searched no harder than it takes to see it is no better."""
    cdef Frame* child = make_move(worker, frame, ply, frame.moves.moves[index])
    cdef int rest = depth - 1, reduction = 0, score
    if frame.moves.count == 1 or index < frame.free_moves:
        rest = depth  # a forced move is free, so combinations are seen to their end
    elif index > 0 and not frame.must_capture:
        score = most_after_quiet_move(&worker.margins, frame, depth)
        if score <= alpha:
            return score
        reduction = late_move_reduction(&worker.margins, frame, ply, depth, index, alpha, beta)
    rest = max(rest, frame.least_depth)
    reduction = min(reduction, rest - frame.least_depth)
    if rest > 0:
        set_table_key(worker, child, ply + 1)
        fetch_entry(worker, child, rest - reduction <= SHALLOW_DEPTH)
    if index > 0:
        score = -search_or_resolve(worker, child, ply + 1, rest - reduction, -alpha - 1, -alpha)
        if score <= alpha or worker.stopped:
            return score
        if reduction:
            score = -search_or_resolve(worker, child, ply + 1, rest, -alpha - 1, -alpha)
        if score <= alpha or beta - alpha == 1 or worker.stopped:
            return score
    return -search_or_resolve(worker, child, ply + 1, rest, -beta, -alpha)


cdef int search_shared_move(
    Worker* worker, Frame* frame, int ply, int index, int depth, int alpha, int beta
) noexcept nogil:
    cdef int score
    if not is_refuted(worker, frame, index, depth, alpha, &score):
        claim_move(worker, frame, frame.moves.moves[index])
        score = search_move(worker, frame, ply, index, depth, alpha, beta)
        release_move(worker, frame, index, depth, alpha, score)
    return score


cdef inline bint shallow_search_answers(
    Worker* worker, Frame* frame, int ply, int depth, int beta, int* score
) noexcept nogil:
    """ProbCut: a shallow search that is far enough from beta stands in for the deep one."""
    cdef bint above = frame.evaluation >= beta
    cdef const Margins* margins = &worker.margins
    cdef int margin = (
        margin_of(frame, margins.probcut_base, margins.probcut_per_ply, depth) if above
        else -margin_of(frame, margins.hopeless_base, margins.hopeless_per_ply, depth)
    )
    cdef int shallow = max(
        1, depth * (margins.probcut_depth if above else margins.hopeless_depth) // 100
    )
    if depth < (PROBCUT_DEPTH if above else HOPELESS_DEPTH) or is_proven(beta + margin):
        return False
    score[0] = search(worker, frame, ply, shallow, beta + margin - 1, beta + margin)
    if (score[0] >= beta + margin) != above:
        return worker.stopped
    if not is_proven(score[0]):
        score[0] -= margin
    return True


cdef inline bint settles(const Remembered* known, int depth, int beta) noexcept nogil:
    """Whether a table entry answers a null-window search."""
    if known.score >= beta:
        return known.bound & LOWER_BOUND and (known.depth >= depth or known.score >= PROVEN)
    return known.bound & UPPER_BOUND and (known.depth >= depth or known.score <= -PROVEN)


cdef inline int search_moves(
    Worker* worker, Frame* frame, int ply, int depth, int alpha, int beta,
    const Remembered* known, PackedMove* best_move,
) noexcept nogil:
    """Sets `best_move` if one is better than alpha. Captures are generated already."""
    cdef bint on_best_line = beta - alpha > 1
    cdef bint shares = is_shared(worker, depth)
    cdef int best = -UNBOUNDED, reached = 0, first_ranked, score, i
    cdef uint64_t put_off = 0  # a bit for each of the first 64 moves
    if not frame.must_capture:
        generate_quiet_moves(&frame.position, &frame.moves)
    first_ranked = move_to_front(&frame.moves, known.move_ends)
    frame.free_moves = 0
    if known.in_combination:
        frame.free_moves = frame.moves.count if known.in_combination == DEFENCE else first_ranked
    while reached < frame.moves.count or put_off:
        if reached < frame.moves.count:
            i, reached = reached, reached + 1
            if not frame.must_capture and i >= first_ranked:
                if i == first_ranked:
                    rank_quiet_moves(worker, frame, i)
                pick_next_quiet_move(frame, i)
            if shares and 0 < i < 64 and is_claimed(worker, frame, frame.moves.moves[i]):
                put_off |= bit(i)
                continue
        else:
            i, put_off = lowest_bit(put_off), put_off & (put_off - 1)
        if shares:
            score = search_shared_move(worker, frame, ply, i, depth, alpha, beta)
        else:
            score = search_move(worker, frame, ply, i, depth, alpha, beta)
        if worker.stopped:
            break
        best = max(best, score)
        if score > alpha:
            best_move[0] = frame.moves.moves[i]
            if on_best_line:
                join_line(&frame.line, best_move[0], &frame[1].line)
            if score >= beta:
                if not frame.must_capture:
                    reward_refutation(worker, frame, i, depth)
                break
            alpha = score
    return best


cdef int search(
    Worker* worker, Frame* frame, int ply, int depth, int alpha, int beta
) noexcept nogil:
    cdef bint on_best_line = beta - alpha > 1, has_hunted = False
    cdef bint shallow = is_shallow(depth, alpha, beta)
    cdef int best, bound, score
    cdef PackedMove best_move, combination
    cdef Remembered known

    if is_over(worker, frame, ply, &score, False):
        return score

    # No result from here can be quicker than one that is already known.
    if WIN - ply - 1 <= alpha:
        return WIN - ply - 1
    if ply + 2 - WIN >= beta and not on_best_line:
        return ply + 2 - WIN

    frame.evaluation = NO_EVALUATION
    if frame.must_capture:
        generate_frame_captures(worker, frame)
        if frame.moves.count == 1 and not on_best_line:
            # Quicker than waiting for the table, which knows the next position as well.
            frame.least_depth = 0
            return search_move(worker, frame, ply, 0, depth, alpha, beta)

    # Evaluating first fills the wait for the entry that `search_move` has asked memory for.
    if not on_best_line and not is_proven(beta) and may_guess(frame):
        frame.evaluation = static_score(worker, frame, ply, False)
    known = known_of(worker, frame, ply, shallow)
    if not on_best_line:
        score = known.score
        if settles(&known, depth, beta) and not outlives_counts(worker.job, frame, ply, score):
            return score
    if may_be_in_tables(worker, frame) and not frame.must_capture:
        if tables_answer(worker, frame, ply, alpha, beta, &score):
            return score

    if known.in_combination or is_doubtful(frame):
        frame.evaluation = NO_EVALUATION
    if frame.evaluation != NO_EVALUATION:
        frame.margin_scale = margin_scale(&worker.margins, frame, beta)
        score = frame.evaluation - margin_of(
            frame, worker.margins.standing_base, worker.margins.standing_per_ply, depth
        )
        if depth <= STANDING_DEPTH and score >= beta:
            return score
        if shallow_search_answers(worker, frame, ply, depth, beta, &score):
            return score
        if not known.move_ends and depth >= PROBCUT_DEPTH:
            known.move_ends = known_of(worker, frame, ply, shallow).move_ends
        # Internal iterative reduction: without a move to try first, the full depth is too dear.
        if not known.move_ends and depth >= UNGUIDED_DEPTH:
            depth -= 1

    # The best line follows a forced result to the end of the game, whatever depth is left.
    frame.least_depth = on_best_line and is_certain(known.bound, known.score)
    while True:
        best_move = 0
        best = search_moves(worker, frame, ply, depth, alpha, beta, &known, &best_move)
        if best >= beta or has_hunted or not on_best_line:
            break
        score = max(best, alpha)
        combination = find_combination(worker, frame, ply, 0, depth, &score)
        if not combination:
            break
        known.move_ends, known.in_combination, has_hunted = combination & MOVE_ENDS, ATTACK, True
    if worker.stopped:
        return 0

    bound = LOWER_BOUND if best >= beta else EXACT if best_move else UPPER_BOUND
    keep_result(worker, frame, ply, shallow, depth, bound, best, best_move)
    return best
