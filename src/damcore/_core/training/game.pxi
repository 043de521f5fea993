# A game of the engine against itself: its record, its dice, and its moves.
#
# Uses: _movegen, counts, tree, worker.

from libc.stdint cimport int8_t, int16_t, uint8_t, uint64_t

from damcore._core.position cimport WHITE, Bitboard, PackedMove, Position, scrambled, successor

cdef enum:
    MAX_GAME_PLIES = 400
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
    double sharp_share  # of the games, which start with equal material and a clear lead
    double natural_share  # of the games, which start with plausible moves in place of random ones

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
    set_table_key(worker, child, 1)
    if is_over(worker, child, 1, &score, False):
        result[0] = ((score < 0) - (score > 0)) * (1 if job.root.side == WHITE else -1)
        return True
    if job.history_length == MAX_HISTORY:  # only without a king-move limit, and going nowhere
        result[0] = 0
        return True
    job.history[job.history_length] = worker.frames[0].key
    job.history_length = job.history_length + 1 if child.king_moves else 0
    job.king_moves_played = child.king_moves
    job.lone_king_left = child.deadline - 1 if child.deadline < NO_DEADLINE else 0
    job.root = child.position
    job.repetition_salt = salt_of_repeated_positions(job)
    return False
