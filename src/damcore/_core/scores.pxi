# The scale of scores, always for the side to move, and the limits of the tree.
#
# Uses: nothing.

from damcore._core.position cimport NO_MOVES_WINS, Position

cdef enum:
    MAX_PLY = 128
    MAX_DEPTH = 100
    LOGIT = 128  # a network's score is the log-odds of the expected result, times this
    MAN = 256  # in the simple evaluation; a network's file says how many units read as a man
    MAX_EVALUATION = 12000
    PROVEN = 29000  # beyond this a score is a forced result: WIN less the plies to it
    WIN = 30000
    UNBOUNDED = 31000

SCORE_LIMITS = {"depth": MAX_DEPTH, "logit": LOGIT, "man": MAN, "proven": PROVEN, "win": WIN}


cdef inline bint is_proven(int score) noexcept nogil:
    return score >= PROVEN or score <= -PROVEN


cdef inline int plies_to_end(int proven_score) noexcept nogil:
    return WIN - (proven_score if proven_score > 0 else -proven_score)


cdef inline int claiming_plies(const Position* position) noexcept nogil:
    """Where having no move wins, scores count a ply for claiming that. So every win is odd."""
    return position.switches & NO_MOVES_WINS != 0


cdef inline int score_without_moves(const Position* position, int ply) noexcept nogil:
    return WIN - ply - 1 if claiming_plies(position) else ply - WIN


cdef inline int plies_to_play(const Position* position, int proven_score) noexcept nogil:
    return plies_to_end(proven_score) - claiming_plies(position)
