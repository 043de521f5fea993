# The first moves of a self-play game: random, natural or sharp.
#
# Uses: deepening, game, scores, searcher, worker.

from libc.stdint cimport uint64_t
from libc.stdlib cimport abs

from damcore._core.position cimport PackedMove, Position
from native_platform cimport popcount

cdef enum:
    OPENING_DEPTH = 2
    LEAST_SHARP = LOGIT // 2
    MOST_SHARP = 3 * LOGIT // 2
    SHARP_ATTEMPTS = 50


cdef PackedMove natural_move(Game* game, Worker* worker) noexcept nogil:
    """The best of a random third of the moves, which is how club players vary."""
    cdef int kept = 0, i
    for i in range(worker.root_count):
        if not worker.frames[0].must_capture and happens(game, 1.0 / 3):
            worker.root_moves[kept] = worker.root_moves[i]
            kept += 1
    worker.root_count = kept if kept else worker.root_count
    search_line(worker, 0, OPENING_DEPTH)
    return worker.root_moves[0].move


cdef bint is_sharp(Worker* worker) noexcept nogil:
    cdef const Position* root = &worker.job.root
    if worker.frames[0].must_capture or popcount(root.own) != popcount(root.opp):
        return False
    search_line(worker, 0, OPENING_DEPTH)
    return LEAST_SHARP <= abs(worker.root_moves[0].score) <= MOST_SHARP


cdef bint play_first_moves(
    Worker* worker, Game* game, const Position* start, bint natural
) noexcept nogil:
    """False if the game did not last so long. Else the worker is ready at the position."""
    cdef Job* job = worker.job
    cdef int most = game.style.opening_plies * (1 + natural), result, _ply
    cdef bint careful = happens(game, 0.75)
    cdef PackedMove move
    job.root = start[0]
    job.history_length = job.king_moves_played = job.lone_king_left = job.repetition_salt = 0
    for _ply in range(most - <int>(random_bits(game) % <uint64_t>(most * 3 // 4 + 1))):
        if not ready_worker(worker):
            return False
        move = natural_move(game, worker) if natural else random_move(game, worker, careful)
        if advance_root(worker, move, &result):
            return False
    return ready_worker(worker)


cdef bint play_opening(Worker* worker, Game* game, const Position* start) noexcept nogil:
    """Brings the root to where the recorded game begins. False if there is nothing to play."""
    cdef int _attempt
    cdef double sharp = game.style.sharp_share
    if not happens(game, sharp):
        return play_first_moves(
            worker, game, start, happens(game, game.style.natural_share / (1 - sharp))
        )
    for _attempt in range(SHARP_ATTEMPTS):
        if play_first_moves(worker, game, start, False) and is_sharp(worker):
            return True
    return False
