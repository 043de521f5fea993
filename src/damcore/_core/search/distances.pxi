# When the proof runs and for how long, and what it makes of the root's lines.
#
# Uses: deepening, proof, scores, worker.

from libc.stdint cimport UINT64_MAX, uint64_t
from libc.stdlib cimport abs

cdef enum:
    # The proof of a distance gets as many nodes as the search, and these besides: few at first,
    # and more once the search is as deep as the result is far.
    EARLY_PROOF_NODES = 5000
    PROOF_NODES = 2000000
    # The proof also starts without a result, from such a score and after so many nodes.
    DECISIVE = 2 * MAN
    SPECULATION_NODES = 50000
    FARTHEST_PROOF = MAX_PLY + 1  # no result is this far


cdef void prove_distance(Worker* worker, int claimed, uint64_t nodes) noexcept nogil:
    """Find the shortest way to end the first line that is not exact yet, within `claimed` plies.

    It may give up after so many nodes; the table keeps the work for the next attempt.
    """
    cdef int first = worker.exact_lines, index = first, found
    cdef int plies = worker.quickest_end[claimed & 1]
    cdef uint64_t before = worker.nodes
    cdef Variation line
    begin_task(worker, nodes)
    while plies < claimed and not worker.stopped:
        found = root_wins_within(worker, first, plies)
        if (found >= 0) == plies & 1 and not worker.stopped:
            index = found
            break
        if not worker.stopped:
            plies += 2
    worker.quickest_end[claimed & 1] = plies
    if plies >= MAX_PLY:
        index = -1
    elif not plies & 1 and not worker.stopped:
        index = first if plies == 2 else root_wins_within(worker, first, plies - 2)
    if index >= 0 and not worker.stopped:
        line.moves[0] = worker.root_moves[index].move
        if trace_line(worker, &line, plies):
            promote(worker, index, first)
            worker.root_moves[first].score = WIN - plies if plies & 1 else plies - WIN
            worker.root_moves[first].line = line
            worker.exact_lines += 1
            worker.quickest_end[:] = [2, 1]
    end_task(worker)
    worker.proof_nodes += worker.nodes - before


cdef void prove_distances(Worker* worker, int depth) noexcept nogil:
    """Of forced results. With a large lead there may be one that the search has pruned."""
    cdef const Job* job = worker.job
    cdef uint64_t allowed
    cdef int first, score, plies
    for first in range(worker.exact_lines, job.line_count):
        score = worker.root_moves[first].score
        allowed, plies = worker.nodes - worker.proof_nodes, plies_to_end(score)
        if not is_proven(score):
            plies = FARTHEST_PROOF - (score <= -DECISIVE and not job.seeks_win)
            if allowed < SPECULATION_NODES or abs(score) < DECISIVE and not job.seeks_win:
                return
            allowed //= 1 if job.seeks_win else 3
        elif depth == MAX_DEPTH:
            allowed = UINT64_MAX // 2
        else:
            allowed += PROOF_NODES if depth >= plies else EARLY_PROOF_NODES
        if first == worker.exact_lines and allowed > worker.proof_nodes:
            prove_distance(worker, plies, allowed - worker.proof_nodes)
