# The scale of scores, always for the side to move, and the limits of the tree.

cdef enum:
    MAX_PLY = 128
    MAX_DEPTH = 100
    MAN = 256  # roughly; the evaluation says exactly how many units read as one man
    MAX_EVALUATION = 12000
    PROVEN = 29000  # beyond this a score is a forced result: WIN less the plies to it
    WIN = 30000
    UNBOUNDED = 31000

SCORE_LIMITS = {"depth": MAX_DEPTH, "proven": PROVEN, "win": WIN}


cdef inline bint is_proven(int score) noexcept nogil:
    return score >= PROVEN or score <= -PROVEN


cdef inline int plies_to_end(int proven_score) noexcept nogil:
    return WIN - (proven_score if proven_score > 0 else -proven_score)
