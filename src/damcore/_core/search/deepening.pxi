# The root: iterative deepening, aspiration, several lines, and the proof of a shortest win.
#
# Uses: _movegen, counts, endgame_scores, endgames, scores, search, transpositions, worker.

from libc.stdint cimport uint64_t
from libc.string cimport memmove

from damcore._core.movelist cimport append_move
from damcore._core.position cimport PackedMove, position_key
from native_platform cimport atomic_load

cdef enum:
    ASPIRATION_DEPTH = 4
    ASPIRATION_WINDOW = 12
    PROOF_SLACK = 4  # plies past a forced result before its distance is checked
    MIN_PROOF_NODES = 2000000
    FORCED_MOVE_DEPTH = 4  # enough for a score and a move to ponder on
    DRAW_CHOICE_NODES = 3000


cdef struct Progress:
    # What worker 0 carries from one depth to the next.
    PackedMove best_move
    int score
    int unrest  # in percent; grows when the best move changes or the score falls


cdef void enter_root(Worker* worker) noexcept nogil:
    cdef Frame* root = worker.frames
    root.position = worker.job.root
    root.must_capture = has_capture(&root.position)
    root.kind_played = 0
    root.evaluation = NO_EVALUATION
    root.key = position_key(&root.position)
    start_counts(worker.job, root)


cdef inline void promote(Worker* worker, int index, int first) noexcept nogil:
    cdef RootMove* moves = worker.root_moves
    cdef RootMove promoted
    if index > first:
        promoted = moves[index]
        memmove(&moves[first + 1], &moves[first], (index - first) * sizeof(RootMove))
        moves[first] = promoted


cdef int search_root(Worker* worker, int first, int depth, int alpha, int beta) noexcept nogil:
    """Search the root moves from `first` on. One that beats alpha takes that place at once."""
    cdef Frame* root = worker.frames
    cdef int best = -UNBOUNDED, score, i
    root.moves.count = 0
    for i in range(first, worker.root_count):
        append_move(&root.moves, worker.root_moves[i].move)
    for i in range(root.moves.count):
        score = search_move(worker, root, 0, i, depth, alpha, beta)
        if worker.stopped:
            break
        best = max(best, score)
        if score > alpha:
            promote(worker, first + i, first)
            worker.root_moves[first].score = score
            join_line(&worker.root_moves[first].line, root.moves.moves[i], &root[1].line)
            if score >= beta:
                break
            alpha = score
    return best


cdef void search_line(Worker* worker, int first, int depth) noexcept nogil:
    """Find the best of the moves from `first` on, in a window that widens until it holds."""
    cdef int score = worker.root_moves[first].score, window = ASPIRATION_WINDOW
    cdef int alpha = -UNBOUNDED, beta = UNBOUNDED
    if depth >= ASPIRATION_DEPTH and not is_proven(score):
        alpha, beta = score - window, score + window
    while True:
        score = search_root(worker, first, depth, alpha, beta)
        if worker.stopped or alpha < score < beta or alpha == -UNBOUNDED and score <= alpha:
            return
        window *= 2
        if is_proven(score) or window > MAX_EVALUATION:
            alpha, beta = -UNBOUNDED, UNBOUNDED
        elif score <= alpha:
            alpha = score - window
        else:
            beta = score + window


cdef bint prove_distance(Worker* worker, int first) noexcept nogil:
    """Check a forced result without pruning, since a quicker one may hide behind a reduction.

    Gives up after a share of the nodes; the table keeps the work for the next attempt.
    """
    cdef RootMove claimed = worker.root_moves[first]
    cdef int score, i
    worker.proof_node_limit = worker.nodes + max(worker.nodes, <uint64_t>MIN_PROOF_NODES)
    score = search_root(
        worker, first, plies_to_end(claimed.score),
        claimed.score - 1 if claimed.score > 0 else -UNBOUNDED, UNBOUNDED,
    )
    worker.proof_node_limit = 0
    if not worker.stopped:
        return is_proven(score)
    for i in range(first, worker.root_count):
        if claimed.score < 0 and worker.root_moves[i].move == claimed.move:
            worker.root_moves[i] = claimed
            promote(worker, i, first)
    worker.stopped = atomic_load(&worker.job.signals.stop)
    return False


cdef void choose_among_draws(Worker* worker) noexcept nogil:
    """The tables call all draws equal, so a short search without them puts the hardest first."""
    cdef int pieces = worker.table_pieces, depth
    if may_be_in_tables(worker, worker.frames):
        if table_score(worker.job.shelf, &worker.job.root) == 0:
            worker.table_pieces = 0
            for depth in range(1, MAX_DEPTH):
                if worker.nodes < DRAW_CHOICE_NODES and not worker.stopped:
                    search_line(worker, 0, depth)
            # Whatever the limits, the tables must still get to see the moves.
            worker.table_pieces, worker.stopped = pieces, False
            worker.next_poll = worker.nodes + NODES_PER_POLL


cdef bint tables_settle_root(Worker* worker) noexcept nogil:
    """Whether the tables vouch for the best score, and for the score of every line."""
    cdef const Job* job = worker.job
    cdef Frame* root = worker.frames
    cdef Frame* child
    cdef int line, score
    if not may_be_in_tables(worker, root):
        return False
    for line in range(job.line_count):
        child = make_move(worker, root, 0, worker.root_moves[line].move)
        if not theory_holds(job, child, 1, table_score(job.shelf, &child.position), &score):
            return False
    return (
        theory_holds(job, root, 0, table_score(job.shelf, &job.root), &score)
        and score == worker.root_moves[0].score
    )


cdef bint search_depth(Worker* worker, int depth) noexcept nogil:
    """One iteration over all lines. Returns whether every line has its final score."""
    cdef bint final = True
    cdef int line, score, slack = 0 if depth == worker.job.depth_limit else PROOF_SLACK
    for line in range(worker.job.line_count):
        search_line(worker, line, depth)
        score = worker.root_moves[line].score
        if not worker.stopped and is_proven(score) and depth >= plies_to_end(score) + slack:
            final &= prove_distance(worker, line)
        else:
            final = False
        if worker.stopped:
            return False
    worker.depth = depth
    return final or tables_settle_root(worker)


cdef bint has_thought_enough(Worker* worker, Progress* progress) noexcept nogil:
    """With a target time: whether another depth is not worth starting."""
    cdef const RootMove* best = worker.root_moves
    cdef uint64_t target = atomic_load(&worker.job.signals.target_time)
    progress.unrest = progress.unrest * 2 // 3
    if worker.depth > ASPIRATION_DEPTH:
        progress.unrest += 70 * (best.move != progress.best_move)
        progress.unrest += max(0, min(100, (progress.score - best.score) * 400 // MAN - 20))
    progress.best_move, progress.score = best.move, best.score
    if not target:
        return False
    if worker.root_count == 1:
        return worker.depth >= FORCED_MOVE_DEPTH
    # The next depth costs about half as much as all before it, so a calm search ends early.
    return time_used(worker.job) >= target // 100 * (60 + progress.unrest)


cdef void assist(Worker* worker) noexcept nogil:
    """The work of every thread but the first. Half run a ply ahead, so that the trees differ."""
    cdef int depth
    for depth in range(1 + worker.index % 2, MAX_DEPTH + 1):
        search_line(worker, 0, depth)
        if worker.stopped:
            break
