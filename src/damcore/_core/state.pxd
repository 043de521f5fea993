# The one door through which positions enter and leave the compiled code.

from damcore._core.position cimport CROWNING_ROW, PLAYABLE, WHITE, BLACK, Bitboard, Position


cdef inline Position checked_position(int variant, tuple state) except *:
    """From (white, black, kings, turn). Raises ValueError if no board could look like that."""
    cdef Position position
    cdef Bitboard white, black, kings
    cdef int turn
    white, black, kings, turn = state
    if (
        not (0 <= variant <= 1 and 0 <= turn <= 1)
        or white & black
        or (white | black) & ~PLAYABLE[variant]
        or kings & ~(white | black)
        or (white & CROWNING_ROW[variant][WHITE] | black & CROWNING_ROW[variant][BLACK]) & ~kings
    ):
        raise ValueError("these bitboards are not a position")
    position.own = white if turn == WHITE else black
    position.opp = black if turn == WHITE else white
    position.kings = kings
    position.side = turn
    position.variant = variant
    return position


cdef inline tuple state_of(const Position* position):
    if position.side == WHITE:
        return position.own, position.opp, position.kings, position.side
    return position.opp, position.own, position.kings, position.side
