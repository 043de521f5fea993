# The root: iterative deepening, aspiration and several lines.
#
# Uses: _movegen, combinations, counts, endgame_scores, endgames, scores, search, sharing,
# teamwork, tree, worker.

from libc.stdint cimport uint64_t
from libc.string cimport memmove

from damcore._core.movelist cimport append_move
from damcore._core.position cimport PackedMove, position_key
from native_platform cimport atomic_load

cdef enum:
    ASPIRATION_DEPTH = 4
    LINE_NODES = 5000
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
    root.key = position_key(&root.position)
    root.must_capture = has_capture(&root.position)
    root.kind_played = root.free_moves = root.least_depth = 0
    root.evaluation = NO_EVALUATION
    start_counts(worker.job, root)
    set_table_key(worker, root, 0)


cdef inline void promote(Worker* worker, int index, int first) noexcept nogil:
    cdef RootMove* moves = worker.root_moves
    cdef RootMove promoted
    if index > first:
        promoted = moves[index]
        memmove(&moves[first + 1], &moves[first], (index - first) * sizeof(RootMove))
        moves[first] = promoted


cdef void order_by_effort(Worker* worker, int first) noexcept nogil:
    """A move that was hard to refute is the likeliest to become the best."""
    cdef int i, place
    for i in range(first + 1, worker.root_count):
        place = i
        while place > first and worker.root_moves[place - 1].effort < worker.root_moves[i].effort:
            place -= 1
        promote(worker, i, place)


cdef int search_root(Worker* worker, int first, int depth, int alpha, int beta) noexcept nogil:
    """Search the root moves from `first` on. One that beats alpha takes that place at once."""
    cdef Frame* root = worker.frames
    cdef int best = -UNBOUNDED, count = worker.root_count - first, score, place, i = -1
    cdef bint shares = is_shared(worker, depth)
    cdef uint64_t before
    cdef PackedMove move
    order_by_effort(worker, first + 1)
    root.moves.count = 0
    for place in range(first, worker.root_count):
        append_move(&root.moves, worker.root_moves[place].move)
    while i + 1 < root.moves.count:
        i += 1
        move, before = root.moves.moves[i], worker.nodes
        if shares and 0 < i < count and is_claimed(worker, root, move):
            append_move(&root.moves, move)
            continue
        if shares:
            score = search_shared_move(worker, root, 0, i, depth, alpha, beta)
        else:
            score = search_move(worker, root, 0, i, depth, alpha, beta)
        place = first + min(i, count - 1)
        while worker.root_moves[place].move != move:
            place -= 1
        worker.root_moves[place].effort += worker.nodes - before
        if worker.stopped:
            break
        best = max(best, score)
        if score > alpha:
            promote(worker, place, first)
            worker.root_moves[first].score = score
            join_line(&worker.root_moves[first].line, move, &root[1].line)
            if score >= beta:
                break
            alpha = score
    return best


cdef bint find_winning_line(Worker* worker, int first) noexcept nogil:
    """The move at `first` is proven to win. Follow the table to the end of the game, if it can."""
    cdef RootMove* best = &worker.root_moves[first]
    cdef RootMove claimed = best[0]
    cdef int count = worker.root_count
    worker.root_count, worker.frames[0].least_depth = first + 1, 1
    cdef bint is_found = search_root(worker, first, 1, -UNBOUNDED, UNBOUNDED) >= PROVEN
    if not is_found:
        best[0] = claimed
    worker.root_count = count
    return is_found


cdef void search_in_window(Worker* worker, int first, int depth) noexcept nogil:
    """Find the best of the moves from `first` on, in a window that widens until it holds."""
    cdef int score = worker.root_moves[first].score, window = worker.margins.aspiration_window
    cdef int alpha = -UNBOUNDED, beta = UNBOUNDED
    if depth >= ASPIRATION_DEPTH and not is_proven(score):
        alpha, beta = score - window, score + window
    while True:
        worker.frames[0].least_depth = is_proven(score)
        score = search_root(worker, first, depth, alpha, beta)
        if worker.stopped or alpha < score < beta or alpha == -UNBOUNDED and score <= alpha:
            return
        # Nothing is pruned in a search for a quicker win, so that waits until this one is shown.
        if score >= PROVEN and find_winning_line(worker, first):
            return
        if score <= alpha:
            # Should the search be stopped now, this is the most that is known to be left.
            worker.root_moves[first].score = max(score, -MAX_EVALUATION)
            worker.root_moves[first].line.length = 1
        window += window // 2 + 1 if window < MAN // 4 else 3 * window
        if is_proven(score) or window > MAX_EVALUATION:
            alpha, beta = -UNBOUNDED, UNBOUNDED
        elif score <= alpha:
            alpha = score - window
        else:
            beta = score + window


cdef void search_line(Worker* worker, int first, int depth) noexcept nogil:
    """As above, and once more if the hunt finds a combination that is better."""
    search_in_window(worker, first, depth)
    if promote_combination(worker, first, depth):
        search_in_window(worker, first, depth)


cdef bint promote_combination(Worker* worker, int first, int depth) noexcept nogil:
    """Whether there is one that beats the move at `first`."""
    cdef RootMove* moves = worker.root_moves
    cdef int score = moves[first].score, i
    cdef PackedMove found = find_combination(worker, worker.frames, 0, first, depth, &score)
    for i in range(first, worker.root_count):
        if moves[i].move == found:
            promote(worker, i, first)
            moves[first].score = min(score, MAX_EVALUATION)
            moves[first].line.length = 1
            return True
    return False


cdef void choose_among_draws(Worker* worker) noexcept nogil:
    """The tables call all draws equal, so a short search without them puts the hardest first."""
    cdef int pieces = worker.table_pieces, depth
    if may_be_in_tables(worker, worker.frames):
        if table_score(&worker.prober, &worker.job.root) == 0:
            worker.table_pieces = 0
            for depth in range(1, MAX_DEPTH):
                if worker.nodes < DRAW_CHOICE_NODES and not worker.stopped:
                    search_line(worker, 0, depth)
            # Whatever the limits, the tables must still get to see the moves.
            worker.table_pieces, worker.stopped = pieces, False
            worker.next_poll = worker.nodes + NODES_PER_POLL


cdef void search_depth(Worker* worker, int depth) noexcept nogil:
    """One iteration over the lines that are not final."""
    cdef int line
    if leads_a_team(worker):
        search_together(worker, depth)
    else:
        for line in range(worker.exact_lines, worker.job.line_count):
            search_line(worker, line, depth)
            if worker.stopped:
                return
        worker.depth = depth
    if worker.depth:
        worker.grace = 0


cdef void finish_winning_line(Worker* worker) noexcept nogil:
    """The search was stopped. If that was between the proof of a win and its line, find that."""
    cdef const RootMove* best = worker.root_moves
    if best.score >= PROVEN and best.line.length != plies_to_play(&worker.job.root, best.score):
        worker.stopped, worker.grace = False, worker.nodes + LINE_NODES
        find_winning_line(worker, 0)
        worker.stopped = True


cdef bint has_thought_enough(Worker* worker, Progress* progress) noexcept nogil:
    """With a target time: whether another depth is not worth starting."""
    cdef const RootMove* best = worker.root_moves
    cdef uint64_t target = atomic_load(&worker.job.signals.target_time)
    progress.unrest = progress.unrest * 2 // 3
    if worker.depth > ASPIRATION_DEPTH:
        progress.unrest += 90 * (best.move != progress.best_move)
        progress.unrest += max(0, min(100, (progress.score - best.score) * 600 // MAN - 20))
    progress.best_move, progress.score = best.move, best.score
    if not target:
        return False
    if worker.root_count == 1:
        return worker.depth >= FORCED_MOVE_DEPTH
    # The next depth costs about half as much as all before it, so a calm search ends early. And
    # the more of the nodes the best move has had, the easier the others were to refute.
    cdef uint64_t percent = 108 - 80 * best.effort // (worker.nodes + 1)
    return time_used(worker.job) >= target // 100 * (percent * (60 + progress.unrest) // 60)
