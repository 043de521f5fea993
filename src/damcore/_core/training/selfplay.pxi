# Games of the engine against itself, written down as labelled positions for training.
#
# Uses: _movegen, counts, deepening, scores, searcher, tree, worker.

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport exp
from libc.stdint cimport int8_t, int16_t, uint8_t, uint64_t
from libc.stdlib cimport abs, free, malloc

from damcore._core.position cimport WHITE, Bitboard, PackedMove, Position, scrambled, successor
from native_platform cimport popcount

cdef enum:
    MAX_GAME_PLIES = 400
    ENDGAME_PIECES = 12
    DECIDED = 5 * LOGIT
    LIFELESS = LOGIT // 4
    PLIES_TO_CUT_SHORT = 6
    UNFINISHED = 2  # as a result, beside -1, 0 and 1


cdef struct Style:
    int depth
    int endgame_depth  # few men need exact counting, and cost little
    int opening_plies  # at most this many random moves start a game, and at least a quarter
    double random_share  # of the later moves
    double finished_share  # of the games; the others end once their result is plain
    double decay  # the lambda of TD(lambda)
    # With kings on the board, the side that is behind searches at least this deep. A shallow
    # defence walks into traps, and then drawn endings look won.
    int defence_depth

cdef struct Sample:
    # lab/training/shards.py describes the same 32 bytes. All is for the side to move.
    Bitboard own
    Bitboard opp
    Bitboard kings
    float target  # the expected result, from 0 to 1
    int16_t score
    int8_t result
    uint8_t side

cdef struct Turn:
    Sample sample
    bint searched
    bint quiet  # only such positions are ever evaluated, so only they are kept
    bint strayed  # a random move followed, so the rest of the game says nothing about it

cdef struct Game:
    Style style
    uint64_t random_state
    Turn turns[MAX_GAME_PLIES]
    int length
    int result  # for White


cdef inline uint64_t random_bits(Game* game) noexcept nogil:
    game.random_state += 0xD1B54A32D192ED03ULL
    return scrambled(scrambled(scrambled(game.random_state)))


cdef inline bint happens(Game* game, double share) noexcept nogil:
    return (random_bits(game) >> 32) < share * 4294967296.0


cdef PackedMove random_move(Game* game, const Worker* worker, bint careful) noexcept nogil:
    """A careful one seldom offers a capture, which keeps more games level."""
    cdef PackedMove move = 0
    cdef Position after
    cdef int _attempt
    for _attempt in range(4 if careful else 1):
        move = worker.root_moves[random_bits(game) % <uint64_t>worker.root_count].move
        after = successor(&worker.job.root, move)
        if not has_capture(&after):
            break
    return move


cdef bint advance_root(Worker* worker, PackedMove move, int* result) noexcept nogil:
    """Play a move in the game. If that ends it, returns True and sets the result for White."""
    cdef Job* job = worker.job
    cdef Frame* child = make_move(worker, worker.frames, 0, move)
    cdef int score
    set_keys(worker, child, 1)
    if is_over(worker, child, 1, &score, False):
        result[0] = 0 if score == 0 else 1 if job.root.side == WHITE else -1
        return True
    # The king-move limit ends a game before the history is full.
    job.history[job.history_length] = worker.frames[0].key
    job.history_length = job.history_length + 1 if child.king_moves else 0
    job.king_moves_played = child.king_moves
    job.lone_king_left = child.deadline - 1 if child.deadline < NO_DEADLINE else 0
    job.root = child.position
    job.repetition_salt = salt_of_repeated_positions(job)
    return False


cdef int think(Worker* worker, const Style* style) noexcept nogil:
    cdef const Position* root = &worker.job.root
    cdef bint endgame = popcount(root.own | root.opp) <= ENDGAME_PIECES and not root.kings
    cdef int last = style.endgame_depth if endgame else style.depth, depth
    worker.job.table.generation += 1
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
    cdef int opening = style.opening_plies - <int>(
        random_bits(game) % <uint64_t>(style.opening_plies * 3 // 4 + 1)
    )
    cdef bint careful = happens(game, 0.75), to_the_end = happens(game, style.finished_share)
    cdef int plain_plies = 0, ply
    cdef PackedMove move
    cdef Turn* turn
    job.root = start[0]
    job.history_length = job.king_moves_played = job.lone_king_left = job.repetition_salt = 0
    game.result = UNFINISHED
    game.length = 0
    for ply in range(MAX_GAME_PLIES):
        if not ready_worker(worker):
            return False
        turn = &game.turns[ply]
        game.length += 1
        turn.sample = Sample(job.root.own, job.root.opp, job.root.kings, 0, 0, 0, job.root.side)
        turn.quiet = not worker.frames[0].must_capture
        turn.searched = ply >= opening and (turn.quiet or worker.root_count > 1)
        turn.strayed = ply < opening or turn.quiet and happens(game, style.random_share)
        if turn.searched:
            turn.sample.score = think(worker, style)
            plain_plies = plain_plies + 1 if is_plain(job, turn.sample.score) else 0
            if plain_plies >= PLIES_TO_CUT_SHORT and not to_the_end:
                break
        move = random_move(game, worker, careful) if turn.strayed else worker.root_moves[0].move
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
