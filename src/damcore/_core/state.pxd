# The one door through which positions enter and leave the compiled code.

from damcore._core.position cimport (
    ALL_SWITCHES,
    CROWNING_ROW,
    PLAYABLE,
    SMALL_BOARD,
    WHITE,
    Bitboard,
    Position,
)


cdef inline bint is_position(const Position* position) noexcept nogil:
    """Whether a board could look like that."""
    cdef int board = position.switches & SMALL_BOARD, side = position.side
    cdef Bitboard own = position.own, opp = position.opp, kings = position.kings
    return 0 <= position.switches <= ALL_SWITCHES and 0 <= side <= 1 and not (
        own & opp
        or (own | opp) & ~PLAYABLE[board]
        or kings & ~(own | opp)
        or (own & CROWNING_ROW[board][side] | opp & CROWNING_ROW[board][side ^ 1]) & ~kings
    )


cdef inline Position checked_position(int switches, tuple state) except *:
    """From (white, black, kings, turn). Raises ValueError if that is not a position."""
    cdef Position position
    cdef Bitboard white, black
    white, black, position.kings, position.side = state
    position.own = white if position.side == WHITE else black
    position.opp = black if position.side == WHITE else white
    position.switches = switches
    if not is_position(&position):
        raise ValueError("these bitboards are not a position")
    return position


cdef inline tuple state_of(const Position* position):
    if position.side == WHITE:
        return position.own, position.opp, position.kings, position.side
    return position.opp, position.own, position.kings, position.side
