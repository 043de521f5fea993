# How threads deepen together: an iteration is over for all once one of them has finished it.
#
# Otherwise each would walk every iteration again, and the answer would be that of a thread that
# may be far behind. A forced result is never handed over, since it comes with its line.
#
# Uses: deepening, endgame_scores, ordering, scores, transpositions, tree, worker.

from libc.stdint cimport int16_t, uint16_t, uint64_t
from libc.stdlib cimport abs

from damcore._core.position cimport MOVE_ENDS
from native_platform cimport atomic_load, atomic_store

cdef enum:
    LINE_TOLERANCE = MAN // 4  # an entry with a score further off belongs to some other line


cdef inline bint leads_a_team(const Worker* worker) noexcept nogil:
    """The others know of one line only, and not how `choose_among_draws` has ordered the moves."""
    return (
        worker.job.has_assistants and worker.job.line_count == 1 and not worker.exact_lines
        and not may_be_in_tables(worker, worker.frames)
    )


cdef void announce(Worker* worker) noexcept nogil:
    """In one word, so that no thread reads the move of one result with the score of another."""
    cdef const RootMove* best = worker.root_moves
    if not announced_depth(worker.job) < worker.depth <= worker.job.depth_limit:
        return
    if is_proven(best.score):
        return
    cdef Remembered known = recall(&worker.job.table, worker.frames[0].table_key, 0)
    # The hunt may have found a combination since this thread looked at that move.
    if worker.index and known.in_combination and <int>best.move & MOVE_ENDS != known.move_ends:
        return
    atomic_store(
        &worker.job.signals.deepest,
        <uint64_t>worker.depth << DEPTH_SHIFT | <uint64_t><uint16_t>best.score << SCORE_SHIFT
        | best.number,
    )


cdef void recall_line(Worker* worker, RootMove* best) noexcept nogil:
    """As far as the table still has it."""
    cdef Variation* line = &best.line
    cdef Frame* frame = worker.frames
    cdef Remembered known
    cdef int score = best.score, result
    line.length = 1
    while True:
        frame = make_move(worker, frame, line.length - 1, line.moves[line.length - 1])
        score = -score
        set_table_key(worker, frame, line.length)
        if has_ended(worker, frame, line.length, &result, False):
            return
        generate_frame_moves(worker, frame)
        known = recall(&worker.job.table, frame.table_key, line.length)
        if not (frame.must_capture and frame.moves.count == 1) and not (
            abs(known.score - score) <= LINE_TOLERANCE
            and move_to_front(&frame.moves, known.move_ends)
        ):
            return
        line.moves[line.length] = frame.moves.moves[0]
        line.length += 1


cdef int catch_up(Worker* worker, int depth) noexcept nogil:
    """Take over the announced result, if it is at least so deep. Returns its depth, or 0."""
    cdef uint64_t announced = atomic_load(&worker.job.signals.deepest)
    cdef RootMove* moves = worker.root_moves
    cdef int i = 0
    if <int>(announced >> DEPTH_SHIFT) < depth or is_proven(moves[0].score):
        return 0
    while moves[i].number != <int>announced:
        i += 1
    promote(worker, i, 0)
    moves[0].score = <int16_t>(announced >> SCORE_SHIFT)
    if not worker.index:
        recall_line(worker, moves)
    return <int>(announced >> DEPTH_SHIFT)


cdef void search_together(Worker* worker, int depth) noexcept nogil:
    """As `search_line` for the best line. Sets `worker.depth`, unless it is stopped too soon."""
    cdef int completed = worker.depth, announced
    while worker.depth < depth and not worker.stopped:
        worker.wanted_depth = 0 if is_proven(worker.root_moves[0].score) else depth
        worker.next_poll = worker.nodes
        search_in_window(worker, 0, depth)
        worker.wanted_depth = 0
        if not worker.stopped:
            worker.depth = depth
        else:
            announced = catch_up(worker, depth)
            if announced:
                # The first thread reports every depth, so it takes them one at a time.
                worker.depth = announced if worker.index else depth
            worker.stopped = atomic_load(&worker.job.signals.stop)
    if promote_combination(worker, 0, worker.depth):
        search_in_window(worker, 0, worker.depth)
        if worker.stopped:
            worker.depth = completed
    if not worker.stopped:
        announce(worker)


cdef void assist(Worker* worker) noexcept nogil:
    """The work of every thread but the first."""
    while worker.depth < MAX_DEPTH and not worker.stopped:
        search_together(worker, worker.depth + 1)
