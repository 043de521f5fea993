# The one door through which positions enter and leave the compiled code.

from damcore._core.position cimport (
    ALL_SWITCHES,
    CROWNING_ROW,
    LIMITED_KING_RUNS,
    ONE_MOVE,
    PLAYABLE,
    RUN_SQUARE,
    SMALL_BOARD,
    WHITE,
    Bitboard,
    Position,
    bit,
    run_of,
)


cdef inline bint is_run(const Position* position, int run, Bitboard pieces) noexcept nogil:
    """Whether the side with these pieces can have it."""
    return not run or (
        position.switches & LIMITED_KING_RUNS and run >= ONE_MOVE
        and pieces & position.kings & bit(run & RUN_SQUARE) and pieces & ~position.kings
    )


cdef inline bint is_position(const Position* position) noexcept nogil:
    """Whether a board could look like that."""
    cdef int board = position.switches & SMALL_BOARD, side = position.side
    cdef Bitboard own = position.own, opp = position.opp, kings = position.kings
    return position.switches <= ALL_SWITCHES and 0 <= side <= 1 and not (
        own & opp
        or (own | opp) & ~PLAYABLE[board]
        or kings & ~(own | opp)
        or (own & CROWNING_ROW[board][side] | opp & CROWNING_ROW[board][side ^ 1]) & ~kings
        or not is_run(position, run_of(position, side), own)
        or not is_run(position, run_of(position, side ^ 1), opp)
    )


cdef inline Position checked_position(int switches, tuple state) except *:
    """From a State (_rules/geometry.py). Raises ValueError if that is not a position."""
    cdef Position position
    cdef Bitboard white, black
    cdef unsigned int turn
    white, black, position.kings, turn = state
    position.side, position.runs = turn & 1, turn >> 1
    position.own = white if position.side == WHITE else black
    position.opp = black if position.side == WHITE else white
    position.switches = switches
    if position.switches != switches or position.runs != turn >> 1 or not is_position(&position):
        raise ValueError("these bitboards are not a position")
    return position


cdef inline tuple state_of(const Position* position):
    cdef int turn = position.runs << 1 | position.side
    if position.side == WHITE:
        return position.own, position.opp, position.kings, turn
    return position.opp, position.own, position.kings, turn
