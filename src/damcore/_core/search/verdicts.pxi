# What the user is told of a root move: its score, how sure that is, and its whole line.
#
# Uses: endgame_scores, endgames, ordering, pages, scores, transpositions, tree, worker.

from libc.stdint cimport uint64_t

from damcore._core.position cimport MOVE_ENDS, PackedMove, Position, successor
from native_platform cimport popcount


cdef bint tables_give_move(Worker* worker, PackedMove move, int* score) noexcept nogil:
    """Whether the tables settle this root move. If not, `score` is the most it may be worth."""
    cdef Frame* child = make_move(worker, worker.frames, 0, move)
    cdef int theory = table_score(&worker.prober, &child.position), ended
    set_table_key(worker, child, 1)
    cdef bint holds = True
    if has_ended(worker, child, 1, &ended, False):
        score[0] = -ended
    elif theory_holds(worker.job, child, 1, theory, score):
        score[0] = -score[0]
    else:
        holds = False
        if theory == NOT_IN_TABLES or theory < 0 and plies_to_end(theory) >= FAR:
            score[0] = WIN
        else:
            score[0] = one_ply_earlier(theory) if theory < 0 else 0
    return holds


cdef bint tables_vouch(Worker* worker, int first) noexcept nogil:
    """Whether the tables give this line its score, and no later root move a better one."""
    cdef int claimed = worker.root_moves[first].score, score, i
    if not may_be_in_tables(worker, worker.frames):
        return False
    if not tables_give_move(worker, worker.root_moves[first].move, &score) or score != claimed:
        return False
    for i in range(first + 1, worker.root_count):
        tables_give_move(worker, worker.root_moves[i].move, &score)
        if score > claimed:
            return False
    return True


cdef void extend_line(Worker* worker, Variation* line, int plies) noexcept nogil:
    """A search that was stopped in the middle of a move has left its line in the table."""
    cdef Frame* frame = worker.frames
    cdef int ply = 0, score
    while True:
        frame = make_move(worker, frame, ply, line.moves[ply])
        ply += 1
        set_table_key(worker, frame, ply)
        if ply == line.length:
            if has_ended(worker, frame, ply, &score, False) or ply >= plies:
                return
            generate_frame_moves(worker, frame)
            if frame.moves.count > 1 and not move_to_front(
                &frame.moves, recall(&worker.job.table, frame.table_key, ply).move_ends
            ):
                return
            line.moves[ply] = frame.moves.moves[0]
            line.length += 1


cdef bint complete_by_tables(Worker* worker, list line, int plies) except -1:
    """Whether the line to a forced result runs to the end, or into the tables.

    It gets the moves that the search left to those, as far as they are built.
    """
    cdef Position position = worker.job.root
    cdef PackedMove move = 0
    if len(line) == plies or worker.job.shelf == NULL:
        return len(line) == plies
    for move in line:
        position = successor(&position, move)
    if plies_to_end(table_score(&worker.prober, &position)) != plies - len(line):
        return False
    while len(line) < plies and (
        plies_to_end(best_table_move(&worker.prober, &position, &move)) == plies - len(line)
    ):
        line.append(move)
        position = successor(&position, move)
    return True


cdef tuple verdict_on(Worker* worker, int index):
    """(score, proof, packed moves). A forced result without its line counts as an estimate."""
    cdef RootMove move = worker.root_moves[index]
    cdef uint64_t nodes = worker.nodes
    cdef int deepest_ply = worker.deepest_ply, ply
    cdef bint is_from_tables = tables_vouch(worker, index)
    if not is_proven(move.score) and worker.stopped:
        extend_line(worker, &move.line, worker.depth)
    # Looking a line over is no part of the search.
    worker.nodes, worker.deepest_ply = nodes, deepest_ply
    line = [move.line.moves[ply] for ply in range(move.line.length)]
    proof = "tables" if is_from_tables else None
    if is_proven(move.score):
        if not complete_by_tables(worker, line, plies_to_play(&worker.job.root, move.score)):
            return (MAX_EVALUATION if move.score > 0 else -MAX_EVALUATION), None, line
        proof = proof or ("exact" if index < worker.exact_lines else "upper_bound")
    return move.score, proof, line
