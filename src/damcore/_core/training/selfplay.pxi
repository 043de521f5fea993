# Games of the engine against itself, written down as labelled positions for training.
#
# Uses: deepening, endgame_scores, game, openings, scores, searcher, worker.

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport exp
from libc.stdint cimport uint64_t
from libc.stdlib cimport abs, free, malloc

from damcore._core.position cimport WHITE, PackedMove, Position, scrambled
from native_platform cimport popcount

cdef enum:
    ENDGAME_PIECES = 12
    DECIDED = 5 * LOGIT
    LIFELESS = LOGIT // 4
    PLIES_TO_CUT_SHORT = 6
    # In the tables every label is exact and costs next to nothing. So the game goes on for a
    # while with many random moves, which show the network both sides of the line between results.
    PLIES_IN_TABLES = 12
    RANDOM_PERCENT_IN_TABLES = 40


cdef int think(Worker* worker, const Style* style) noexcept nogil:
    cdef const Position* root = &worker.job.root
    cdef bint endgame = popcount(root.own | root.opp) <= ENDGAME_PIECES and not root.kings
    cdef int last = style.endgame_depth if endgame else style.depth, depth
    worker.job.table.generation += 1
    if may_be_in_tables(worker, worker.frames):
        search_line(worker, 0, 1)
        return worker.root_moves[0].score
    for depth in range(2 - last % 2, last + 1, 2):
        search_line(worker, 0, depth)
    if root.kings and -DECIDED < worker.root_moves[0].score < 0:
        for depth in range(last + 2, style.defence_depth + 1, 2):
            search_line(worker, 0, depth)
    return worker.root_moves[0].score


cdef inline bint is_plain(const Job* job, int score) noexcept nogil:
    if abs(score) >= DECIDED:
        return True
    return abs(score) <= LIFELESS and (job.lone_king_left or job.king_moves_played >= 2)


cdef bint play_game(Worker* worker, Game* game, const Position* start) noexcept nogil:
    """False if memory ran out."""
    cdef Job* job = worker.job
    cdef const Style* style = &game.style
    cdef bint to_the_end = happens(game, style.finished_share), in_tables
    cdef int plain_plies = 0, table_plies = 0, ply
    cdef PackedMove move
    cdef Turn* turn
    game.result = UNFINISHED
    game.length = 0
    for ply in range(MAX_GAME_PLIES if play_opening(worker, game, start) else 0):
        if not ready_worker(worker):
            return False
        in_tables = may_be_in_tables(worker, worker.frames)
        turn = &game.turns[ply]
        game.length += 1
        turn.sample = Sample(job.root.own, job.root.opp, job.root.kings, 0, 0, 0, job.root.side)
        turn.quiet = not worker.frames[0].must_capture
        turn.searched = turn.quiet or worker.root_count > 1
        turn.strayed = turn.quiet and happens(
            game, RANDOM_PERCENT_IN_TABLES / 100.0 if in_tables else style.random_share
        )
        if turn.searched:
            turn.sample.score = think(worker, style)
            table_plies += in_tables
            plain_plies = plain_plies + 1 if is_plain(job, turn.sample.score) else 0
            if table_plies >= PLIES_IN_TABLES:
                break
            if plain_plies >= PLIES_TO_CUT_SHORT and not to_the_end and not in_tables:
                break
        move = random_move(game, worker, True) if turn.strayed else worker.root_moves[0].move
        if advance_root(worker, move, &game.result):
            break
    return True


cdef int label_game(Game* game, Sample* samples) noexcept nogil:
    """TD(lambda): a target is a decaying average of later scores and the result."""
    cdef bint continues = game.result != UNFINISHED
    cdef double later = (game.result + 1) / 2.0, value  # both for White
    cdef int count = 0, sign, ply
    cdef Turn* turn
    for ply in range(game.length - 1, -1, -1):
        turn = &game.turns[ply]
        if not turn.searched:
            continue
        sign = 1 if turn.sample.side == WHITE else -1
        value = 1 / (1 + exp(-sign * turn.sample.score / <double>LOGIT))
        if continues and not turn.strayed:
            later = value + game.style.decay * (later - value)
        else:
            later = value
        continues = True
        if turn.quiet:
            turn.sample.target = <float>(0.5 + sign * (later - 0.5))
            turn.sample.result = game.result if game.result == UNFINISHED else sign * game.result
            samples[count] = turn.sample
            count += 1
    return count


def play_games(Searcher searcher not None, int games, uint64_t seed, Style style):
    """Samples from games that start at the searcher's position, with its rules and network."""
    cdef Worker* worker = searcher.workers[0]
    cdef Position start = searcher.job.root
    cdef Sample samples[MAX_GAME_PLIES]
    cdef int count, _number
    if not (
        1 <= style.depth <= style.endgame_depth <= MAX_DEPTH
        and style.defence_depth <= MAX_DEPTH and style.opening_plies >= 0
    ):
        raise ValueError("the style of play is out of range")
    searcher.set_limits(None, None, 1, None)
    cdef Game* game = <Game*>malloc(sizeof(Game))
    if game == NULL:
        raise MemoryError()
    game.style = style
    game.random_state = scrambled(seed)
    played = []
    searcher.running += 1
    try:
        for _number in range(games):
            PyErr_CheckSignals()
            with nogil:
                count = label_game(game, samples) if play_game(worker, game, &start) else -1
            if count < 0:
                raise MemoryError()
            played.append((<char*>samples)[:count * sizeof(Sample)])
    finally:
        searcher.running -= 1
        free(game)
    return b"".join(played)
